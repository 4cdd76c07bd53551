"""BLEU, NIST, ROUGE-L and CIDEr, as the E2E challenge's official scorer computes them.

Each takes one token list for every output, and for every output a list of references' tokens.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from statistics import fmean

from sacrebleu.metrics.bleu import BLEU

from .tokens import Ngram, ngrams

Outputs = Sequence[list[str]]
References = Sequence[Sequence[list[str]]]


def matches(tokens: list[str], references: Sequence[list[str]], order: int) -> dict[Ngram, int]:
    """Each n-gram of an output, counted no more often than some one reference has it."""
    own = Counter(ngrams(tokens, order))
    found = [list(filter(own.__contains__, ngrams(text, order))) for text in references]
    return {
        ngram: 1 if own[ngram] == 1 else min(own[ngram], max(each.count(ngram) for each in found))
        for ngram in dict.fromkeys(chain.from_iterable(found))
    }


def bleu_statistics(tokens: list[str], references: Sequence[list[str]]) -> list[int]:
    """Four orders' matches, their totals, the output's length, and the closest reference's."""
    orders = range(1, 5)
    matched = [sum(matches(tokens, references, order).values()) for order in orders]
    written = [max(0, len(tokens) - order + 1) for order in orders]
    closest = min(map(len, references), key=lambda length: (abs(length - len(tokens)), length))
    return [*matched, *written, len(tokens), closest]


def bleu_of(sums: Sequence[int]) -> float:
    """BLEU from the sums of `bleu_statistics` over a corpus."""
    return BLEU.compute_bleu(list(sums[:4]), list(sums[4:8]), sums[8], sums[9], "exp").score / 100


def bleu(outputs: Outputs, references: References) -> float:
    rows = map(bleu_statistics, outputs, references)
    return bleu_of([sum(column) for column in zip(*rows, strict=True)])


def nist(outputs: Outputs, references: References) -> float:
    """Like BLEU, but an n-gram is worth more the harder its last word is to foresee."""
    rows = nist_statistics(outputs, references)
    return nist_of([sum(column) for column in zip(*rows, strict=True)])


def nist_statistics(outputs: Outputs, references: References) -> list[list[float]]:
    """Each item's information and n-grams, by order; its references' words and number; and 1."""
    every_reference = list(chain.from_iterable(references))
    shorter: Counter[Ngram] = Counter({(): sum(map(len, every_reference))})
    rows: list[list[float]] = [[] for _ in outputs]
    for order in range(1, 6):
        counts = Counter(chain.from_iterable(ngrams(text, order) for text in every_reference))
        for row, tokens, texts in zip(rows, outputs, references, strict=True):
            found = matches(tokens, texts, order).items()
            row.append(sum(n * math.log2(shorter[gram[:-1]] / counts[gram]) for gram, n in found))
        shorter = counts
    for row, tokens, texts in zip(rows, outputs, references, strict=True):
        row += [max(0, len(tokens) - order) for order in range(5)]
        row += [sum(map(len, texts)), len(texts), 1]
    return rows


def nist_of(sums: Sequence[float]) -> float:
    """NIST from the sums of `nist_statistics` over a corpus."""
    information, written, (words, references, items) = sums[:5], sums[5:10], sums[10:]
    total = sum(bits / max(1, count) for bits, count in zip(information, written, strict=True))
    ratio = min(1, written[0] / (words * items / references)) if words else 0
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
        counted = [[Counter(ngrams(tokens, order)) for tokens in texts] for texts in references]
        spread = Counter(chain.from_iterable(set().union(*texts) for texts in counted))
        rarity = {ngram: (log_items - math.log(items)) ** 2 for ngram, items in spread.items()}
        for tokens, texts, text_counts in zip(outputs, references, counted, strict=True):
            own = Counter(ngrams(tokens, order))
            own_norm = sum(n * n * rarity.get(ngram, log_items**2) for ngram, n in own.items())
            for text, counts in zip(texts, text_counts, strict=True):
                shared = filter(counts.__contains__, own)
                if overlap := sum([min(own[g], counts[g]) * counts[g] * rarity[g] for g in shared]):
                    norm = sum([n * n * rarity[ngram] for ngram, n in counts.items()])
                    alike = math.exp(-((len(tokens) - len(text)) ** 2) / 72)
                    total += overlap / math.sqrt(own_norm * norm) * alike / len(texts)
    return 10 * total / (4 * len(outputs))
