import json
import random

import pytest

from mr2text.data import MR, InputError, Slot, parse_mr

HERON = MR((Slot("name", "The Heron"), Slot("customer rating", "5 out of 5")))


@pytest.mark.parametrize(
    "written",
    [
        "name[The Heron], customer rating[5 out of 5]",
        "  name [ The  Heron ] ,customer rating[5 out of 5], ",
        "name[The Heron]; customer rating[5 out of 5]",
        "name[The Heron] customer rating[5 out of 5]",
        "inform(name[The Heron], customer rating[5 out of 5])",
        "Inform( name=The Heron; customer rating='5 out of 5'; )",
        '{"name": "The Heron", "customer rating": ["5 out of 5"]}',
        {"name": "The Heron", "customer rating": "5 out of 5"},
        {
            "name": [{"mainsnak": "The Heron"}],
            "customer rating": "5 out of 5",
            "TEXT": [["A", "."]],
        },
        HERON,
    ],
)
def test_every_notation_gives_the_same_mr(written):
    assert parse_mr(written) == HERON


@pytest.mark.parametrize(
    ("written", "act", "slots"),
    [
        ("goodbye()", "goodbye", []),
        ("?request(family)", "?request", [("family", "")]),
        ("?compare(name=a;name=b, c + d)", "?compare", [("name", "a"), ("name", "b, c + d")]),
        ("name[Fig (Soho)], near[A=B; C]", "inform", [("name", "Fig (Soho)"), ("near", "A=B; C")]),
        ('{"a": 1, "a": true, "b": null}', "inform", [("a", "1"), ("a", "yes"), ("b", "")]),
    ],
)
def test_acts_repeats_and_odd_values(written, act, slots):
    assert parse_mr(written) == MR(tuple(Slot(*slot) for slot in slots), act)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("", "empty"),
        ("{}", "empty"),
        ("name[The Heron", "brackets do not pair"),
        ("name[The Heron, food[Thai]", "brackets do not pair"),
        ("name[The Heron], food", r"no \[value\]"),
        ("name[The Heron], pub, food[Thai]", "'pub, food' is not a slot name"),
        ("[The Heron]", "not a slot name"),
        ("inform(name=x, food=y)", "separate the slots with ';'"),
        ("inform(name=x family-friendly=yes)", "separate the slots with ';'"),
        ('[{"name": "x"}', "malformed JSON"),
        ('{"name": "x"', "malformed JSON"),
        ({"name": object()}, "must be a text"),
        (f"name[{'x' * 5001}]", "limit is 5000"),
        ("a[b], " * 501, "limit is 500"),
        (7, "string or a dict"),
    ],
)
def test_malformed_mrs_are_refused_with_the_cause(written, cause):
    with pytest.raises(InputError, match=cause):
        parse_mr(written)


def test_a_long_value_is_read_but_is_too_long_for_a_domain():
    mr = parse_mr({"name": "Ro", "about": "x" * 301})
    with pytest.raises(InputError, match="'about' has 301 characters; the limit is 300"):
        mr.single()


def test_any_mr_reads_back_as_itself():
    rng = random.Random(1)
    for _ in range(1000):
        values = ["".join(rng.choices("ab é[]\\(),;='\"{£", k=rng.randint(0, 8))) for _ in range(4)]
        slots = [Slot(rng.choice(["a", "b c", "d_e"]), " ".join(v.split())) for v in values]
        mr = MR(tuple(slots[: rng.randint(0, 4)]), rng.choice(["inform", "?request", "no_match"]))
        assert parse_mr(str(mr)) == mr
        if mr.slots:
            assert parse_mr(json.dumps(dict(mr.slots[:1]))).slots == mr.slots[:1]


def test_any_string_is_an_mr_or_an_input_error():
    rng, read = random.Random(2), 0
    for _ in range(20000):
        try:
            mr = parse_mr("".join(rng.choices('aa[]()=;,{}": \\', k=rng.randint(1, 10))))
        except InputError:
            continue
        read += 1
        assert parse_mr(str(mr)) == mr
    assert read > 10
