"""A record's dates: their spellings, and the one that a text uses."""

import re

from mr2text.english.dates import MONTHS, moments_in
from mr2text.english.words import phrase_of

_ISO = re.compile(r"\+?(\d{4})-(\d\d)(?:-(\d\d)(?:[T ]00:00(?::00)?Z?)?)?")


def date_parts(value: str) -> tuple[int, int, int]:
    """(year, month, day), with zero for what the value does not give."""
    for _, (moment, *others) in moments_in(value):
        if moment.year and moment.month:  # 4/5/1950 may be in April or in May
            return moment.year, moment.month * (not others), moment.day or 0
    years = [int(number) for number in re.findall(r"\d{1,4}", value)]
    year = max(years, default=0) if "century" not in phrase_of(value) else 0
    return year * (year > 31), 0, 0


def spellings(value: str) -> list[str]:
    """The ways to write a date, "9 March 1961" and "March 9, 1961" first.

    There are none for a value that says more than a date, as "c. May 1700" does, or for 4/5/1950.
    """
    year, month, day = date_parts(value)
    if not year or month > 12 or day > 31 or (day and not month):
        return []
    found = [str(year)]
    if month:
        names = (name := MONTHS[month - 1]), name[:3], f"{name[:3]}."
        found = [*(f"{name} {year}" for name in names), f"{year}-{month:02}"]
    if day:
        ending = {1: "st", 2: "nd", 3: "rd"}.get(day % 10 if day // 10 != 1 else 0, "th")
        orders = "{0} {1} {2}", "{1} {0}, {2}", "{1} {0} {2}", "{0} {1}, {2}", "{0} of {1} {2}"
        days = str(day), f"{day:02}", f"{day}{ending}"
        found = [order.format(d, name, year) for d in days for name in names for order in orders]
        found.append(f"{year}-{month:02}-{day:02}")
    is_iso = _ISO.fullmatch(value) and moments_in(value)
    return found if is_iso or phrase_of(value) in map(phrase_of, found) else []


def is_whole_date(value: str) -> bool:
    return bool(date_parts(value)[2] and spellings(value))


def in_words(value: str, month_first: bool) -> str:
    found = spellings(value)
    return found[month_first and is_whole_date(value)] if found else value
