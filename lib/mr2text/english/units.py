"""Units and currencies: their spellings, and the way from one to another."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

MONEY, SHARE, TIME = "money", "share", "time"
PERIODS = {"hourly": "hour", "daily": "day", "nightly": "day", "weekly": "week", "monthly": "month"}
PERIODS |= {"quarterly": "quarter_year", "pcm": "month"}
PERIODS |= dict.fromkeys(("yearly", "annual", "annually", "annualised", "annualized"), "year")

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_SIGNS = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "₹": "rupee", "₩": "won"}
_CENTS = ("cent", "cents", "pence", "p", "¢")
_PER = re.compile(r" ?/ ?| (?:per|an?|each|every) |-per-")


class Unit(NamedTuple):
    dimension: str
    name: str  # in pint; for money, a code such as USD or a word such as dollar
    per: str = ""  # the month of "£32 a month"


def units_named(spelling: str) -> tuple[Unit, ...]:
    """All that a whole spelling may mean, as a header has it: `kg`, `km/h`, `£`, `usd`."""
    written = spelling.strip()
    if (found := unit_at(written.upper(), 0)) and found[1] == len(written):
        return found[0]
    return ()


def unit_at(text: str, place: int) -> tuple[tuple[Unit, ...], int] | None:
    """The units that are spelt from `place` on, and where they end."""
    if not (match := _spelling().match(text, place)):
        return None
    return with_divisor(_meanings(match[0]), text, match.end())


def with_divisor(units: tuple[Unit, ...], text: str, end: int) -> tuple[tuple[Unit, ...], int]:
    """With any "/h" or " a month" that follows."""
    per = _PER.match(text, end)
    if not per or not (under := _spelling().match(text, per.end())):
        return units, end
    below = [each for each in _meanings(under[0]) if each.dimension not in (MONEY, "temperature")]
    quotients = tuple(
        Unit(MONEY, one.name, other.name)
        if one.dimension == MONEY
        else Unit(f"{one.dimension}/{other.dimension}", f"{one.name} / ({other.name})")
        for one in units
        for other in below
        if one.dimension not in ("temperature", SHARE)
    )
    if not quotients:
        return units, end
    # "8 hours a day" is also 8 hours.
    bare = (each if each.dimension == MONEY else each._replace(per=below[0].name) for each in units)
    return (*quotients, *(bare if per[0][-1] == " " and per[0] != " per " else ())), under.end()


def currency_before(text: str, place: int) -> tuple[Unit, int] | None:
    """The currency that is written just before `place`, and where it starts."""
    found = re.search(
        r"(?:\b[A-Z]{1,3})?[$£€¥₹₩] {0,3}$|\b[A-Z]{3} $", text[max(0, place - 7) : place]
    )
    if not found or not (units := _currencies().get(found[0].strip().lower())):
        return None
    return units[0], place - len(found[0])


def converted(value: float, unit: Unit, to: Unit) -> float | None:
    """None if the one cannot be put in the other. There are no rates of exchange."""
    if unit.dimension != to.dimension:
        return None
    if unit.dimension == MONEY:
        cents = {True: 100, False: 1}
        if "" not in (unit.per, to.per) and unit.per != to.per:
            return None
        same = not {"", "cent"}.isdisjoint((unit.name, to.name))
        same = same or _is_one_currency(unit.name, to.name)
        return value / cents[unit.name == "cent"] * cents[to.name == "cent"] if same else None
    if unit.name == to.name or "" in (unit.name, to.name):
        return value
    factor, offset = _conversion(unit.name, to.name)
    return value * factor + offset


@cache
def english() -> Any:
    """Unicode's names for currencies, countries and languages."""
    from babel import Locale

    return Locale("en")


def _is_one_currency(one: str, other: str) -> bool:
    """A dollar may be Canadian, but a US dollar is not."""
    names = english().currencies
    words = [{*names.get(each, each).lower().split()} for each in (one, other)]
    signs = [{"yen", "yuan"}] if "yen" in (one, other) else []
    return (
        one == other
        or one in words[1]
        or other in words[0]
        or any(each & words[0] and each & words[1] for each in signs)
    )


@cache
def _conversion(unit: str, to: str) -> tuple[float, float]:
    zero, one = (_registry().Quantity(value, unit).to(to).magnitude for value in (0.0, 1.0))
    return one - zero, zero


@cache
def _registry() -> Any:
    """It takes half a second to load, and most texts need no conversion."""
    from pint import UnitRegistry

    registry: Any = UnitRegistry()
    registry.define("quarter_year = year / 4")
    return registry


@cache
def _measures() -> dict[str, tuple[Unit, ...]]:
    units: dict[str, tuple[Unit, ...]] = {}
    for dimension, names in _TABLE.items():
        for name, spellings in names.items():
            for spelling in spellings.split(", "):
                for form in (spelling, *[f"{spelling}s"] * (len(spelling) > 2)):
                    units[form] = (*units.get(form, ()), Unit(dimension, name))
    return units


@cache
def _currencies() -> dict[str, tuple[Unit, ...]]:
    from babel.numbers import get_territory_currencies

    current = {code for land in english().territories for code in get_territory_currencies(land)}
    names = dict.fromkeys(_CENTS, "cent") | {"sterling": "GBP", "pounds sterling": "GBP"}
    for code in sorted(current):
        name = english().currencies.get(code, code).lower()
        names |= dict.fromkeys((code.lower(), name, f"{name}s"), code)
        if not (sign := english().currency_symbols.get(code, code)).isalpha():
            names[sign.lower()] = code
    for word in (*_SIGNS.values(), "franc", "peso", "yuan", "rand", "krone", "krona"):
        names |= dict.fromkeys((word, f"{word}s"), word)
    names |= _SIGNS | {"us$": "USD", "c$": "CAD", "au$": "AUD", "u.s. dollars": "USD"}
    del names["won"], names["wons"]  # the verb is far commoner
    return {spelling: (Unit(MONEY, name),) for spelling, name in names.items()}


def _meanings(spelling: str) -> tuple[Unit, ...]:
    return (*_measures().get(spelling.lower(), ()), *_currencies().get(spelling.lower(), ()))


@cache
def _spelling() -> re.Pattern[str]:
    """A currency's code needs its capitals, since "all" and "try" are words."""
    codes = {each for each, (unit,) in _currencies().items() if each.upper() == unit.name}
    spellings = sorted({*_measures(), *_currencies()} - codes, key=lambda each: (-len(each), each))
    either = "|".join(map(re.escape, spellings))
    return re.compile(
        rf"(?:(?i:{either})|{'|'.join(sorted(codes)).upper()})(?!(?<=\w)\w|(?<=°)[CF])"
    )
