"""New proposers, judges and choices need no change to the library."""

import copy
import pickle
import re
from collections import Counter
from dataclasses import asdict, replace

import pytest

from mr2text.beyond.faithful.guard.judge import guard_judge
from mr2text.data import InputError, parse_mr
from mr2text.seams import Method, Proposal, Unsupported, Verdict

MR = "name[Umber], eatType[pub], area[riverside]"


def templates(mrs):
    """A new proposer."""
    for mr in mrs:
        name, *others = (slot.value for slot in mr.slots)
        yield [
            Proposal(f"{name} is a {others[0]} since 1987.", "template"),
            Proposal(f"{name} is a {others[0]}.", "template"),
            Proposal(f"{name} is a {' in the '.join(others)} area.", "template"),
        ]


def literal_judge(mr, text):
    """A new judge: every value as it is written, and no number but the MR's."""
    missing = [name for name, value in mr.slots if value not in text]
    invented = (found for found in re.finditer(r"\d+", text) if found[0] not in str(mr))
    return Verdict.of(mr, text, missing, [Unsupported("invented", n.span()) for n in invented])


def proposing(*texts):
    return lambda mrs: ([Proposal(text) for text in texts] for _ in mrs)


def test_a_new_proposer_and_a_new_judge_need_no_model_and_no_domain():
    (result,) = Method([templates], literal_judge).results([parse_mr(MR)])
    assert (result.text, result.errors) == ("Umber is a pub in the riverside area.", 0)


def test_a_new_proposer_answers_to_the_models_judge_and_its_rounds_stand_behind(shipped):
    faithful = shipped.methods()["faithful"]
    mine = replace(faithful, rounds=[templates, *faithful.rounds])
    served, refused = shipped.generate_all([MR, f"{MR}, familyFriendly[no]"], method=mine)
    assert served.text == "Umber is a pub in the riverside area."
    assert refused.text == shipped.generate(refused.mr).text


def test_a_new_judge_changes_what_the_networks_may_say(shipped):
    usual = shipped.generate(MR).text

    def contrary(mr, text):
        return Verdict.of(mr, text, objections=["heard before"] * (text == usual))

    result = shipped.generate(MR, method=replace(shipped.methods()["faithful"], judge=contrary))
    assert result.text == shipped.generate(MR, texts=2).texts[1] != usual


def test_the_least_wrong_text_of_all_rounds_keeps_its_verdict():
    rounds = [proposing("Umber."), proposing("Umber: riverside pub, 1987."), proposing("Umber pub")]
    (result,) = Method(rounds, literal_judge).results([parse_mr(MR)])
    (objection,) = result.candidates[0].verdict.unsupported
    assert (result.verdict, result.text[slice(*objection.span)]) == ("invented", "1987")
    assert [each.alignment.errors for each in result.candidates] == [0, 1, 2]


def test_the_guard_says_where_an_unsupported_word_is(domain):
    text = "Umber is a splendid pub."
    verdict = guard_judge(domain)(domain.check("name[Umber], eatType[pub]"), text)
    assert not verdict.ok
    assert [text[slice(*each.span)] for each in verdict.unsupported] == ["splendid"]


def test_no_proposal_at_all_is_an_error():
    with pytest.raises(InputError, match="no text was proposed for name"):
        list(Method([proposing(), proposing()], literal_judge).results([parse_mr(MR)]))


def test_a_text_is_judged_once_and_only_when_it_is_needed():
    judged = Counter()

    def counting(mr, text):
        judged[text] += 1
        return literal_judge(mr, text)

    def dear(mrs):
        pytest.fail("a right text had been found")

    rounds = [proposing("no", "no"), proposing("no", "Umber", "Umber!"), dear]
    (result,) = Method(rounds, counting).results([parse_mr("name[Umber]")])
    assert judged == {"no": 1, "Umber": 1}
    assert [each.text for each in result.candidates] == ["Umber", "Umber!"]
    assert judged == {"no": 1, "Umber": 1, "Umber!": 1}


@pytest.mark.parametrize("twin", [copy.copy, replace, lambda r: pickle.loads(pickle.dumps(r))])
def test_a_result_is_plain_data_even_before_its_candidates_are_read(shipped, twin):
    result = shipped.generate(MR)
    other = twin(result)
    assert type(other.candidates) is list and len(other.candidates) > 1
    assert other == result and asdict(other) == asdict(shipped.generate(MR))
