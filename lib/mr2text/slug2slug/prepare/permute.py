"""Slot permutation (§4.2)."""

import random
from collections.abc import Sequence

from .pairs import Pair


def permute_slots(pairs: Sequence[Pair], count: int) -> list[Pair]:
    """The pairs, and `count` copies of each with its MR's tokens in a random order."""
    rng = random.Random(0)  # the same data for every run, whatever its seed
    shuffled = [
        (tuple(rng.sample(source, len(source))), target)
        for source, target in pairs
        for _ in range(count)
    ]
    return [*pairs, *shuffled]
