"""What a cell means: its values, with the unit or scale that its header or neighbours give."""

import re
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mr2text.english.dates import WEEKDAYS, Moment
from mr2text.english.numbers import SCALES, SHORT_SCALES
from mr2text.english.units import MONEY, PERIODS, TIME, Unit, english, units_named
from mr2text.english.values import Quantity, Stated, Value, values_in
from mr2text.english.words import spaced

UNIT_KEY = re.compile(r"(?:(.*) )?(?:units?|uom|currency|currency code|curr|ccy)")
PERIOD_KEY = re.compile(r"(?:.* )?(?:per|period|interval|frequency)")
NUMERIC_DATE = r"(\d\d?)([-/.])(\d\d?)\2\d\d"
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]+)[)\]]")
_WORDS_TOO = set(
    "all top try cup gel pen mad bob rub sos php amd in p pound rand percentage".split()
)
_NOT_ONLY_TIMES = set("min year yr quarter month mo week day night hour minute second".split())
_CLOCK = re.compile(r"\b(time|open|close|start|end|dep|arr)")
_SINCE_1970 = range(500_000_000, 4_000_000_000)


class Cell(NamedTuple):
    label: str  # the property, less its unit
    values: tuple[Value, ...]  # every reading of every value that it holds
    is_whole: bool = False  # whether it holds nothing but those
    guesses: tuple[Unit, ...] = ()  # units that may not be its own
    names: tuple[str, ...] = ()  # for a code such as GB
    note: str = ""  # how it was read, where that was a guess


@lru_cache(maxsize=16384)
def cell_of(
    header: str, value: str, beside: tuple[str, ...] = (), day_first: bool | None = None
) -> Cell:
    """`beside` are the values of neighbours such as `unit`, `currency` and `period`."""
    label, units, scale, per = _header(header)
    if re.fullmatch(r"-?\d(\.\d+)?[Ee][-+]\d\d?", value):  # as spreadsheets and JSON write it
        value = f"{Decimal(value):f}"
    if not (stated := values_in(value)):
        days = [n for n, day in enumerate(WEEKDAYS) if day.lower().startswith(value.lower())]
        if days and value and re.search(r"\bdays?\b|weekday", label):  # M, or tue
            return Cell(label, tuple(Moment(weekday=day) for day in days), True)
        return Cell(label, (), names=_names(label, value))
    if day_first is not None and re.match(NUMERIC_DATE, value) and len(stated[0].readings) > 1:
        stated[0] = stated[0]._replace(readings=(stated[0].readings[not day_first],))
    rest = "".join(value[a.end : b.start] for a, b in pairwise(stated))
    whole = not re.search(r"[^\W_]{3}", value[: stated[0].start] + rest + value[stated[-1].end :])
    guesses = tuple(unit for each in beside for unit in units_named(each))
    per = per or next((_period(each) for each in beside if _period(each)), "")
    if units and units[0].dimension == TIME and not _ends_in_a_time(header):
        units, guesses = (), units + guesses
    values = [each for one in _with_between(stated) for each in _readings(one, units, scale, per)]
    values += _stamps(label, value) if not units else []
    guesses = tuple(
        _with_period(unit, per) for unit in guesses if unit.dimension != TIME or not per
    )
    if per and not guesses:
        guesses = (Unit(MONEY, "", per),)
    return Cell(label, tuple(values), whole, guesses, note=_note(header, stated[0], units))


@lru_cache(maxsize=4096)
def _header(header: str) -> tuple[str, tuple[Unit, ...], int, str]:
    """Its label, units, scale and period: `Monthly revenue (£m)`, `wind_speed_kmh`."""
    asides = [part.strip() for each in _BRACKETS.findall(header) for part in each.split(",")]
    words = re.sub(r"([%£$€])", r" \1 ", spaced(_BRACKETS.sub("", header))).split()
    after_per = [words.pop(i + 1) for i, w in list(enumerate(words[:-1]))[::-1] if w == "per"]
    per = next(filter(None, map(_period, [*(w for w in words if w in PERIODS), *after_per])), "")
    words = " ".join(words).replace(" per", f" per {''.join(after_per[:1])}").split()
    scale = 0
    for aside in asides:
        spelling, scale = _without_scale(aside.removeprefix("in "))
        if (units := units_named(spelling)) or scale:
            return " ".join(words), units, scale, per
    words += [word for aside in asides for word in spaced(aside).split()]
    scale = next(
        (SCALES[w.removesuffix("s")] for w in words[1:] if w.removesuffix("s") in SCALES), 0
    )
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - 3), end):
            if words[start - 1 : start] != ["per"] and (units := _key_units(words, start, end)):
                spelt_out = len(words[start]) > 3 and words[start] not in ("kmph", "mbps", "kcal")
                spelt_out |= words[start] == "min"  # which may be a minimum
                kept = words if spelt_out else words[:start] + words[end:] or words
                return " ".join(kept), units, scale, per
    return " ".join(words), (), scale, per


def _ends_in_a_time(header: str) -> bool:
    """`wait_hours` is a length of time. `opening_hours.close` and `start_year` need not be."""
    last = re.findall(r"\w+", spaced(header))[-1]
    return last not in _NOT_ONLY_TIMES and bool(units_named(last))


def _key_units(words: list[str], start: int, end: int) -> tuple[Unit, ...]:
    own, is_last = words[start:end], end == len(words) and start > 0
    if own[0] in _WORDS_TOO and not (own in (["in"], ["percentage"]) and is_last):
        return ()
    if len(own) == 1:
        is_word = (len(own[0]) == 1 and own[0].isalpha()) or own[0] in (
            "min",
            "ms",
            "mi",
            "ac",
            "ha",
        )
        return units_named(own[0]) if is_last or not is_word else ()
    is_rate = len(own) == 2 and all(len(word) < 3 and word.isalpha() for word in own)  # mg_dl
    spellings = " ".join(own), "".join(own) * (len(own[0]) == 1), "/".join(own) * is_rate
    return next(filter(None, map(units_named, spellings)), ())


def _without_scale(spelling: str) -> tuple[str, int]:
    scales = SCALES | SHORT_SCALES | {"000": 3, "'000": 3}
    found = re.fullmatch(r"([£$€]|[A-Z]{3} |) ?('?\w+?)s?(?: (?:of )?(.*))?", spelling)
    if found and found[2].lower() in scales and (found[1] or found[2].lower() not in ("m", "b")):
        return found[1] or found[3] or "", scales[found[2].lower()]
    return spelling, 0


def _period(word: str) -> str:
    times = (unit.name for unit in units_named(word) if unit.dimension == TIME and len(word) > 1)
    return PERIODS.get(word.lower()) or next(times, "")


def _with_period(unit: Unit, per: str) -> Unit:
    return unit._replace(per=unit.per or per) if unit.dimension == MONEY else unit


def _with_between(stated: list[Stated]) -> list[Value]:
    values = [each for one in stated for part in (one, *one.parts) for each in part.readings]
    for one, other in pairwise(stated):
        values += days_between(one, other)
    return values


def days_between(one: Stated, other: Stated) -> list[Moment]:
    """The weekdays or the dates inside a range such as "Monday to Friday"."""
    a, b = one.readings[0], other.readings[0]
    if one.ranged >= 0 or not isinstance(a, Moment) or not isinstance(b, Moment):
        return []
    if a.day and b.day:
        return [Moment(month=a.month, day=day) for day in range(a.day + 1, b.day)]
    if a.weekday is None or b.weekday is None:
        return []
    return [Moment(weekday=(a.weekday + n) % 7) for n in range(1, (b.weekday - a.weekday) % 7)]


def _readings(value: Value, units: tuple[Unit, ...], scale: int, per: str) -> list[Value]:
    if isinstance(value, Moment):
        return [value]
    own = [value.unit] if value.unit else units
    found = [value._replace(unit=_with_period(unit, per)) for unit in own] or [value]
    if scale:  # a text may also give the figure as the table has it
        size = 10**scale
        found = [each._replace(value=each.value * size, step=each.step * size) for each in found]
        found.append(Quantity(value.value, value.step))
    return list(found)


def _stamps(label: str, value: str) -> list[Value]:
    """A number may be a time or a date: 0730, 20231224, or the seconds since 1970."""
    if re.fullmatch(r"[0-2]\d[0-5]\d", value) and (value[0] == "0" or _CLOCK.search(label)):
        return [Moment(hour=int(value[:2]), minute=int(value[2:]))]
    if re.fullmatch(r"(19|20)\d\d[01]\d[0-3]\d", value):
        return [
            m for each in values_in(f"{value[:4]}-{value[4:6]}-{value[6:]}") for m in each.readings
        ]
    if re.fullmatch(r"\d{9,10}(\d{3})?", value) and int(value[:10]) in _SINCE_1970:
        return [Moment.of(datetime.fromtimestamp(int(value[:10]), UTC))]
    return []


def _names(label: str, value: str) -> tuple[str, ...]:
    tables = {"country": "territories", "nation": "territories", "lang": "languages"}
    for word, table in tables.items() if 1 < len(value) < 4 else ():
        if word in label:
            names = getattr(english(), table)
            return tuple(filter(None, (names.get(value.upper()), names.get(value.lower()))))
    return ()


def _note(header: str, stated: Stated, units: tuple[Unit, ...]) -> str:
    if sum(isinstance(each, Moment) and bool(each.day) for each in stated.readings) > 1:
        return "a date whose day and month may stand in either order"
    if (
        units
        and not _BRACKETS.search(header)
        and stated.readings[0] == Quantity(*stated.readings[0][:2])
    ):
        return f"a quantity in {' or '.join(unit.name or 'degrees' for unit in units)}"
    return ""
