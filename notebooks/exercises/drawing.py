"""Seeded inputs for the checks."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Draw:
    """Random choices for one input. `size` is the most items that a list may have.

    All rests on `random()`, the one method whose numbers Python keeps from version to version.
    """

    def __init__(self, seed: str, size: int) -> None:
        self._random, self.size = Random(seed).random, size

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def whole(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def decimal(self, low: float, high: float, places: int = 1) -> float:
        return round(low + self._random() * (high - low), places) + 0.0  # never -0.0

    def pick(self, items: Sequence[T]) -> T:
        return items[self.whole(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def length(self, least: int = 1) -> int:
        return self.whole(least, max(least, self.size))

    def some(self, items: Iterable[T], least: int = 1) -> list[T]:
        """Different items, in any order."""
        return self.shuffled(items)[: self.length(least)]

    def many(self, make: Callable[[], T], least: int = 1) -> list[T]:
        return [make() for _ in range(self.length(least))]

    def picks(self, items: Sequence[T], least: int = 1) -> list[T]:
        """Items that may repeat."""
        return self.many(lambda: self.pick(items), least)

    def text(self, words: Sequence[str], least: int = 1) -> str:
        return " ".join(self.picks(words, least))

    def table(self, shape: Sequence[int], low: float, high: float) -> object:
        """Nested lists of decimals."""
        if not shape:
            return self.decimal(low, high)
        return [self.table(shape[1:], low, high) for _ in range(shape[0])]
