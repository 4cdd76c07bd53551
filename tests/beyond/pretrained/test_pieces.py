"""The ladder, with a writer whose drafts the test dictates."""

import math
import random
from itertools import islice

import pytest

from mr2text.beyond.pretrained.judging.examples import examples_judge
from mr2text.beyond.pretrained.judging.habits import Habits
from mr2text.beyond.pretrained.judging.usage import Usage
from mr2text.beyond.pretrained.model import PretrainedModel
from mr2text.beyond.pretrained.multiply import multiplied
from mr2text.beyond.pretrained.pieces import _whole_clauses
from mr2text.data import Example, parse_mr, read_examples
from mr2text.seams import Proposal

MOSS = "name[Moss], species[rabbit], colour[grey], vaccinated[no], fee[£30]"
RIGHT = "Moss is a grey rabbit. Moss is not vaccinated. The fee is £30."
NO_FEE = "Moss is a grey rabbit. Moss is not vaccinated."


class Scripted:
    at_once, most_facts = 2, math.inf

    def __init__(self, *replies):
        self.replies, self.asked = list(replies), []

    def check(self, mr):
        pass

    def __call__(self, mrs, count, opening=True):
        self.asked += [(str(mr), count, opening) for mr in mrs]
        return [[Proposal(text) for text in (self.replies or [[]]).pop(0)] for _ in mrs]


@pytest.fixture(scope="module")
def write(pets):
    examples = read_examples(pets)

    def run(*replies, **options):
        writer = Scripted(*replies)
        model = PretrainedModel("scripted", writer, examples_judge(examples), Usage.of(examples))
        return model.generate(MOSS, **options), writer.asked

    return run


def test_the_first_right_draft_wins_and_nothing_more_is_asked(write):
    result, asked = write([NO_FEE, RIGHT])
    assert (result.text, len(asked), result.plain) == (RIGHT, 1, [])


def test_the_pool_is_widened_first(write):
    result, asked = write([NO_FEE], [RIGHT])
    assert result.text == RIGHT and asked[0][1] < asked[1][1]


def test_what_is_missing_is_asked_for_as_a_later_sentence(write):
    result, asked = write([NO_FEE], [], ["The fee is £80.", "The fee is £30."])
    assert result.text == RIGHT
    assert asked[-1][::2] == ("name[Moss], fee[£30]", False)


def test_a_false_clause_is_dropped_and_the_rest_is_said_plainly(write):
    result, _ = write(["Moss is a grey rabbit and likes carrots. Moss is vaccinated."])
    assert result.text == "Moss is a grey rabbit. Moss is not vaccinated. The fee of Moss is £30."
    assert "fee" in result.plain and not result.errors and not result.objections


def test_the_papers_method_flags_its_best_draft_and_mends_nothing(write):
    result, asked = write([NO_FEE + " Moss likes carrots."], method="paper")
    assert result.missing == ["fee"] and result.objections and len(asked) == 1


def test_several_texts_are_all_right(write):
    other = "Moss, a grey rabbit, is not vaccinated. The fee is £30."
    assert write([RIGHT, NO_FEE, other], texts=3)[0].texts == [RIGHT, other]


@pytest.mark.parametrize(
    ("start", "closed"),
    [
        ("It has a lift, a garage and a ", "It has a lift and a garage."),
        ("It has a lift, but no ", "It has a lift."),
        ("Ann and ", ""),
        ("Although it has a lift and a ", ""),
        ("It is a ", ""),
    ],
)
def test_a_sentence_is_closed_only_where_it_is_whole(start, closed):
    assert _whole_clauses(start) == closed


@pytest.mark.parametrize("table", ["pets.csv", "classes.csv"])
def test_multiplied_examples_are_new_and_still_state_their_data(pets, table):
    examples = read_examples(pets.with_name(table))
    judge = examples_judge(examples)
    lessons = list(islice(multiplied(examples, ["Quill", "Harbin"], random.Random(1)), 200))
    assert len({each.text for each in lessons}) > 180
    assert [each for each in lessons if judge(each.mr, each.text).missing] == []


def test_a_tables_flags_and_capitals_are_learnt_from_its_texts():
    rows = [
        ("name[Ash Rise], type[Town House], body[SUV], lift[Y], band[Y]", "a lift, in band Y"),
        ("name[Elm Rise], type[Cottage], body[SUV], lift[N], band[N]", "no lift, in band N"),
    ]
    examples = []
    for written, rest in rows:
        name, kind, *_ = (slot.value for slot in parse_mr(written).slots)
        examples.append(Example(parse_mr(written), f"{name}: {kind.lower()}, SUV, {rest}"))
    habits = Habits.of([Example(each.mr.only([0, 1, 2, 4]), each.text) for each in examples])
    assert (habits.flags, habits.lowered) == ([], ["type"])
    unbanded = [
        Example(each.mr.only(range(4)), each.text.partition(", in")[0]) for each in examples
    ]
    respelt = Habits.of(unbanded).respelt(parse_mr("name[Oak Rise], type[Barn], lift[N]"))
    assert str(respelt) == "name[Oak Rise], type[barn], lift[no]"
