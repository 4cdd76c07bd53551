"""Whether a difference in BLEU would survive another sample of MRs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mr2text.data import Item

from .metrics import bleu_of, bleu_statistics
from .tokens import mteval_tokens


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
    cased: bool = False,
) -> Gain:
    """BLEU's gain over a baseline, by the paired bootstrap: both are scored on the same redraws."""
    ours, theirs = _statistics(items, outputs, cased), _statistics(items, baseline, cased)
    return paired_bootstrap(ours, theirs, bleu_of, resamples, seed)


def paired_bootstrap(
    ours: Sequence[Sequence[int]],
    theirs: Sequence[Sequence[int]],
    metric: Callable[[Sequence[int]], float],
    resamples: int = 2000,
    seed: int = 1,
) -> Gain:
    """Each system has a row of counts for each item. `metric` turns their sums into a score."""
    counts, size = np.array([ours, theirs]), len(ours)

    def gain(draw: NDArray[np.int64]) -> float:
        our_sums, their_sums = (draw @ counts).tolist()
        return metric(our_sums) - metric(their_sums)

    draws = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), resamples)
    low, high = np.percentile(list(map(gain, draws)), [2.5, 97.5]).tolist()
    return Gain(gain(np.ones(size, np.int64)), low, high)


def _statistics(items: Sequence[Item], outputs: Sequence[str], cased: bool) -> list[list[int]]:
    return [
        bleu_statistics(
            mteval_tokens(text, cased), [mteval_tokens(r, cased) for r in item.references]
        )
        for item, text in zip(items, outputs, strict=True)
    ]
