"""The typed values that a text or a cell states: quantities with their units, dates and times."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .dates import Moment, moments_in
from .finding import masked
from .numbers import NUMBER, SHORT_SCALES, number_of
from .units import MONEY, PERIODS, TIME, Unit, converted, currency_before, unit_at, with_divisor

ABOUT, OVER, UNDER = "about", "over", "under"
FIGURES, WORDS, ORDINAL = "figures", "words", "ordinal"

_BOUNDS = {
    ABOUT: r"about|around|roughly|approximately|approx\.?|some|near|nearly|nearing|almost|close to"
    r"|circa|ca?\.|~|≈|just (?:over|under|above|below|shy of|short of)|a little (?:over|under)",
    UNDER: r"under|below|(?:less|fewer|lower|(?:no|not) more) than|at most|up to|within|<=?|≤"
    r"|not exceed(?:ing)?",
    OVER: r"over|above|(?:more|greater|higher|(?:no|not) less) than|at least"
    r"|exceed(?:s|ing)?|>=?|≥",
}
_BOUND = re.compile(
    rf"(?<![a-z])(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _BOUNDS.items())}) *$",
    re.IGNORECASE,
)
_NUMBER = re.compile(NUMBER, re.VERBOSE)
# B12, 3.4.2, ann@mail.org and a telephone's number are names, whatever digits they hold.
_CODE = re.compile(
    r"(?<![\w.])(?![A-Z]{1,3}[$£€])(?:[^\W\d]+[-_]?\d[\w./-]*+|\d+(?:\.\d{1,2}){2,}\b|\d{16,})"
    r"|[\w.+-]++@[\w.-]+|\w++://\S+"
)
_RANGE = re.compile(r" ?[-–—x×] ?| (?:to|and|or|by|through|until) (?:\w+ ){0,1}")
_IN_PARTS = re.compile(r",? ?(?:and )?")
_WORD_NOT_UNIT = re.compile(
    r' in\b|[ -]"| [dstpvcfwl]\b(?!/)|[ -](?:ALL|TRY|PEN|CUP|TOP)\b|s\b(?<=0s)'
)
_PERIOD = re.compile(rf" (?:\w+ )?({'|'.join(PERIODS)})\b")


class Quantity(NamedTuple):
    value: float
    step: float = 1.0  # the place of its last digit
    unit: Unit | None = None
    bound: str = ""  # ABOUT, OVER or UNDER


Value = Quantity | Moment


class Stated(NamedTuple):
    """A value in a text, with all that it may mean: "12m" is metres, minutes or millions."""

    start: int
    end: int
    readings: tuple[Value, ...]
    form: str = FIGURES
    parts: tuple["Stated", ...] = ()  # of "7 hours and 50 minutes"
    ranged: int = 0  # -1 for the first value of "5 to 7", and 1 for the second


def values_in(text: str) -> list[Stated]:
    moments = [
        Stated(*span, _with_durations(text[slice(*span)], each)) for span, each in moments_in(text)
    ]
    rest = masked(text, (each[:2] for each in moments))
    rest = masked(rest, (each.span() for each in _CODE.finditer(rest)))
    quantities = _in_ranges(rest, list(_joined(rest, list(_quantities(rest)))))
    return sorted([*_in_ranges(text, moments), *quantities], key=lambda each: each.start)


def _with_durations(written: str, moments: tuple[Moment, ...]) -> tuple[Value, ...]:
    """3:45 may be a length of time too, in minutes or in seconds."""
    if not re.fullmatch(r"\d+(:\d\d)+", written):
        return moments
    parts = list(map(int, written.split(":")))
    total = sum(part * 60**place for place, part in enumerate(reversed(parts)))
    names = ("second", "minute")[: 4 - len(parts)]
    return *moments, *(Quantity(total, 1, Unit(TIME, name)) for name in names)


def _quantities(text: str) -> Iterator[Stated]:
    end = 0
    for match in _NUMBER.finditer(text):
        if match.start() >= end and (found := _quantity(text, match)):
            end = found.end
            yield found


def _quantity(text: str, match: re.Match[str]) -> Stated | None:
    (start, end), (value, step, ordinal) = match.span(), number_of(match[0])
    spelt = not any(map(str.isdigit, match[0]))
    meant: list[tuple[float, float, Unit | None]] = []
    if money := currency_before(text, start):
        units, end = with_divisor(money[:1], text, _after_currency(text, end)[1])
        if named := _after_currency(text, match.end())[0]:  # $899 CAD
            units = tuple(unit._replace(name=named) for unit in units)
        start = money[1] - bool(re.search(r"(?<![^\s(])[-−–]$", text[: money[1]][-2:]))
        meant = [(-value if start < money[1] else value, step, unit) for unit in units[:1]]
    elif not ordinal and (found := _unit_after(text, end, spelt)):
        meant, end = [(value, step, unit) for unit in found[0]], found[1]
    elif text[end : end + 1].isalpha() and not re.match(r"[x×](\d|\b)", text[end : end + 2]):
        return None  # 10C and 5G are names
    else:
        meant = [(value, step, None)]
    if (short := match[0][-1].lower()) in SHORT_SCALES and match[0][-2].isdigit() and not money:
        size = 10 ** SHORT_SCALES[short]
        units = (unit_at(short, 0) or ((), 0))[0]
        meant += [(value / size, step / size, unit) for unit in units]
    period = _PERIOD.match(text, end)
    hedge = _BOUND.search(text, max(0, start - 20), start)
    bound = (hedge and hedge.lastgroup) or (
        OVER if re.match(r"\+(?! ?\d)", text[end : end + 3]) else ""
    )
    readings = tuple(
        Quantity(value, step, _per(unit, period[1]) if unit and period else unit, bound)
        for value, step, unit in meant
    )
    return Stated(start, end, readings, ORDINAL if ordinal else WORDS if spelt else FIGURES)


def _after_currency(text: str, end: int) -> tuple[str, int]:
    found = unit_at(text, end + 1) if text[end : end + 1] == " " else None
    if found and found[0][0].dimension == MONEY and found[0][0].name.isupper():
        return found[0][0].name, found[1]
    return "", end


def _unit_after(text: str, end: int, spelt: bool) -> tuple[tuple[Unit, ...], int] | None:
    gap = re.compile(r"[ \u00a0\u202f]{0,3}|-").match(text, end)
    place = end + 1 if text[end : end + 1] == "-" else gap.end() if gap else end
    letter = _WORD_NOT_UNIT.match(text, end)
    if letter and (spelt or letter[0].strip() not in "stvwl" or letter[0] == "s"):
        return None
    return unit_at(text, place)


def _per(unit: Unit, period: str) -> Unit:
    return unit._replace(per=unit.per or PERIODS[period]) if unit.dimension == MONEY else unit


def _joined(text: str, found: list[Stated]) -> Iterator[Stated]:
    """ "7 hours and 50 minutes" is one value, and so is "5 ft 10 in"."""
    while found:
        one = found.pop(0)
        while found and _IN_PARTS.fullmatch(text, one.end, found[0].start):
            if not (total := _total(one, found[0])):
                break
            parts = (*(one.parts or [one]), found.pop(0))
            one = Stated(one.start, parts[-1].end, total, one.form, parts)
        yield one


def _total(large: Stated, small: Stated) -> tuple[Quantity, ...]:
    pairs = ((a, b) for a in large.readings for b in small.readings)
    for a, b in pairs:
        if isinstance(a, Quantity) and isinstance(b, Quantity) and a.unit and b.unit:
            mixed = a.unit.dimension == TIME or a.unit.name in ("foot", "pound")
            size = converted(1, a.unit, b.unit) if mixed else None
            if size and size > max(1, b.value):
                return (b._replace(value=a.value * size + b.value, bound=a.bound),)
    return ()


def _in_ranges(text: str, found: list[Stated]) -> list[Stated]:
    """In "5 to 7 km" and "£5–7", one unit serves both ends."""
    for place in range(1, len(found)):
        one, other = found[place - 1], found[place]
        gap = _RANGE.fullmatch(text, one.end, other.start)
        if not gap or one.ranged:
            continue
        between = bool(re.search(r"between (\w+ )?$", text[max(0, one.start - 24) : one.start]))
        if gap[0].split()[:1] not in (["and"], ["or"], ["by"], ["x"], ["×"]) or between:
            one, other = one._replace(ranged=-1), other._replace(ranged=1)
        elif len(gap[0].split()) > 1:
            continue
        found[place - 1], found[place] = (
            _with_units(one, other, True),
            _with_units(other, one, False),
        )
    return found


def _with_units(bare: Stated, other: Stated, first: bool) -> Stated:
    own, theirs = bare.readings[0], [each for each in other.readings if isinstance(each, Quantity)]
    if not isinstance(own, Quantity) or own.unit or not isinstance(other.readings[0], Quantity):
        return bare
    own = own._replace(bound=own.bound or theirs[0].bound * (not first))
    units = [each.unit for each in theirs if each.unit and (first or each.unit.dimension == MONEY)]
    shared = [own._replace(unit=unit) for unit in units]
    readings = shared if shared and bare.ranged else [own, *shared]
    if first and theirs[0].step >= 1000 > own.step:  # 2 to 3 million
        scale = 1000 ** ((len(f"{abs(theirs[0].value):.0f}") - 1) // 3)
        readings += [
            each._replace(value=own.value * scale, step=own.step * scale) for each in readings
        ]
    return bare._replace(readings=tuple(readings))
