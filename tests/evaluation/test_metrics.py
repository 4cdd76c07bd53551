import math
import random
from functools import cache
from itertools import zip_longest

import pytest
import sacrebleu

import mr2text
from mr2text.evaluation import metrics
from mr2text.evaluation.meteor import meteor_is_available
from mr2text.evaluation.tokens import mteval_tokens, penn_tokens
from mr2text.report import published

OFFICIAL = published("challenge")


@pytest.mark.parametrize("system", OFFICIAL.index)
def test_challenge_systems_get_their_official_scores(e2e_corpus, corpus_file, system):
    meteor = system in ("slug", "chen") and meteor_is_available()  # slow; notebook 10 has all 21
    ours = mr2text.score("e2e", corpus_file(f"e2e-challenge/outputs/{system}.tsv"), meteor=meteor)
    official = OFFICIAL.loc[system]
    assert (round(ours.bleu, 4), round(ours.nist, 4)) == (official.bleu, official.nist)
    assert ours.rouge_l == pytest.approx(official.rouge_l, abs=0.001)
    assert ours.cider == pytest.approx(official.cider, abs=0.01)
    assert ours.meteor == (pytest.approx(official.meteor, abs=1e-6) if meteor else None)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Pay £20-25, or less than £20.", "pay # 20-25 or less than # 20"),
        (
            "It's kid-friendly; it isn't big (alas).",
            "it 's kid-friendly it is n't big -lrb- alas -rrb-",
        ),
        ("Café Lume: 5/5, 3.5 stars, 1,000 seats...", "café lume 5/5 3.5 stars 1,000 seats"),
        ('A "5-star" inn - you cannot err!', "a 5-star inn you can not err"),
        ("By the quay.It is cheap,and good", "by the quay.it is cheap and good"),
    ],
)
def test_penn_tokens(text, tokens):
    assert penn_tokens(text) == tokens.split()


def test_each_metric_on_a_case_worked_by_hand():
    outputs = [list("abcde"), list("vwxy")]
    references = [[list("abcdf")], [list("vwxy"), list("vwxyzz")]]
    assert metrics.bleu(outputs, references) == pytest.approx(
        (8 / 9 * 6 / 7 * 4 / 5 * 2 / 3) ** 0.25
    )
    assert metrics.rouge_l(outputs, references) == pytest.approx((0.8 + 1) / 2)
    # Only unigrams inform here: each longer n-gram follows from its first words.
    information = (4 * math.log2(15) + 4 * math.log2(15 / 2)) / 9
    brevity = math.exp(-math.log(2) / math.log(1.5) ** 2 * math.log(9 / 10) ** 2)
    assert metrics.nist(outputs, references) == pytest.approx(information * brevity)
    assert metrics.cider(outputs, [[tokens] for tokens in outputs]) == pytest.approx(10)


@pytest.mark.parametrize("metric", [metrics.bleu, metrics.nist, metrics.rouge_l, metrics.cider])
def test_empty_outputs_score_zero(metric):
    assert metric([[], []], [[list("abcd")], [list("efgh")]]) == 0


def test_the_bit_parallel_subsequence_equals_its_definition():
    @cache
    def longest(one, other):
        if not one or not other:
            return 0
        if one[0] == other[0]:
            return 1 + longest(one[1:], other[1:])
        return max(longest(one[1:], other), longest(one, other[1:]))

    rng = random.Random(5)
    for _ in range(300):
        one, other = ("".join(rng.choices("abc", k=rng.randint(0, 12))) for _ in range(2))
        assert metrics.longest_common_subsequence(one, other) == longest(one, other)


def test_bleu_is_sacrebleus_with_uneven_numbers_of_references():
    rng = random.Random(7)
    words = ["a", "b", "c", "C.", "£2-3", "4,5", "d's", "e,", "."]

    def text():
        return " ".join(rng.choices(words, k=rng.randint(1, 12)))

    for _ in range(20):
        outputs = [text() for _ in range(10)]
        references = [[text() for _ in range(rng.randint(1, 4))] for _ in outputs]
        expected = sacrebleu.corpus_bleu(outputs, list(zip_longest(*references)), lowercase=True)
        tokens = [list(map(mteval_tokens, texts)) for texts in (outputs, *references)]
        assert metrics.bleu(tokens[0], tokens[1:]) == pytest.approx(expected.score / 100)
