"""Whether a difference in BLEU would survive another sample of MRs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU

from ..data import Item
from .tokens import repair_encoding


class Gain(NamedTuple):
    gain: float
    low: float  # the ends of its 95% interval
    high: float


def bleu_gain(
    items: Sequence[Item],
    outputs: Sequence[str],
    baseline: Sequence[str],
    *,
    resamples: int = 2000,
    seed: int = 1,
) -> Gain:
    """BLEU's gain over a baseline, by the paired bootstrap: both are scored on the same redraws."""
    ours, theirs = _statistics(items, outputs), _statistics(items, baseline)
    chance = np.full(len(items), 1 / len(items))
    draws = np.random.default_rng(seed).multinomial(len(items), chance, resamples)
    low, high = np.percentile(_bleu(draws @ ours) - _bleu(draws @ theirs), [2.5, 97.5])
    return Gain(float(_bleu(ours.sum(0)) - _bleu(theirs.sum(0))), float(low), float(high))


def _statistics(items: Sequence[Item], outputs: Sequence[str]) -> NDArray[np.float64]:
    """For each item: four orders' matches, their totals, its length and its reference's."""
    scorer, rows = BLEU(lowercase=True, effective_order=True), []
    for item, text in zip(items, outputs, strict=True):
        references = list(map(repair_encoding, item.references))
        found = scorer.sentence_score(repair_encoding(text), references)
        rows.append([*found.counts, *found.totals, found.sys_len, found.ref_len])
    return np.array(rows, dtype=float)


def _bleu(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    precision = (sums[..., :4] / np.maximum(1, sums[..., 4:8])).prod(-1) ** 0.25
    return precision * np.exp(np.minimum(0, 1 - sums[..., 9] / np.maximum(1, sums[..., 8])))
