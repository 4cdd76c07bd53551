"""From people's ratings to wins and ties."""

import math
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from mr2text.data import InputError

Rating = Mapping[str, float]
"""One person's marks for the systems that they saw side by side. Higher is better."""


class Judgement(NamedTuple):
    winner: str
    loser: str
    tie: bool  # then the order of the two means nothing


def pairwise_judgements(ratings: Iterable[Rating]) -> list[Judgement]:
    """Every pair within each rating. Only the order is kept, since each person has their own scale.

    A choice between two is `{"a": 1, "b": 0}`. Ranks count from the best, so negate them.
    """
    judgements = []
    for number, rating in enumerate(ratings, 1):
        if not isinstance(rating, Mapping):
            raise InputError(
                f"rating {number} is a {type(rating).__name__}; "
                'give a mark for each system, as in {"a": 90, "b": 70}'
            )
        marks = {system: _mark(number, system, mark) for system, mark in rating.items()}
        best_first = sorted(marks, key=lambda system: (-marks[system], system))
        judgements += [
            Judgement(a, b, marks[a] == marks[b]) for a, b in combinations(best_first, 2)
        ]
    return judgements


def _mark(number: int, system: str, mark: float) -> float:
    if not isinstance(system, str):
        raise InputError(f"rating {number}: a system's name must be a string, not {system!r}")
    try:
        if math.isfinite(mark):
            return float(mark)
    except TypeError:
        pass
    raise InputError(f"rating {number}: the mark of {system!r} is {mark!r}, not a finite number")
