"""Dates, weekdays and clock times."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from .numbers import ORDINAL_WORD, number_of
from .words import Span

MONTHS = """January February March April May June July August September October November
December""".split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()

_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + "|Sept"
_DAY = rf"[0-3]?\d(?:st|nd|rd|th)?(?![\d:%]|[.,]\d\d?\b)|{ORDINAL_WORD}"
_TO = r"(?:[ ]?[-–—][ ]?|[ ](?:to|and|through|until)[ ](?:the[ ])?)"
_YEAR = r"(?:,?[ ](?:of[ ])?(?P<year>[12]\d{3}|\d{3}$)\b(?![:%]|[.,]\d))"
_MERIDIEM = r"[ap]\.m\.?|[ap]m\b"
_FORMS = [
    re.compile(rf"(?<![\w:])(?<!\d[./])(?:{form})", re.VERBOSE | re.IGNORECASE)
    for form in (
        r"""\+?(?P<year>\d{4})(?P<_>[-/])(?P<month>[01]?\d)
            (?:(?P=_)(?P<day>[0-3]?\d)(?:[T ](?P<hour>\d\d):(?P<minute>\d\d)(?::(?P<second>\d\d))?
               (?![\d:]|[ ]?[ap]m)(?:\.\d+)?(?:Z|[-+]\d\d:?\d\d)?)?|(?<=[-]\d\d))(?!\d|[-/.]\d)""",
        r"""(?P<either>[0-3]?\d)(?P<_>[-/.])(?P<other>[0-3]?\d)(?P=_)
            (?P<year>[12]\d{3}|(?<=/)\d\d)(?!\d|[-/.]\d)""",
        rf"(?P<day>\d\d?)-(?P<name>{_MONTH})-(?P<year>\d{{4}}|\d\d)\b",
        rf"""(?P<day>{_DAY})(?:{_TO}(?P<last>{_DAY}))?[ ](?:of[ ])?(?P<name>{_MONTH})\b
             (?:\.?{_YEAR})?""",
        rf"""(?P<name>{_MONTH})\.?[ ](?:the[ ])?(?P<day>{_DAY})
             (?:{_TO}(?P<last>{_DAY})(?![ ](?:{_MERIDIEM}|{_MONTH})))?\b{_YEAR}?""",
        rf"(?P<name>{_MONTH})\b(?:\.?{_YEAR})?",
        rf"""(?P<hour>[0-2]?\d)(?:[:.](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)?
             (?:[ \u00a0\u202f]?(?P<half>{_MERIDIEM})|[ ]o['’]clock
               |(?=(?:[-–]|[ ]to[ ])[01]?\d(?::\d\d)?[ ]?(?:{_MERIDIEM}))(?![-–]\d\d\d))""",
        r"(?P<noon>(?:12[ ])?(?:noon|midnight))\b",
    )
]
_FORMS.append(
    re.compile(
        r"(?<![\w:.])(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(\.\d+)?(?!\d)"
    )
)
_SHORT_DAY = "|".join(name[:3] for name in WEEKDAYS) + "|Tues|Thur|Thurs"
_WEEKDAY = re.compile(rf"\b(?:(?i:{'|'.join(WEEKDAYS)})s?|{_SHORT_DAY}|{_SHORT_DAY.upper()})\b")
_ANY = re.compile(rf"\d|(?i:{_MONTH}|noon|midnight|day|weekend|{_SHORT_DAY})")


class Moment(NamedTuple):
    """None stands for a part that is not given. Monday is 0."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    hour: int | None = None
    minute: int | None = None
    second: int | None = None

    @classmethod
    def of(cls, time: datetime) -> "Moment":
        return cls(*time.timetuple()[:3], time.weekday(), time.hour, time.minute, time.second)

    def agrees(self, other: "Moment") -> bool:
        """Whether the two have a part in common, and differ in none."""
        common = [a == b for a, b in zip(self, other, strict=True) if None not in (a, b)]
        return bool(common) and all(common)

    def gives(self, said: "Moment") -> bool:
        """Whether it bears out what is said. A year may come from elsewhere."""
        pairs = zip(self[1:-1], said[1:-1], strict=True)
        return self.agrees(said) and all(a is not None or b is None for a, b in pairs)

    def as_datetime(self) -> datetime | None:
        """For differences: what is not given is the same for all."""
        with suppress(ValueError, OverflowError):
            day = datetime(self.year or 2000, self.month or 1, self.day or 1, tzinfo=UTC)
            clock = self.hour or 0, self.minute or 0, self.second or 0
            return day + timedelta(hours=clock[0], minutes=clock[1], seconds=clock[2])
        return None


def moments_in(text: str) -> list[tuple[Span, tuple[Moment, ...]]]:
    """Each date or time with its readings. 04/05/2020 has two, and so has a bare 9:30."""
    found: list[tuple[Span, tuple[Moment, ...]]] = []
    if not _ANY.search(text):
        return found
    for form in _FORMS:
        for match in form.finditer(text):
            if read := list(_read(match)):
                found += read
                text = f"{text[: match.start()]}{'_' * len(match[0])}{text[match.end() :]}"
    for match in _WEEKDAY.finditer(text):
        weekday = [name[:3] for name in WEEKDAYS].index(match[0][:3].title())
        found.append((match.span(), (Moment(weekday=weekday),)))
    for match in re.finditer(r"\b(?i:week(end|day)s?)\b", text):
        days = range(5, 7) if match[1].lower() == "end" else range(5)
        found.append((match.span(), tuple(Moment(weekday=day) for day in days)))
    return sorted(found, key=lambda each: each[0])


def _read(match: re.Match[str]) -> Iterator[tuple[Span, tuple[Moment, ...]]]:
    parts = {name: text for name, text in match.groupdict().items() if text and name != "_"}
    name, noon, half = (parts.pop(key, "") for key in ("name", "noon", "half"))
    numbers = {key: int(number_of(text).value) for key, text in parts.items()}
    if len(parts.get("year", "")) == 2:
        numbers["year"] += 2000 if numbers["year"] < 69 else 1900
    if noon:
        numbers = {"hour": 12 * noon.lower().endswith("noon")}
    if name:
        if not name[0].isupper() and "year" not in parts:
            return  # "it may rain"
        if not parts and not _is_a_month(match):
            return  # "May contain nuts", and people called Jan
        numbers["month"] = [each[:3] for each in MONTHS].index(name[:3].title()) + 1
    if "hour" in numbers:
        numbers.setdefault("minute", 0)
    if "last" in numbers:  # 10 to 14 May
        last, (start, end) = numbers.pop("last"), match.span()
        yield (start, match.end("day")), _valid([numbers]) or (Moment(**numbers),)
        yield (match.start("last"), end), _valid([numbers | {"day": last}]) or (Moment(day=last),)
    elif readings := _valid(_alternatives(numbers, half, parts)):
        yield match.span(), readings


def _is_a_month(match: re.Match[str]) -> bool:
    """A month's name alone is one as a whole value, or between two words of a sentence."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if not re.search(r"[^\W_]", re.sub(_MONTH, "", before + after)):
        return True
    is_whole = match[0] in MONTHS and not re.match(" [A-Z]", after)
    return is_whole and bool(re.search(r"[a-z][ -]$", before[-2:]))


def _alternatives(
    numbers: dict[str, int], half: str, parts: dict[str, str]
) -> list[dict[str, int]]:
    if "either" in numbers:
        one, other = numbers.pop("either"), numbers.pop("other")
        orders = [(one, other), (other, one)][: 1 if one == other else 2]
        return [numbers | {"day": day, "month": month} for day, month in orders]
    if half:
        return [numbers | {"hour": numbers["hour"] % 12 + 12 * (half[0] in "pP")}]
    if 0 < numbers.get("hour", 0) < 12 and "year" not in parts and parts["hour"][0] != "0":
        return [numbers, numbers | {"hour": numbers["hour"] + 12}]
    return [numbers]


def _valid(readings: list[dict[str, int]]) -> tuple[Moment, ...]:
    """A whole date gets its weekday. Wikidata writes 00 for a month or day that is unknown."""
    moments = []
    for parts in readings:
        moment = Moment(**{k: v for k, v in parts.items() if v or k not in ("month", "day")})
        if moment.as_datetime():
            dated = Moment(*moment[:3]).as_datetime() if None not in moment[:3] else None
            moments.append(moment._replace(weekday=dated.weekday() if dated else None))
    return tuple(moments)
