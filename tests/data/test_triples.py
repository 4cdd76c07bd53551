"""MRs of triples or of several acts, and the files that hold them. All examples are synthetic."""

import json
import random

import pandas as pd
import pytest

import mr2text
from mr2text import InputError
from mr2text.beyond.induction.induce import induce_domain
from mr2text.data import MR, Example, Slot, group_by_mr, parse_mr, read_examples

TRIPLES = [["Lake Orvin", "country", "Norland"], ["Norland", "capital", "Ostby"]]
BARS = [" | ".join(triple) for triple in TRIPLES]
LAKE = MR(
    (Slot("country", "Norland"), Slot("capital", "Ostby")), subjects=("Lake Orvin", "Norland")
)
TEXT = "Lake Orvin is in Norland, whose capital is Ostby."
ENTRY = (
    "<entry><originaltripleset><otriple>a | b | c</otriple></originaltripleset><modifiedtripleset>"
    f"<mtriple>{BARS[0]}</mtriple><mtriple>{BARS[1]}</mtriple></modifiedtripleset>{{}}</entry>"
)
XML = f"<?xml version='1.0'?>\n<benchmark><entries>{ENTRY}</entries></benchmark>"


@pytest.mark.parametrize(
    "written",
    [
        {"triples": TRIPLES},
        {"triples": BARS},
        json.dumps({"triples": TRIPLES}),
        list(map(tuple, TRIPLES)),
        *(between.join(BARS) for between in ("\n", "\r\n", "; ", " && ", "<br>")),
    ],
)
def test_every_notation_gives_the_same_triples(written):
    assert parse_mr(written) == LAKE


@pytest.mark.parametrize(
    ("written", "slots"),
    [
        ("name: Umber | food: Thai | area: riverside", 3),
        ("name[Umber] | food[Thai] | area[riverside]", 3),
        ("name[Tea | Cake | Co]", 1),
        ("name: Tea | Cake | Co", 1),
        ({"name": "Ed Low", "triples": 4}, 2),
    ],
)
def test_bars_and_the_word_triples_keep_their_other_meanings(written, slots):
    mr = parse_mr(written, ["name"])
    assert (len(mr.slots), mr.subjects) == (slots, ())


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"triples": [["a", "b", "c"], ["a", "b"]]}, "triple 2 must have"),
        ({"triples": [["a", " ", "c"]]}, "triple 1 must have"),
        ({"triples": [["a", "b", {"c": 1}]]}, "must be a text"),
        ({"triples": TRIPLES, "name": "Umber"}, "either triples or slots"),
        ({"triples": [["a" * 5001, "b", "c"]]}, "the limit is 5000"),
        ({"triples": [["a", "b", "c"]] * 501}, "the limit is 500"),
    ],
)
def test_bad_triples_are_refused(written, message):
    with pytest.raises(InputError, match=message):
        parse_mr(written)


def test_several_acts_keep_their_own_slots():
    mr = parse_mr("inform(name=Umber)&request(area)&inform(food=Thai)")
    assert [str(each) for each in mr.acts] == ["name[Umber], food[Thai]", "request(area[])"]
    assert [slot.name for slot in mr.slots] == ["name", "food", "area"]


def test_any_triples_or_acts_read_back_as_themselves():
    rng = random.Random(1)

    def word():
        return "x" + "".join(rng.choices("ab é|;:&=,()[]{}\\\"'<", k=rng.randrange(6))) + "y"

    for _ in range(300):
        mr = parse_mr({"triples": [[word(), word(), word()] for _ in range(rng.randint(1, 4))]})
        assert parse_mr(str(mr)) == mr
        acts = [parse_mr({word(): word()}).slots for _ in range(3)]
        acts = tuple(map(MR, acts, rng.sample(["inform", "?request", "offer"], 3)))
        mr = MR(tuple(each.slots[0] for each in acts), acts[0].act, acts=acts)
        assert parse_mr(str(mr)) == mr


@pytest.mark.parametrize(
    "content",
    [
        XML.format(f"<lex>{TEXT}</lex><lex lang='ru'>Озеро</lex>"),
        XML.format(f"<lex>\n<text>{TEXT}</text></lex>"),
        json.dumps({"id": 7, "category": "Lake", "triples": TRIPLES, "text": TEXT}),
        json.dumps({"gem_id": "a-1", "input": BARS, "target": TEXT}),
        json.dumps({"mr": {"triples": TRIPLES}, "text": TEXT}),
        f'triples,text\n"{BARS[0]}\n{BARS[1]}","{TEXT}"\n',
        f"{'; '.join(BARS)}\t{TEXT}\n",
    ],
)
def test_files_of_triples(tmp_path, content):
    (path := tmp_path / "rows").write_text(content, encoding="utf-8")
    assert read_examples(path) == [Example(LAKE, TEXT)]


@pytest.mark.parametrize("column", ["mr", "triples"])
def test_a_dataframe_of_triples(column):
    assert read_examples(pd.DataFrame({column: [TRIPLES], "text": [TEXT]})) == [Example(LAKE, TEXT)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (XML.format("")[:-5], "malformed XML"),
        (XML.format(""), "entry 1 has no English <lex>"),
        ("<?xml version='1.0'?><html/>", "no <entry>"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]><entry>&b;</entry>", "DOCTYPE"),
    ],
)
def test_bad_xml_is_refused(tmp_path, content, message):
    (path := tmp_path / "rows.xml").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=f"rows.xml: .*{message}"):
        read_examples(path)


def test_facts_about_other_subjects_are_another_item():
    mrs = [parse_mr(f"{subject} | country | Norland") for subject in ("Ostby", "Orvin", "Ostby")]
    assert len(group_by_mr(Example(mr, "") for mr in mrs)) == 2


@pytest.mark.parametrize(
    ("mr", "message"), [(LAKE, "the MR is triples"), ("inform(name=x)&bye()", "one act at a time")]
)
def test_domains_and_models_refuse_what_they_cannot_say(shipped, mr, message):
    for refuse in (
        lambda: shipped.generate(mr),
        lambda: mr2text.align("wikiperson", mr, TEXT),
        lambda: induce_domain([Example(parse_mr(mr), TEXT)] * 40),
    ):
        with pytest.raises(InputError, match=message):
            refuse()
