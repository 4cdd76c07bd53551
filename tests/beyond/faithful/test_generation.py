import math
import random
import re
from dataclasses import replace

import pytest

import mr2text
from mr2text.beyond.faithful.consensus import Consensus, oddities
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.beyond.faithful.repair import REPAIR
from mr2text.data import InputError
from mr2text.models import parse_domain
from mr2text.seams import Proposal
from mr2text.slug2slug import ensemble

NAMES = ["Zoë's", "Cheap", "Riverside", "the pub", "No. 9", "<b>x</b> $a_b$", "A", "Not Italian"]
FULL = (
    "name[Umber], eatType[pub], food[Thai], priceRange[cheap], customer rating[low], "
    "area[riverside], familyFriendly[no], near[Alder Bridge]"
)


@pytest.fixture(scope="module")
def mrs(domain):
    rng = random.Random(6)
    values = {name: list(slot.values) for name, slot in domain.slots.items() if name != "name"}
    values["food"] += ["Ethiopian", "seafood", "Ukrainian", "Fast food"]
    drawn = []
    for _ in range(40):
        name, landmark = rng.sample(NAMES, 2)
        slots = rng.sample(list(values), rng.randint(1, 7))
        drawn.append({"name": name} | {s: rng.choice(values[s] or [landmark]) for s in slots})
    return drawn


@pytest.mark.parametrize("method", ["faithful", "paper"])
def test_texts_are_finished_and_do_not_depend_on_the_batch(shipped, mrs, method):
    results = list(shipped.generate_all(mrs, method=method))
    for mr, result in zip(mrs, results, strict=True):
        assert mr["name"] in result.text and result.text.endswith(".")
        assert not re.search(
            r"slot_|<unk>| [.,]|food food|\b[Aa] (Eng|Eth|Ind|Ita|av)", result.text
        )
    for mr, together in zip(mrs[::4], results[::4], strict=True):
        alone = shipped.generate(mr, method=method)
        assert [each.text for each in alone.candidates] == [c.text for c in together.candidates]


def test_every_faithful_text_is_right_whatever_the_names(shipped, mrs):
    results = list(shipped.generate_all(mrs, texts=3))
    for mr, result in zip(mrs, results, strict=True):
        for text in result.texts:
            afresh = mr2text.align("e2e", mr, text)
            assert (afresh.errors, objections(shipped.domain, afresh)) == (0, []), text
            assert mr["name"] in text and mr.get("near", "") in text
    assert sum(len(set(result.texts)) == 3 for result in results) > len(mrs) * 0.75


def test_the_first_text_is_ready_before_the_last_is_begun(shipped, mrs, monkeypatch):
    searched, search = [], ensemble.beam_search

    def noting(network, sources, **settings):
        searched.extend(sources)
        return search(network, sources, **settings)

    monkeypatch.setattr(ensemble, "beam_search", noting)
    for method in ("faithful", "paper"):
        searched.clear()
        next(shipped.generate_all(mrs, method=method))
        assert 0 < len(set(searched)) < len(mrs) / 4


def test_a_name_does_not_change_the_rest_of_the_text(shipped):
    texts = [shipped.generate(FULL.replace("Umber", name)).text for name in ("Umber", "Cheap Pub")]
    assert "Umber" in texts[0] and texts[1] == texts[0].replace("Umber", "Cheap Pub")


def test_the_papers_pool_is_ten_texts_from_each_member(shipped):
    candidates = shipped.generate(FULL, method="paper").candidates
    assert sorted(each.member for each in candidates) == sorted(["lstm1", "lstm2", "cnn"] * 10)
    assert shipped.networks["lstm1"].sizes.feed_context


@pytest.mark.parametrize("method", ["faithful", "paper"])
def test_an_mr_without_a_name_leaves_no_placeholder(shipped, method):
    result = shipped.generate("eatType[pub], area[riverside]", method=method)
    assert not any("slot_" in token for each in result.candidates for token in each.tokens)
    assert "pub" in result.text and "river" in result.text


def test_a_pool_with_no_right_text_is_repaired_sentence_by_sentence(shipped):
    faithful = shipped.methods()["faithful"]
    poor = [lambda mrs: [[Proposal("Umber is a pub.")]], *faithful.rounds[-2:]]
    result = shipped.generate(FULL, method=replace(faithful, rounds=poor))
    assert result.candidates[0].member == REPAIR
    assert (result.errors, result.objections) == (0, []) and len(result.sentences) >= 3


@pytest.mark.parametrize(("width", "widened"), [(1, True), (10, False)])
def test_a_narrow_pool_is_widened_before_any_repair(shipped, width, widened):
    model = replace(shipped, decoding=replace(shipped.decoding, pool_width=width, samples=0))
    (proposals,) = model.methods()["faithful"].rounds[2]([model.check(FULL)])
    assert (len(list(proposals)) > len(model.members)) == widened


def test_a_failed_repair_is_flagged(shipped):
    strict = parse_domain(
        shipped.domain.source.replace("misleading = [", 'misleading = ["pub", "pubs",')
    )
    result = replace(shipped, domain=strict).generate("name[Umber], eatType[pub]")
    assert "says 'pub'" in result.verdict and "says 'pub'" in result.to_json()["objections"]


def test_a_value_that_no_training_text_states_is_refused(shipped):
    wider = parse_domain(shipped.domain.source.replace("pub.phrases", "inn = {}\npub.phrases"))
    with pytest.raises(InputError, match="cannot say 'eatType=inn'"):
        replace(shipped, domain=wider).generate("name[Umber], eatType[inn]")


def test_consensus_prefers_the_typical_text_to_a_short_or_a_repeating_one():
    crowd = ["a b c d e f", "a b c d e g", "h b c d e f", "a b c d i f"]
    score = Consensus([tuple(text) for text in (t.split() for t in crowd)]).score
    ranked = sorted(
        [*crowd, "b c d", "a b c d a b c d"], key=lambda text: -score(tuple(text.split()))
    )
    assert ranked[0] == "a b c d e f" and set(ranked[-2:]) == {"b c d", "a b c d a b c d"}
    assert oddities([tuple("abcd"), tuple("abc"), tuple("bcd"), tuple("abx")]) == {tuple("abx")}


def test_consensus_is_bleu_with_shares_for_matches():
    score = Consensus([tuple("abab"), tuple("abcd")]).score(tuple("abab"))
    matches = [(1 + 1 + 0.5 + 0.5, 4), (1 + 0.5 + 0.5, 3), (0.5 + 0.5, 2), (0.5, 1)]
    assert score**4 == pytest.approx(math.prod((found + 0.01) / n for found, n in matches))
