"""What a small table teaches its model's judge, and how a draft is mended. All is synthetic."""

import math
from dataclasses import replace

import pytest

from mr2text.beyond.checking.facts import facts_of
from mr2text.beyond.pretrained.corrections import Corrections
from mr2text.beyond.pretrained.judging.examples import usage_judge
from mr2text.beyond.pretrained.judging.habits import Habits
from mr2text.beyond.pretrained.judging.soundness import UNSOUND, VARIED
from mr2text.beyond.pretrained.model import PretrainedModel
from mr2text.beyond.pretrained.plainly import plainly
from mr2text.beyond.pretrained.spelling import as_typed
from mr2text.beyond.pretrained.teaching import taught_by
from mr2text.data import Example, parse_mr
from mr2text.seams import Proposal

LIGHT = {"FS": "full sun", "PS": "partial shade", "SH": "shade"}
PETS = {"Y": "is safe for pets", "N": "is toxic to pets"}
ROW = {"code": "PL-900", "name": "Dusk Sage", "light": "SH", "pet safe": "N", "Height (cm)": "60"}
ROW |= {"months": "May; June; July; August", "Price (£)": "8"}
OPENING = "Dusk Sage likes shade and is toxic to pets. It grows to 60 cm"
RIGHT = f"{OPENING} and flowers in May, June, July and August. It costs £8."


class Scripted:
    at_once, most_facts = 2, math.inf

    def __init__(self, replies):
        self.replies, self.asked = list(replies), []

    def check(self, mr):
        pass

    def __call__(self, mrs, count, opening=True):
        self.asked += [(mr, count) for mr in mrs]
        return [[Proposal(text) for text in (self.replies or [[]]).pop(0)] for _ in mrs]


@pytest.fixture(scope="module")
def model():
    examples = []
    for n, name in enumerate("Ash Bay Elm Fig Gum Ivy Oak Rue Yew Box Fir May".split()):
        light, pets = list(LIGHT)[n % 3], "YN"[n % 2]
        row = ROW | {"code": f"PL-10{n}", "name": f"{name}bell", "light": light, "pet safe": pets}
        row |= {"Height (cm)": f"{n + 2}5", "months": "March; April", "Price (£)": f"{n + 2}"}
        text = f"{name}bell likes {LIGHT[light]} and {PETS[pets]}. It grows to {n + 2}5 cm"
        examples.append(
            Example(parse_mr(row), f"{text} and flowers in March and April. It costs £{n + 2}.")
        )
    habits = Habits.of(examples)
    usage = taught_by([replace(each, mr=habits.respelt(each.mr)) for each in examples])
    return PretrainedModel("", None, usage_judge(usage, None), usage, habits, greedy=True)


def write(model, *replies, row=ROW, **options):
    writer = Scripted(replies)
    return replace(model, writer=writer).generate(row, **options), writer.asked


def judged(model, text, row=ROW):
    method = replace(model, writer=Scripted([])).methods()["faithful"]
    return method.judge(method.narrow(parse_mr(row)), text)


def test_a_right_greedy_draft_is_all_that_is_written_and_no_code_is_shown(model):
    result, [(mr, count)] = write(model, [RIGHT])
    assert (result.text, count, mr.values("code"), result.mr) == (RIGHT, 1, [], parse_mr(ROW))


def test_further_texts_are_written_when_they_are_wanted(model):
    other = RIGHT.replace("and flowers", "and it flowers").replace(" and it", ". It")
    result, asked = write(model, [RIGHT], [RIGHT, "Dusk Sage.", other], texts=3)
    assert result.texts == [RIGHT, other] and len(asked) == 2


@pytest.mark.parametrize(
    ("old", "new", "missing", "marked"),
    [
        ("July and August", "and July", ["months"], ""),
        ("likes shade", "likes partial shade", ["light"], "partial"),
        ("likes shade", "likes full sun", ["light"], "full sun"),
        ("is toxic to pets", "is safe for pets", [], "safe"),
        (" and is toxic to pets", "", ["pet safe"], ""),
        ("£8.", "£8. It is toxic to pets.", [], "toxic"),
        ("costs £8", "grows to £8", [], "grows to £"),
        ("It costs", "He costs", [], "He"),
        ("It costs", "go on: costs", [], "go on"),
        ("July and August", "July, August", [], "July, August"),
        (" cm and flowers", " cm, flowers", [], ", flowers"),
        ("£8.", "£8", [], "£8"),
    ],
)
def test_each_kind_of_fault_is_found(model, old, new, missing, marked):
    text = RIGHT.replace(old, new)
    found = judged(model, text)
    assert found.alignment.missing == missing and not found.ok
    assert marked in " ".join(text[slice(*each.span)] for each in found.unsupported)


def test_of_two_slots_with_one_figure_the_neighbours_tell_which_is_stated(model):
    row = ROW | {"Price (£)": "60"}
    assert judged(model, RIGHT.replace("£8", "£60"), row).ok
    twice = RIGHT.replace("costs £8", "grows to 60 cm")
    assert judged(model, twice, row).alignment.missing == ["Price (£)"]


def test_a_lost_fact_is_added_in_the_examples_words_before_the_price(model):
    short = RIGHT.replace(" and is toxic to pets", "")
    result, asked = write(model, [short])
    assert result.text == short.replace("It costs", "It is toxic to pets. It costs")
    assert (len(asked), result.plain, result.objections) == (1, [], [])


def test_a_draft_that_repeats_the_prompt_is_never_the_text(model):
    echo = RIGHT + " go on: is not pet safe."
    for method in ("faithful", "paper"):
        assert "go on" not in write(model, [echo], [echo], [echo], method=method)[0].text


def test_new_wording_is_flagged_and_comes_before_plain_sentences(model):
    silent = replace(model, usage=replace(model.usage, sayings={}))
    result, _ = write(silent, [new := RIGHT.replace("It costs", "It is")])
    assert (result.text, result.objections, result.plain) == (new, [UNSOUND], [])


def test_a_sentence_with_no_capital_is_unsound(model):
    assert judged(model, "it costs £8.").objections == [UNSOUND]
    assert judged(model, "It costs £8.").objections == []


def test_a_model_that_writes_nothing_sound_is_soon_asked_no_more(model):
    result, asked = write(model, *[["Purple monkeys dance."]] * 20)
    assert [count for _, count in asked] == [1, 5, 6, 6]
    assert "The height of Dusk Sage is 60 cm." in result.text and "Height (cm)" in result.plain


@pytest.mark.parametrize(
    ("name", "value", "sentence"),
    [
        ("Hire (£/week)", "58", "The hire of Umber is £58/week."),
        ("Deposit £", "100", "The deposit of Umber is £100."),
        ("Colours", "gold; red; ivory", "The colours of Umber include gold, red and ivory."),
        ("Town", "Ostby, Norland", "The town of Umber is Ostby, Norland."),
    ],
)
def test_a_plain_sentence_has_the_headers_unit_and_a_lists_and(name, value, sentence):
    assert plainly(facts_of(parse_mr({"name": "Umber", name: value}))[1]) == sentence


def test_a_column_of_numbers_is_hidden_only_if_it_counts_up_and_no_text_has_it():
    rows = [
        {"PLU": 2101 + n, "name": "Umber", "height": it} for n, it in enumerate((300, 100, 200))
    ]
    examples = [Example(parse_mr(row), "Umber is some metres high.") for row in rows]
    assert Habits.of(examples).unsaid == ["PLU"]


def test_where_the_examples_vary_new_wording_is_kept_at_once_and_flagged(model):
    texts = ["Ash is yours for £2.", "Only £3 buys Bay.", "Elm: £4.", "We ask £5 for Fig."]
    rows = [{"name": name, "price": n + 2} for n, name in enumerate(["Ash", "Bay", "Elm", "Fig"])]
    usage = taught_by([Example(parse_mr(row), text) for row, text in zip(rows, texts, strict=True)])
    assert usage.varied and not model.usage.varied
    varied = PretrainedModel("", None, usage_judge(usage, None), usage, greedy=True)
    result, asked = write(varied, ["Oak is £9."], row={"name": "Oak", "price": 9})
    assert (result.text, list(result.objections), len(asked)) == ("Oak is £9.", [VARIED], 1)
    for note in ("Oak is £9", "Oak. price: £9.", "Oak. Price: £9.", "Oak is yours. for £9."):
        assert UNSOUND in judged(varied, note, {"name": "Oak", "price": 9}).objections


def test_a_banned_phrase_is_in_no_text(model):
    banning = replace(model, corrections=Corrections(ban=["Grows to"]))
    result, _ = write(banning, [RIGHT])
    assert "grows to" not in result.text and "60" in result.text and not result.missing


@pytest.mark.parametrize(
    ("cell", "written", "new", "expected"),
    [
        ("12500", "12,500", "1234567", "1,234,567"),
        ("8.5", "8.50", "12.5", "12.50"),
        ("8.5", "8.50", "0.125", "0.125"),
        ("2024-03-01", "1 March 2024", "2025-12-22", "22 December 2025"),
        ("2024-03-01", "1st March", "2025-12-22", "22nd December"),
        ("2024-03-01", "1 March 2024", "03/04/2025", "03/04/2025"),
        ("Jan;Feb", "January and February", "Sep;Oct;soon", "September;October;soon"),
        ("Sat", "Saturday", "Wed", "Wednesday"),
        ("19:30", "7.30pm", "09:00", "9am"),
        ("1999", "1999", "2024", "2024"),
    ],
)
def test_a_value_is_given_to_the_model_as_the_examples_write_it(cell, written, new, expected):
    habits = Habits.of([Example(parse_mr({"name": "Nib", "at": cell}), f"Nib: {written}.")] * 2)
    assert habits.respelt(parse_mr({"at": new})).values("at") == [expected]


def test_each_item_of_a_list_gets_the_article_that_suits_it():
    mr = parse_mr("name[Pot], includes[infuser, tongs]")
    assert as_typed(mr, "It has a infuser and a tongs.") == "It has an infuser and tongs."
