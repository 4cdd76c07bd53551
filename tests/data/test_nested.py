"""Nested records. All examples are synthetic."""

import json
import random

import numpy as np
import pandas as pd
import pytest

from mr2text.data import InputError, parse_mr, read_examples

CAFE = (
    '{"name":"Café Ro","fee":4.50,"hours":{"sat":"9-5","sun":null},"tags":["tea","cake"],'
    '"events":[{"who":"Al","free":true},{"who":"Bo"}],"grid":[[1,2],[3]]}'
)


def test_the_slots_are_the_leaves_by_their_paths():
    mr = parse_mr(CAFE.replace(":", ": "))
    assert str(mr) == mr.record == CAFE
    assert [f"{name}={value}" for name, value in mr.slots] == [
        *("name=Café Ro", "fee=4.50", "hours.sat=9-5", "tags=tea", "tags=cake"),
        *("events[0].who=Al", "events[0].free=yes", "events[1].who=Bo"),
        *("grid[0]=1", "grid[0]=2", "grid[1]=3"),
    ]
    assert mr.unordered() is mr
    with pytest.raises(InputError, match="nested record"):
        mr.single()


@pytest.mark.parametrize(
    ("written", "last"),
    [
        ('[{"t": 1}, {"t": 2}]', ("[1].t", "2")),
        ([{"t": np.float32(4.1)}], ("[0].t", "4.1")),
        ("[[1, 2, 3], [4, 5, 6]]", ("[1]", "6")),
        ([["Mon", 3], ["Tue", 5]], ("[1]", "5")),
        ("[3, 4]", ("value", "4")),
        ({"t": list(range(5000))}, ("t", "4999")),
        ({"a": {"about": "x" * 2000}}, ("a.about", "x" * 2000)),
    ],
)
def test_lists_series_and_long_values(written, last):
    mr = parse_mr(written)
    assert mr.slots[-1] == last
    assert parse_mr(str(mr)) == mr


def test_a_flat_record_stays_flat():
    assert parse_mr('{"a": 4.50, "b": ["x", "y"]}') == parse_mr("a[4.5], b[x], b[y]")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"a": {"t": list(range(5001))}}, "limit is 5000"),
        ('{"a":' * 40 + "1" + "}" * 40, "too deeply"),
        ("[" * 100_000, "too deeply"),
        ({"a": {"b": None}}, "empty"),
        ({"a": {"b": "\ud83d"}}, "half of a character"),
        ({"a": {"b": object()}}, "not object"),
    ],
    ids=range(6),
)
def test_bad_records_are_refused(written, cause):
    with pytest.raises(InputError, match=cause):
        parse_mr(written)


def test_any_record_and_any_part_of_it_read_back():
    rng = random.Random(1)

    def value(depth):
        if depth and rng.random() < 0.6:
            items = [value(depth - 1) for _ in range(rng.randrange(4))]
            return (
                items if rng.random() < 0.5 else dict(zip(["a", "b c", "é."], items, strict=False))
            )
        return rng.choice([None, True, -1, 2.5, 'x\u00a0"y"', "a | b | c", ""])

    for _ in range(500):
        mr = parse_mr({"x": value(3), "y": value(2), "z": {"n": 1}})
        assert parse_mr(str(mr)) == mr
        places = sorted(rng.sample(range(len(mr.slots)), rng.randint(1, len(mr.slots))))
        part = mr.only(places)
        assert part.slots == tuple(mr.slots[place] for place in places)
        assert parse_mr(str(part)) == part


RECORD = {"name": "Ro", "fax": None, "hours": {"sat": "9-5"}, "data": [{"t": "1"}]}
FORMS = {
    "mr": lambda: json.dumps({"id": 1, "mr": RECORD, "text": "Ro."}),
    "other keys": lambda: json.dumps({"id": 1, **RECORD, "text": "Ro."}),
    "array": lambda: json.dumps([{**RECORD, "text": "Ro."}], indent=2),
    "one cell": lambda: pd.DataFrame({"input": [json.dumps(RECORD)], "text": "Ro."}).to_csv(),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_of_nested_records(tmp_path, form):
    (path := tmp_path / "rows").write_text(FORMS[form]())
    assert [(each.mr, each.text) for each in read_examples(path)] == [(parse_mr(RECORD), "Ro.")]


def test_a_dataframe_with_objects_in_its_cells():
    record = {"name": "Ro", "hours": {"sat": 9}, "days": [{"t": 1}]}
    assert read_examples(pd.DataFrame([{**record, "text": "Ro."}]))[0].mr == parse_mr(record)


@pytest.mark.parametrize(
    "triple",
    [
        ["dbr:Lake_Orvin", "dbo:country", "dbr:Norland"],
        ["Lake Orvin", "http://example.org/country", "Norland"],
        ["[[Lake Orvin]]", "country", "[[Norland]]"],
        ["[TABLECONTEXT]", "[TITLE]", "Lakes of Norland"],
    ],
)
def test_prefixes_and_markers_are_kept(triple):
    for written in (" | ".join(triple), [triple], json.dumps([triple]), [" | ".join(triple)]):
        mr = parse_mr(written)
        assert [*mr.subjects, *mr.slots[0]] == triple
