"""Dates: their parts, their spellings, and the one that a text uses."""

import re

from .words import phrase_of

_MONTHS = (
    "January February March April May June July August September October November December".split()
)
_SHORT = [month[:3].lower() for month in _MONTHS]
_ISO = re.compile(r"\+?(\d{4})-(\d\d)(?:-(\d\d)(?:[T ]00:00(?::00)?Z?)?)?")


def date_parts(value: str) -> tuple[int, int, int]:
    """(year, month, day), with zero for what the value does not give."""
    if iso := _ISO.match(value):
        return int(iso[1]), int(iso[2]), int(iso[3] or 0)
    numbers = [int(number) for number in re.findall(r"\d{1,4}", value)]
    words = phrase_of(value)
    month = next((_SHORT.index(word[:3]) + 1 for word in words if word[:3] in _SHORT), 0)
    year = max(numbers, default=0) if "century" not in words else 0
    has_day = len(numbers) > (1 if month else 2)
    return (year if year > 31 else 0), month, min(numbers) if has_day else 0


def spellings(value: str) -> list[str]:
    """The ways to write a date, "9 March 1961" and "March 9, 1961" first.

    There are none for a value that says more than a date, as "c. May 1700" does, or for 4/5/1950.
    """
    year, month, day = date_parts(value)
    if not year or month > 12 or day > 31 or (day and not month):
        return []
    found = [str(year)]
    if month:
        names = (name := _MONTHS[month - 1]), name[:3], f"{name[:3]}."
        found = [*(f"{name} {year}" for name in names), f"{year}-{month:02}"]
    if day:
        ending = {1: "st", 2: "nd", 3: "rd"}.get(day % 10 if day // 10 != 1 else 0, "th")
        orders = "{0} {1} {2}", "{1} {0}, {2}", "{1} {0} {2}", "{0} {1}, {2}", "{0} of {1} {2}"
        days = str(day), f"{day:02}", f"{day}{ending}"
        found = [order.format(d, name, year) for d in days for name in names for order in orders]
        found.append(f"{year}-{month:02}-{day:02}")
    return found if _ISO.fullmatch(value) or phrase_of(value) in map(phrase_of, found) else []


def is_whole_date(value: str) -> bool:
    return bool(date_parts(value)[2] and spellings(value))


def in_words(value: str, month_first: bool) -> str:
    found = spellings(value)
    return found[month_first and is_whole_date(value)] if found else value
