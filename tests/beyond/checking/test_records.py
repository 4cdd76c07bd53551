"""Typed facts, their owners, and what follows from them, with no model. All is synthetic."""

import json
import random
from pathlib import Path

import pytest

import mr2text

MATCH = {
    "home": {"team": "Ashby", "goals": 3},
    "away": {"team": "Kelder", "goals": 1},
    "goals": [
        {"player": "Tom Reyes", "minute": 12},
        {"player": "Ben Ward", "minute": 45},
        {"player": "Tom Reyes", "minute": 67},
        {"player": "Ali Khan", "minute": 88},
    ],
}
LEVELS = [1.21, 1.34, 2.87, 2.45, 1.92, 1.18, 0.76, 0.93]
DAYS = [f"2025-03-{day:02}" for day in range(3, 11)]  # from a Monday
SERIES = [
    {"readings": [{"day": day, "level": it} for day, it in zip(DAYS, LEVELS, strict=True)]},
    {"daily": {"day": DAYS, "level": LEVELS}},
    {"level": dict(zip(DAYS, LEVELS, strict=True))},
]
MONTHS = ["January", "February", "March", "April", "May", "June", "July", "August"]
ORDERS = [120, 150, 180, 140, 260, 210, 190, 170]
SALES = [{"month": month, "orders": it} for month, it in zip(MONTHS, ORDERS, strict=True)]


def faults(record, text):
    found = mr2text.check(record, text, judge="words")
    return [(each.text, each.kind, each.field) for each in found.unsupported]


@pytest.mark.parametrize(
    ("record", "right", "wrong", "field"),
    [
        ({"Price (£)": 22}, "The price is £22.", "$22", "Price (£)"),
        ({"Weight (g)": 1850}, "The weight is 1.85 kg.", "1850 kg", "Weight (g)"),
        ({"speed_kmh": 22}, "The speed is 22 km/h.", "22 mph", "speed_kmh"),
        ({"low": "20 °C"}, "The low is 68°F.", "20°F", "low"),
        ({"opens": "17:00"}, "It opens at 5 pm.", "5 am", "opens"),
        ({"time_min": 470}, "The time is 7 hours and 50 minutes.", "7 hours", "time_min"),
        ({"date": "2019-03-08"}, "The date is Friday.", "Monday", "date"),
        ({"growth": 0.124}, "Growth is 12.4%.", "1.24%", "growth"),
        ({"Revenue (£m)": 4.2}, "Revenue is £4.2 million.", "£4.2 billion", "Revenue (£m)"),
        ({"balance": "-£500"}, "The balance is -£500.", "£500", "balance"),
        ({"users": 1499}, "The users are over 1,400.", "1,500", "users"),
        ({"Monthly fee (£)": 32}, "The fee is £32 a month.", "£32 a week", "Monthly fee (£)"),
        ({"fee": {"amount": 9, "currency": "CAD"}}, "The fee is $9.", "9 US dollars", "fee.amount"),
        ({"from": "03/06/2024", "to": "13/06/2024"}, "It is from 3 June.", "6 March", "from"),
    ],
)
def test_a_value_is_compared_by_what_it_means(record, right, wrong, field):
    assert faults(record, right) == []
    opening = right[: next(i for i, sign in enumerate(right) if sign in "£$-F" or sign.isdigit())]
    assert faults(record, f"{opening}{wrong}.") == [(wrong, "contradicted", field)]


def test_any_weight_is_found_in_kilograms_and_no_other_is():
    rng = random.Random(1)
    for grams in (rng.randrange(1000, 99_000) for _ in range(50)):
        assert faults({"Weight (g)": grams}, f"The weight is {grams / 1000:.2f} kg.") == []
        assert faults({"Weight (g)": grams}, f"The weight is {grams / 1000 + 0.02:.2f} kg.")


@pytest.mark.parametrize(
    ("record", "right", "wrong"),
    [
        (
            {"prep_min": 15, "cook_min": 30},
            "It takes 45 minutes in total.",
            "It takes 55 minutes in total.",
        ),
        ({"in": "2025-02-10", "out": "2025-02-14"}, "It is four nights.", "It is 6 nights."),
        (
            {"sold": 21360, "target": 24000},
            "It sold 89% of the target.",
            "It sold 94% of the target.",
        ),
        ({"colours": ["red", "blue", "tan"]}, "It has three colours.", "It has four colours."),
        (MATCH, "Ashby beat Kelder 3-1.", "Kelder beat Ashby 3-1."),
        (MATCH, "Ben Ward's goal came at minute 45.", "Ben Ward's goal came at minute 88."),
        ({"change_pct": -3.2}, "It fell 3.2%.", "It rose 3.2%."),
        ({"name": "Rex", "vaccinated": "N"}, "Rex is unvaccinated.", "Rex is vaccinated."),
        ("inform(name[Aria]) & deny(food[Thai])", "Aria has no Thai food.", "Aria has Thai food."),
        ({"a": {"pool": True, "gym": None}}, "It has a pool. No gym is listed.", "It has no gym."),
        ({"name": "Umber", "country": "DE"}, "Umber is in Germany.", "Umber is in Denmark."),
        ({"a": {"on": True, "alerts": []}}, "It has no alerts.", "It has alerts."),
        ({"Yield L/day": 21.5}, "The yield is 21.5 litres.", "The yield is 21.5 litres a week."),
        ({"at": "4 Tansy Rd"}, "It is at 4 Tansy Road.", "It is at 4 Tansy Lane."),
        ({"Bed (m)": 4.3, "Axles": 2}, "It is 4.3m with axles.", "It has 4.3 axles."),
        ({"Price (£)": "2.25E+01"}, "The price is £22.50.", "The price is £2.25."),
        ({"name": "Umber", "room": "B12"}, "Umber is in room B12.", "Umber is in room B13."),
    ],
)
def test_what_follows_from_the_facts_and_what_does_not(record, right, wrong):
    assert faults(record, right) == []
    assert faults(record, wrong)


@pytest.mark.parametrize("record", SERIES)
def test_a_series_in_any_shape_has_days_and_extremes(record):
    assert faults(record, "On Wednesday the level was 2.87. The level's low was 0.76.") == []
    assert faults(record, "The level's peak was 1.92.")[0][:2] == ("1.92", "contradicted")
    assert faults(record, "The level was 3.55.")[0][:2] == ("3.55", "contradicted")


@pytest.mark.parametrize("rows", [SALES, SALES[::-1]])
@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Orders peaked at 260 in {}.", "May", "June"),
        ("In March there were {} orders.", "180", "190"),
        ("Orders were highest in {}.", "May", "March"),
        ("Orders rose {} from January to February.", "25%", "35%"),
        ("Orders {} by 30 from January to February.", "rose", "fell"),
        ("Orders {} by 50 from May to June.", "dropped", "climbed"),
        ("There were {} orders in total.", "1,420", "1,520"),
    ],
)
def test_a_claim_about_a_series_is_held_to_the_rows_that_it_names(rows, text, right, wrong):
    assert faults({"months": rows}, text.format(right)) == []
    assert [kind for _, kind, _ in faults({"months": rows}, text.format(wrong))] == ["contradicted"]


def test_an_unknown_value_is_never_missing_and_a_nested_one_is_named_by_its_path():
    record = {"name": "Umber", "hours": {"sat": "09:00", "sun": None}, "fee": "N/A"}
    found = mr2text.check(record, "Umber.", judge="words")
    assert (found.missing, json.loads(found.to_json()["mr"])) == (["hours.sat"], record)


def test_a_code_is_never_taken_for_the_name():
    from mr2text.beyond.checking.facts import facts_of
    from mr2text.data import parse_mr

    facts = facts_of(parse_mr({"SKU": "CK-1026", "Product": "Board", "Wood": "acacia"}))
    assert facts[-1].sentence() == "The wood of Board is acacia."


def test_no_changed_figure_unit_sign_or_time_passes():
    path = Path(__file__).parents[3] / "notebooks" / "data" / "record_cases.jsonl"
    for row in map(json.loads, path.read_bytes().splitlines()):
        if not row["faithful"] and any(sign.isdigit() for sign in row["text"]):
            assert faults(row["mr"], row["text"]) or row.get("wrong_words") == "seniors", row


def test_any_record_and_text_give_spans_in_order():
    rng = random.Random(2)
    pieces = "0 1 -3 2.5 1e9 12:30 99:99 2024-02-30 0000-00-00 1/2/03 £ $ % km m min to and , . a"
    pieces = [
        *pieces.split(),
        *"Monday May twice no over total beat high 9999-12-31 x".split(),
        "9" * 400,
    ]
    keys = "a id name home away goals day time min unit currency (kg) % total_ 2024 . [0]".split()

    def words(n):
        return "".join(rng.choice(pieces) + rng.choice(["", " ", " "]) for _ in range(n))

    def value(depth):
        if depth and rng.random() < 0.4:
            return {
                "".join(rng.sample(keys, rng.randint(1, 2))): value(depth - 1) for _ in range(3)
            }
        if depth and rng.random() < 0.3:
            return [{"day": value(0), "goals": value(0)} for _ in range(rng.choice([2, 9]))]
        return rng.choice([None, True, rng.randint(-2, 99), rng.random(), words(1), words(3)])

    for _ in range(300):
        record, text = {"name": "Umber", "k": {"z": value(3)}, "home": value(2)}, words(25)
        found = mr2text.check(record, text, judge="words")
        ends = [at for each in found.unsupported for at in (each.start, each.end)]
        assert ends == sorted(ends) and all(each.text for each in found.unsupported)
