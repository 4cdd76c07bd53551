import math

import pytest

import mr2text
from mr2text.neural import Hypothesis
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.reranker import alignment_score, rerank

MR = "name[Umber], eatType[pub], food[Thai], area[riverside]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Umber is a Thai pub by the river.", 4),
        ("Umber is a French pub.", 4 / 3),  # wrong and missing
        ("Umber is a cheap Thai pub by the river. It is a pub.", 4 / 3),  # added and repeated
        ("Umber is a cheap Thai pub.", 4 / 4),
    ],
)
def test_the_alignment_score(text, expected):
    assert alignment_score(mr2text.align("e2e", MR, text)) == pytest.approx(expected)


def test_n_is_at_least_one(domain):
    assert alignment_score(align_slots(domain, domain.check(MR).with_slots([]), "Goodbye.")) == 1


@pytest.mark.parametrize(("faithful_score", "winner"), [(-1.5, "faithful"), (-1.8, "fluent")])
def test_one_error_halves_a_probability(domain, faithful_score, winner):
    beams = {
        "fluent": [Hypothesis(("slot_name", "is", "open"), -2, -1.0)],
        "faithful": [Hypothesis(("slot_name", "is", "a", "pub"), -3, faithful_score)],
    }
    ranked = rerank(domain, domain.check("name[Umber], eatType[pub]"), beams)
    assert ranked[0].member == winner
    assert {each.member: each.score for each in ranked} == pytest.approx(
        {"fluent": math.exp(-1), "faithful": 2 * math.exp(faithful_score)}
    )
