"""The judge that needs no model. All examples are synthetic."""

import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest

import mr2text
from mr2text import InputError
from mr2text.beyond.checking.facts import facts_of
from mr2text.beyond.checking.words import words_judge
from mr2text.data import parse_mr

HOUSE = {"address": "Wick End", "type": "cottage", "bedrooms": 4, "bathrooms": 2, "garden": "no"}
PUB = "name[Umber], eatType[pub], priceRange[cheap], near[Alder Bridge]"


def words(mr, text, **more):
    return mr2text.check(mr, text, judge="words", **more)


def marked(check):
    return [each.text for each in check.unsupported]


@pytest.mark.parametrize(
    ("value", "same", "other"),
    [
        ("7", "seven", "seventeen"),
        ("21", "twenty-one", "twenty"),
        ("342", "three hundred and forty-two", "three hundred"),
        ("1000000", "a million", "a thousand"),
        ("£89,000", "£89k", "£98k"),
        ("£89,000", "89000 pounds", "$89,000"),
        ("1234567", "1.2 million", "1.3 million"),
        ("1234567", "about 1,200,000", "1,200,000"),
        ("12.50", "12.5", "125"),
        ("-4", "minus 4", "4"),
        ("12 m", "12m", "21m"),
        ("2024-03-09", "9 March 2024", "3 September 2024"),
        ("2024-03-09", "Mar 9th, 2024", "Mar 9th, 2023"),
        ("2024-03-09", "the ninth of March, 2024", "9 May 2024"),
        ("9 March 2024", "09/03/2024", "09/04/2024"),
        ("19:30", "7:30 pm", "7:30 am"),
        ("Zoë_Ångström", "Zoe Angstrom", "Zoe Lind"),
        ("Greece", "Greek", "Turkish"),
        ("Italy", "Italian", "Indian"),
        ("Austria", "Austrian", "Australian"),
        ("United States of America", "the U.S.", "the UK"),
    ],
)
def test_a_value_is_found_in_any_spelling_and_no_other_value_is(value, same, other):
    mr = {"name": "Umber", "entry": value}
    assert words(mr, f"The entry for Umber is {same}.").ok
    assert words(mr, f"The entry for Umber is {other}.").unsupported


def test_any_number_is_found_with_or_without_commas():
    rng = random.Random(1)
    for _ in range(200):
        number = rng.randrange(2, 10 ** rng.randint(1, 15))
        assert words({"count": number}, f"The count is {number:,}.").ok
        assert marked(words({"count": number}, f"The count is {number + 1:,}."))


@pytest.mark.parametrize(
    ("text", "missing", "unsupported"),
    [
        ("Wick End is a four-bedroom cottage with two bathrooms and no garden.", [], []),
        ("Wick End is a cottage with 4 bedrooms. It doesn't have a garden.", ["bathrooms"], []),
        ("Wick End is a cottage with 2 bedrooms, 4 bathrooms and no garden.", [], ["2", "4"]),
        (
            "Wick End is a cottage with 4 bedrooms, 2 bathrooms and a garden.",
            ["garden"],
            ["garden"],
        ),
        (
            "Wick End is not a cottage. 4 bedrooms, 2 bathrooms, no garden.",
            ["type"],
            ["not a cottage"],
        ),
        ("Wick End is a cottage in Kent. 4 bedrooms, 2 bathrooms, no garden.", [], ["Kent"]),
        (
            "Wick End is a cottage with sea views. 4 bedrooms, 2 bathrooms, no garden.",
            [],
            ["sea views"],
        ),
        ("", list(HOUSE), []),
    ],
)
def test_what_is_missing_and_what_is_unsupported(text, missing, unsupported):
    check = words(HOUSE, text)
    assert (check.missing, marked(check)) == (missing, unsupported)
    assert check.ok == (not missing and not unsupported)
    assert (check.coverage < 1, check.support < 1) == (bool(missing), bool(unsupported))


@pytest.mark.parametrize(
    ("mr", "sentence"),
    [
        ("name[Umber], priceRange[low]", "The price range of Umber is low."),
        ("eatType[inn], name[Umber]", "Umber is an inn."),
        ("name[Umber], near[Alder Bridge]", "Umber is near Alder Bridge."),
        ("name[Umber], familyFriendly[no]", "Umber is not family friendly."),
        ("name[Umber], has_garden[false]", "Umber has no garden."),
        ('Ada_Quill | birthPlace | "Lune"', "The birth place of Ada Quill is Lune."),
        ("?compare(name=Lumo;ports=2;name=Vela;ports=3)", "Vela has 3 ports."),
        ("?compare(name=Lumo;name=Vela;ports=2;ports=3)", "Lumo has 2 ports."),
    ],
)
def test_facts_as_sentences(mr, sentence):
    assert sentence in [fact.sentence() for fact in facts_of(parse_mr(mr))]


@pytest.mark.parametrize(
    ("mr", "text"),
    [
        (
            "name[Lumo], hasusbport[no], screensizerange[large]",
            "Lumo: large screen size, no USB ports.",
        ),
        (
            "inform_count(count=12;pricerange=dontcare)",
            "There are 12 if price range does not matter.",
        ),
        ("name[Vela 23], weight[2 kg]", "The Vela 23 weighs 2 kg."),
        (
            "name[Vela], battery life[30 hours], price[$199]",
            "Vela: 30 hours of battery life for $199.",
        ),
        ("name[Wick End], bathrooms[1]", "Wick End has a bathroom."),
        ("name[Ada], gender[female], citizenship[United States]", "She is Ada, an American."),
    ],
)
def test_true_texts_that_only_seem_to_differ_from_their_data(mr, text):
    assert words(mr, text).ok


def test_a_property_is_not_parted_for_a_word_that_it_begins_with():
    assert words("name[Umber], carpet[yes]", "Umber has a car.").missing == ["carpet"]


def test_a_domain_may_let_a_fact_go_unsaid():
    mr, text = (
        "Name_ID[Ada Lune], instance of[Human], occupation[Chemist]",
        "Ada Lune is a chemist.",
    )
    assert words(mr, text).missing == ["instance of"]
    assert words(mr, text, domain="wikiperson").ok


def test_several_acts_are_checked_together():
    mr = "inform(name[Umber], food[Thai]) & request(area[])"
    assert words(mr, "Umber has Thai food. Which area would you like?").ok
    assert words(mr, "Umber has Thai food.").missing == ["area"]


def test_a_domain_adds_its_phrases_and_its_rules():
    reworded = "Umber is an inexpensive public house near Alder Bridge."
    assert words(PUB, reworded).missing == ["eatType", "priceRange"]
    assert words(PUB, reworded, domain="e2e").ok
    for text, faults in {
        "Alder Bridge is a cheap pub near Umber.": ["Alder Bridge", "Umber"],
        "Umber is a cheap riverside pub near Alder Bridge.": ["riverside"],
    }.items():
        assert words(PUB, text).ok
        check = words(PUB, text, domain="e2e")
        assert (marked(check), check.missing) == (faults, [])


def test_any_text_gets_spans_that_point_into_it_in_order():
    rng = random.Random(1)
    pieces = "Wick End not no 4 two 2024-13-45 9:99 1,2 .5 £ k - ( ) . ; garden U.S.".split()
    pieces += "éİß本٣²😀"
    pieces += ["\n", "  ", "9" * 40, "twenty", "a", "hundred", "minus", "ſix"]
    for _ in range(400):
        text, value = (
            "".join(rng.choice(pieces) + rng.choice(["", " "]) for _ in range(n)) for n in (20, 3)
        )
        check = words(HOUSE | {"note": value}, text)
        ends = [at for each in check.unsupported for at in (each.start, each.end)]
        assert ends == sorted(ends)
        assert all(each.text == text[each.start : each.end] != "" for each in check.unsupported)
        assert 0 <= check.coverage <= 1 and 0 <= check.support <= 1


def test_offsets_count_the_text_as_a_file_gives_it(tmp_path):
    (path := tmp_path / "rows.jsonl").write_text(
        '{"mr": "name[Umber]", "text": "  Umber \\n\\n is in   Kent."}'
    )
    (check,) = mr2text.check_all(path, judge="words")
    assert (check.text, check.unsupported[0].span) == ("  Umber \n\n is in   Kent.", (19, 23))


def test_a_table_with_a_column_for_each_slot():
    table = pd.DataFrame(
        {"name": ["Umber", "Ochre"], "seats": [40, 12], "description": "Umber seats forty."}
    )
    assert [each.missing for each in mr2text.check_all(table, judge="words")] == [
        [],
        ["name", "seats"],
    ]


def test_rerank_keeps_the_order_of_right_texts_and_grades_the_others():
    texts = [
        "Ochre is a zoo in Kent.",
        "Umber is a pub near Alder Bridge.",
        "Near Alder Bridge is Umber, a cheap pub.",
        "Umber is a cheap pub near Alder Bridge.",
    ]
    ranked = mr2text.rerank(PUB, texts, judge="words")
    assert [texts.index(each.text) for each in ranked] == [2, 3, 1, 0]


def test_it_fills_the_seam_of_a_generator(shipped):
    method = replace(shipped.methods()["faithful"], judge=words_judge(shipped.domain))
    result = shipped.generate(PUB, method=method)
    assert "Umber" in result.text and result.candidates[0].verdict.ok


def test_a_text_stays_text_on_a_terminal_and_in_html():
    check = words({"name": "Umber", "\x1b[2J": "<i>"}, "Umber is <b>in</b> \x1b]0;Kent\x07 $x$.")
    assert "\x1b" not in check.shown() and "\x07" not in check.shown()
    assert check.shown(colour=True).count("\x1b") == 2 * len(check.unsupported) > 0
    assert "<b>in" not in check._repr_html_() and "<i>" not in check._repr_html_()
    assert "<mark" in check._repr_html_()
    assert pickle.loads(pickle.dumps(check)).to_json() == check.to_json()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mr2text.check(PUB, "x", judge="word"), "unknown judge 'word'"),
        (lambda: mr2text.check(PUB, None), "must be a string"),
        (lambda: mr2text.check(PUB, "x" * 5001), "the limit is 5000"),
        (lambda: mr2text.check("a | b | c", "x", domain="e2e"), "the MR is triples"),
        (lambda: mr2text.rerank(PUB, "one text"), "a list of texts"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_it_imports_neither_torch_nor_transformers():
    program = (
        "import sys, mr2text; mr2text.check('name[x]', 'x', judge='words', domain='e2e');"
        "sys.exit(bool({'torch', 'transformers'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
