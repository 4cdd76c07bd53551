"""BLEU, NIST, ROUGE-L and CIDEr, as the E2E challenge's official scorer computes them.

Each takes one token list for every output, and for every output a list of references' tokens.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from statistics import fmean

from sacrebleu.metrics.bleu import BLEU

from .tokens import Ngram, ngrams

Outputs = Sequence[list[str]]
References = Sequence[Sequence[list[str]]]


def bleu(outputs: Outputs, references: References) -> float:
    # An MR's absent references must be None: an empty one would count as the closest in length.
    streams = list(zip_longest(*(map(" ".join, texts) for texts in references)))
    scorer = BLEU(tokenize="none", force=True)
    return scorer.corpus_score(list(map(" ".join, outputs)), streams).score / 100


def nist(outputs: Outputs, references: References) -> float:
    """Like BLEU, but an n-gram is worth more the harder its last word is to foresee."""
    words = sum(len(tokens) for texts in references for tokens in texts)
    shorter: Counter[Ngram] = Counter({(): words})
    total = 0.0
    for order in range(1, 6):
        counted = [[ngrams(tokens, order) for tokens in texts] for texts in references]
        counts = Counter(chain.from_iterable(c.elements() for texts in counted for c in texts))
        information, written = 0.0, 0
        for tokens, texts in zip(outputs, counted, strict=True):
            for ngram, count in ngrams(tokens, order).items():
                written += count
                if matched := min(count, max([text.get(ngram, 0) for text in texts])):
                    information += matched * math.log2(shorter[ngram[:-1]] / counts[ngram])
        total += information / max(1, written)
        shorter = counts
    expected = words / fmean(map(len, references))
    ratio = min(1, sum(map(len, outputs)) / expected) if expected else 0
    return total * 0.5 ** (math.log(ratio) / math.log(1.5)) ** 2 if ratio else 0.0


def rouge_l(outputs: Outputs, references: References) -> float:
    """The F-score of the longest common subsequence, with the best precision and best recall."""
    scores, beta_squared = [], 1.2**2
    for tokens, texts in zip(outputs, references, strict=True):
        common = [longest_common_subsequence(tokens, text) for text in texts]
        precision = max(common) / max(1, len(tokens))
        recall = max(n / max(1, len(text)) for n, text in zip(common, texts, strict=True))
        blend = recall + beta_squared * precision
        scores.append((1 + beta_squared) * precision * recall / blend if blend else 0.0)
    return fmean(scores)


def longest_common_subsequence(one: Sequence[str], other: Sequence[str]) -> int:
    """Its length. A row of the usual table is held in the bits of one number (Hyyrö 2004)."""
    places: dict[str, int] = {}
    for place, token in enumerate(one):
        places[token] = places.get(token, 0) | 1 << place
    row = everything = (1 << len(one)) - 1
    for token in other:
        matches = row & places.get(token, 0)
        row = ((row + matches) | (row - matches)) & everything
    return len(one) - row.bit_count()


def cider(outputs: Outputs, references: References) -> float:
    """CIDEr-D: the cosine of TF-IDF n-gram vectors, less a penalty for unlike lengths."""
    total, log_items = 0.0, math.log(len(outputs))
    for order in range(1, 5):
        counted = [[ngrams(tokens, order) for tokens in texts] for texts in references]
        spread = Counter(chain.from_iterable(set().union(*texts) for texts in counted))
        rarity = {ngram: (log_items - math.log(items)) ** 2 for ngram, items in spread.items()}
        for tokens, texts, text_counts in zip(outputs, references, counted, strict=True):
            own = ngrams(tokens, order)
            own_norm = sum(n * n * rarity.get(ngram, log_items**2) for ngram, n in own.items())
            for text, counts in zip(texts, text_counts, strict=True):
                shared = own.keys() & counts.keys()
                if overlap := sum([min(own[g], counts[g]) * counts[g] * rarity[g] for g in shared]):
                    norm = sum([n * n * rarity[ngram] for ngram, n in counts.items()])
                    alike = math.exp(-((len(tokens) - len(text)) ** 2) / 72)
                    total += overlap / math.sqrt(own_norm * norm) * alike / len(texts)
    return 10 * total / (4 * len(outputs))
