"""Numbers, units, dates and times as a text writes them."""

import random
from datetime import date, timedelta

import pytest

from mr2text.english.dates import Moment
from mr2text.english.markup import without_markup
from mr2text.english.units import MONEY, _measures, converted
from mr2text.english.values import values_in


def only(text):
    (stated,) = values_in(text)
    return stated.readings[0]


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("two and a half hours", 2.5, "hour"),
        ("7 hours and 50 minutes", 470, "minute"),
        ("-£500", -500, "pound"),
        ("12,50 €", 12.5, "euro"),
        ("1.234,5", 1234.5, None),
        ("23 417", 23417, None),
        (".5 mg", 0.5, "milligram"),
        ("₹6 crore", 6e7, "rupee"),
        ("$80B", 8e10, "dollar"),
        ("899 Canadian dollars", 899, "CAD"),
        ("a 90-minute talk", 90, "minute"),
        ("4 in stock", 4, None),
        ("the 88th", 88, None),
    ],
)
def test_quantities(text, value, unit):
    found = only(text)
    assert (found.value, found.unit and found.unit.name) == (value, unit)


@pytest.mark.parametrize(
    "text", ["B12", "v3.4.2", "ann2@mail.org", "It may rain.", "May contain nuts"]
)
def test_these_hold_no_value(text):
    assert values_in(text) == []


def test_one_unit_serves_both_ends_of_a_range():
    low, high = values_in("from 6 to 18 degrees Celsius")
    assert (low.ranged, high.ranged, low.readings[0].unit) == (-1, 1, high.readings[0].unit)


def test_any_date_is_read_in_each_spelling_with_its_weekday():
    rng = random.Random(1)
    for _ in range(100):
        day = date(1900, 1, 1) + timedelta(rng.randrange(60_000))
        expected = Moment(day.year, day.month, day.day, day.weekday())
        for form in ("%Y-%m-%d", f"{day.day} %B %Y", f"%B {day.day}, %Y", "%d-%b-%Y", "%d/%m/%Y"):
            assert only(f"on {day.strftime(form)}.") == expected


def test_any_time_is_read_on_either_clock():
    for hour in range(24):
        twelve = f"{hour % 12 or 12}:30 {'ap'[hour // 12]}.m."
        assert only(f"{hour:02}:30") == only(twelve) == Moment(hour=hour, minute=30)


def test_every_unit_of_the_table_converts_to_its_fellows_and_back():
    units = {unit for each in _measures().values() for unit in each if unit.dimension != MONEY}
    firsts = {unit.dimension: unit for unit in sorted(units)}
    for unit in units:
        there = converted(3, unit, firsts[unit.dimension])
        assert converted(there, firsts[unit.dimension], unit) == pytest.approx(3)


def test_markup_goes_and_every_word_keeps_its_place():
    text = "## Umber\n1. It is **cheap**. 2. It seats 40. It has no_bar."
    assert without_markup(text).split() == "Umber It is cheap . It seats 40. It has no_bar.".split()
    assert without_markup(text).index("seats") == text.index("seats")
