"""Whether a difference in BLEU would survive another sample of MRs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..data import Item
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
) -> Gain:
    """BLEU's gain over a baseline, by the paired bootstrap: both are scored on the same redraws."""
    ours, theirs = _statistics(items, outputs), _statistics(items, baseline)
    chance = np.full(len(items), 1 / len(items))
    draws = np.random.default_rng(seed).multinomial(len(items), chance, resamples)
    gains = [bleu_of((draw @ ours).tolist()) - bleu_of((draw @ theirs).tolist()) for draw in draws]
    low, high = np.percentile(gains, [2.5, 97.5]).tolist()
    return Gain(bleu_of(ours.sum(0).tolist()) - bleu_of(theirs.sum(0).tolist()), low, high)


def _statistics(items: Sequence[Item], outputs: Sequence[str]) -> NDArray[np.int64]:
    return np.array(
        [
            bleu_statistics(mteval_tokens(text), list(map(mteval_tokens, item.references)))
            for item, text in zip(items, outputs, strict=True)
        ]
    )
