"""Whatever is typed into a domain file or model.json, it opens or gets a message."""

import json
import random
import shutil
import tomllib
from contextlib import suppress
from copy import deepcopy
from datetime import date
from pathlib import Path

import pytest

import mr2text
from mr2text import InputError
from mr2text.beyond.biography.domain_file import people_domain
from mr2text.models.folder import read_index
from mr2text.slug2slug.domain.file import slot_domain

RELEASED = Path(__file__).parents[1] / "released"
ODD = [
    0,
    -1,
    2.5,
    True,
    "",
    "x",
    "(",
    [],
    [1],
    ["x"],
    [["x"]],
    [{}],
    {},
    {"x": 1},
    {"x": {"y": []}},
]

SLOTS = """format = 1
ignored = ["a"]
spellings.color = "colour"
special.dontcare = {before = ["any"], companions = ["fine"]}
acts.ask = {asks = true, cues = ["which"], needs = ["a"], sentences = ["{facts}?"], ending = "?"}
slots.a = {kind = "verbatim", features = ["vowel"], plurals.ox = "oxen", case = "lower"}
slots.b = {kind = "scalar", same = [["x"]], values.x = {related = ["y"], wordnet = ["z"]}}
"""
PEOPLE = """format = 1
kind = "biography"
stages = [["a"]]
definite = ["Hague"]
years.War = 1990
plainer.is = ["remains"]
variants.dead.is = "was"
pronouns.she = {possessive = "her", values = ["female"]}
slots.a.kind = "name"
slots.b = {says = "is {}", after.a = ["of"], written.x = "y", shown_by = ["a"], leads = ["in"]}
"""


def places(table):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield table, key
        if isinstance(value, dict | list):
            yield from places(value)


def edits(table, odd):
    """The table with one value replaced or removed."""
    chance = random.Random(0)
    for _ in range(300):
        holder, key = chance.choice(list(places(edited := deepcopy(table))))
        holder[key] = chance.choice(odd)
        if chance.random() < 0.1:
            del holder[key]
        yield edited


@pytest.mark.parametrize(("read", "text"), [(slot_domain, SLOTS), (people_domain, PEOPLE)])
def test_an_edited_domain_file(read, text):
    table = tomllib.loads(text)
    assert read(table, text).slots
    for edited in edits(table, [*ODD, date(2020, 1, 1)]):
        with suppress(InputError):
            read(edited, text)


def test_an_edited_index(tmp_path):
    index = json.loads((RELEASED / "eb83bb7" / "forecast" / "model.json").read_bytes())
    for edited in edits(index, [*ODD, None, 10**400, float("nan")]):
        (tmp_path / "model.json").write_text(json.dumps(edited))
        with suppress(InputError):
            read_index(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("beam_width", "beam_with", "unknown setting 'beam_with'; the nearest known: 'beam_width'"),
        ('"slug2slug"', '"slug"', "unknown system 'slug'; the nearest known: 'slug2slug'"),
        ('"corpus"', '"corpse"', "missing required field `corpus`"),
        ('"encoding": null', '"encoding": 8', "encoding must be of type str"),
        ('"cnn.', '"' + "n" * 300 + ".", "is missing"),
    ],
)
def test_a_slip_in_the_index_is_named(tmp_path, old, new, message):
    path = shutil.copytree(RELEASED / "eb83bb7" / "forecast", tmp_path / "model") / "model.json"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        mr2text.load(path.parent)
