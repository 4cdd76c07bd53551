"""Choosing by consensus: the candidate with the least Bayes risk, here the best expected BLEU."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from statistics import fmean

Tokens = tuple[str, ...]
_ORDERS = (1, 2, 3, 4)


class Consensus:
    """What a crowd of sampled texts agrees on. The samples stand in for human references."""

    def __init__(self, samples: Sequence[Tokens]) -> None:
        seen = Counter(ngram for tokens in samples for ngram in _ngrams(tokens))
        self._chance = {ngram: count / len(samples) for ngram, count in seen.items()}
        self._length = fmean(map(len, samples))

    def score(self, tokens: Tokens) -> float:
        """BLEU, with each n-gram's match replaced by its chance of matching."""
        matches = dict.fromkeys(_ORDERS, 0.01)  # no order may be zero
        for ngram in _ngrams(tokens):
            matches[len(ngram[0])] += self._chance.get(ngram, 0)
        precision = fmean(math.log(matches[n] / max(1, len(tokens) - n + 1)) for n in _ORDERS)
        return math.exp(precision + min(0, 1 - self._length / len(tokens)))


def oddities(proposals: Collection[Tokens]) -> set[Tokens]:
    """The proposals with three words in a row that no other has. A sample's slips look like this."""
    trigrams = {
        tokens: set(zip(tokens, tokens[1:], tokens[2:], strict=False)) for tokens in proposals
    }
    spread = Counter(chain.from_iterable(trigrams.values()))
    return {tokens for tokens, own in trigrams.items() if any(spread[each] == 1 for each in own)}


def _ngrams(tokens: Tokens) -> Iterator[tuple[Tokens, int]]:
    """Each n-gram with its turn: a second "it is" matches only a text that has two."""
    turns: dict[Tokens, int] = {}
    for n in _ORDERS:
        for start in range(len(tokens) - n + 1):
            ngram = tokens[start : start + n]
            turns[ngram] = turn = turns.get(ngram, 0) + 1
            yield ngram, turn
