import pytest

from mr2text.data import Example, InputError, parse_mr
from mr2text.slug2slug.delex.plain import with_plain_placeholders
from mr2text.slug2slug.prepare.parsing import check_parser, example_parses, parse_texts
from mr2text.slug2slug.prepare.permute import permute_slots
from mr2text.slug2slug.prepare.selection import select_elaborate
from mr2text.slug2slug.prepare.style import RULES, style_of

PARSES = example_parses()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The Heron is cheap, but its rating is low.", ["contrast"]),
        ("The Heron serves nothing but Thai food.", []),
        ("Families love The Heron because it is cheap.", ["subordination"]),
        ("We hear that The Heron is cheap.", []),
        ("The Heron is a pub that serves Thai food.", ["relative_clause"]),
        ("That is a Thai pub.", []),
        ("The Heron serves Thai food and welcomes children.", ["aggregation"]),
        ("The Heron serves fish and chips.", []),
        ("The Heron, a cheap pub, serves Thai food.", ["apposition"]),
        ("The Heron serves Thai, French and Indian food.", []),
        ("Located by the river, The Heron serves Thai food.", ["fronting"]),
        ("The Heron serves Thai food by the river.", []),
    ],
)
def test_a_rule_finds_its_construction_and_not_its_lookalike(text, found):
    style = style_of(PARSES[text])
    assert [rule.__name__ for rule in RULES if style[rule.__name__]] == found


def test_selection_keeps_the_better_half_and_every_mr():
    texts = list(PARSES)[:6]
    examples = [Example(parse_mr("name[The Heron]"), text) for text in texts]
    examples.append(Example(parse_mr("name[Umber]"), texts[0]))
    kept = select_elaborate(examples, [PARSES[each.text] for each in examples])
    assert kept == [examples[i] for i in (2, 3, 4, 6)]


def test_the_stored_parses_are_the_parsers(tmp_path):
    try:
        check_parser()
    except InputError as error:
        pytest.skip(str(error))
    for _ in ("parsed", "read back"):
        assert parse_texts(list(PARSES), tmp_path) == list(PARSES.values())


def test_permutation_keeps_each_pair_and_adds_copies_in_other_orders():
    pair = (tuple("abcdef"), ("text",))
    permuted = permute_slots([pair], 5)
    assert permuted[0] == pair and len(set(permuted)) == 6
    assert {(tuple(sorted(source)), target) for source, target in permuted} == {pair}


def test_plain_placeholders_lose_only_their_features():
    pair = (("slot_vow_cuisine_food", "area=riverside"), ("an", "slot_vow_cuisine_food"))
    assert with_plain_placeholders([pair]) == [
        (("slot_food", "area=riverside"), ("an", "slot_food"))
    ]
