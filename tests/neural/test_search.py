import itertools
from dataclasses import replace

import pytest
import torch

from mr2text.neural import Schedule, beam_search, fit, new_network, pad, sample
from mr2text.neural.vocabulary import END, UNKNOWN

KINDS = {
    "lstm": {"bridge": True},
    "pooling": {"encoder": "pooling", "bridge": False},
    "deep, feeding": {"feed_context": True, "encoder_layers": 2, "decoder_layers": 2},
}


@pytest.fixture(scope="module", params=KINDS)
def network(request, tiny, pairs):
    network = new_network(replace(tiny, **KINDS[request.param]), pairs)
    fit(network, pairs, Schedule(epochs=2, min_steps=1, batch_tokens=400, learning_rate=0.02))
    return network


@pytest.fixture(scope="module")
def sources(pairs):
    return list(dict.fromkeys(source for source, _ in pairs))[:12]


@torch.no_grad()
def log_probabilities(network, source, numbers):
    """(time, vocabulary), by the training code's path through the network."""
    return network(pad([network.source.encode(source)]), pad([numbers]))[0][0].log_softmax(-1)


def log_probability(network, source, tokens):
    numbers = [*network.target.encode(tokens), END]
    return log_probabilities(network, source, numbers)[range(len(numbers)), numbers].sum().item()


def test_a_beam_of_one_is_greedy(network, sources):
    for source, (found,) in zip(sources, beam_search(network, sources, width=1), strict=True):
        numbers = []
        while END not in numbers and len(numbers) < 80:
            numbers.append(int(log_probabilities(network, source, [*numbers, END])[-1].argmax()))
        assert found.tokens == network.target.decode(numbers)


def test_padding_and_batch_size_change_no_output(network, sources):
    assert len(set(map(len, sources))) > 2
    for source, together in zip(sources, beam_search(network, sources), strict=True):
        (alone,) = beam_search(network, [source])
        assert [h.tokens for h in alone] == [h.tokens for h in together]
        assert [h.score for h in alone] == pytest.approx([h.score for h in together], abs=1e-4)


def test_scores_are_the_models_own_under_wus_penalty(network, sources):
    (beam,) = beam_search(network, sources[:1], exponent=0.6)
    assert len({h.tokens for h in beam}) == 10
    assert [h.score for h in beam] == sorted((h.score for h in beam), reverse=True)
    for tokens, total, score in beam:
        assert total == pytest.approx(log_probability(network, sources[0], tokens), abs=1e-4)
        assert score == pytest.approx(total / ((5 + len(tokens) + 1) / 6) ** 0.6, abs=1e-4)


def test_a_beam_wide_enough_for_everything_finds_the_best_texts(tiny):
    network = new_network(tiny, [(("x",), ("a", "b"))]).eval()
    texts = [text for n in (1, 2, 3) for text in itertools.product("ab", repeat=n)]
    expected = sorted(texts, key=lambda text: -log_probability(network, ["x"], text))
    (beam,) = beam_search(network, [["x"]], width=50, exponent=0, max_tokens=3)
    assert [h.tokens for h in beam] == expected


def test_banned_tokens_are_kept_out_of_their_own_source_only(network, sources):
    free, bound = beam_search(network, [sources[0]] * 2, banned=[[], ["slot_name"]])
    assert "slot_name" in free[0].tokens
    for hypothesis in bound:
        assert not {"slot_name", network.target.tokens[UNKNOWN]} & set(hypothesis.tokens)


def test_attention_is_a_distribution_over_the_source(network, pairs):
    source, target = pairs[0]
    weights = network.attention_map(source, target)
    assert weights.shape == (len(target), len(source))
    assert torch.allclose(weights.sum(1), torch.ones(len(target)))


def test_samples_follow_their_seed_and_the_networks_probabilities(network, sources):
    drawn = sample(network, sources[0], 1000, seed=1, banned=["pub"])
    assert drawn == sample(network, sources[0], 1000, seed=1, banned=["pub"])
    assert drawn != sample(network, sources[0], 1000, seed=2, banned=["pub"])
    assert not any("pub" in tokens for tokens in drawn)
    start = network.target.encode(["slot_name", "is", "a"])
    expected = log_probabilities(network, sources[0], start)[[0, 1, 2], start].sum().exp().item()
    share = sum(tokens[:3] == ("slot_name", "is", "a") for tokens in drawn) / len(drawn)
    assert share == pytest.approx(expected, abs=0.04)


def test_a_wanted_token_is_rewarded_once(network, sources):
    def best(**wanted):
        return beam_search(network, sources[:1], width=30, exponent=0, **wanted)[0][0]

    plain = best()
    rewarded = best(wanted=[[{plain.tokens[0]}, {plain.tokens[-1], plain.tokens[-2]}]])
    assert rewarded.tokens == plain.tokens
    assert rewarded.log_probability == pytest.approx(plain.log_probability + 6, abs=1e-3)
