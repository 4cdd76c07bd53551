"""Trying a new model on its development set, and choosing its decoding settings there."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ..data import Example, InputError, Item, group_by_mr
from ..evaluation import Scores, score_items
from .generator import Generator
from .result import Result

_MOST_ITEMS = 200
_FEWEST_TO_CHOOSE = 50  # with fewer, a difference is chance
_EXPONENTS = (0.6, 1.0, 1.4)

Tried = TypeVar("Tried", bound=Generator)


class Trial(NamedTuple):
    results: list[Result]
    scores: Scores

    @property
    def merit(self) -> float:
        """BLEU, less what it would hide: slot errors, and slots that needed a plain sentence."""
        slots = sum(len(result.mr.slots) for result in self.results)
        plain = sum(len(result.plain) for result in self.results) / max(1, slots)
        return self.scores.bleu - (self.scores.slot_error_rate or 0) - plain


def trial_items(model: Generator, dev: Sequence[Example]) -> list[Item]:
    """Development items that the model can read, spread over the whole set."""
    items = []
    everything = group_by_mr(Example(example.mr, example.text) for example in dev)
    for item in everything[:: max(1, -(-len(everything) // _MOST_ITEMS))]:
        with suppress(InputError):
            items.append(item._replace(mr=model.check(item.mr)))
    return items


def trial(model: Generator, items: Sequence[Item]) -> Trial:
    results = list(model.generate_all([item.mr for item in items]))
    texts = [result.text for result in results]
    return Trial(results, score_items(items, texts, model.domain, meteor=False))


def tuned(model: Tried, items: Sequence[Item]) -> tuple[Tried, Trial]:
    """The model with its best length exponent, and then with consensus if that is better still."""

    def tried(model: Tried, **settings: float) -> tuple[Tried, Trial]:
        changed = replace(model, decoding=replace(model.decoding, **settings))  # type: ignore[arg-type]
        return changed, trial(changed, items)

    if len(items) < _FEWEST_TO_CHOOSE:
        return tried(model)
    best = max((tried(model, length_exponent=e) for e in _EXPONENTS), key=lambda t: t[1].merit)
    return max(best, tried(best[0], consensus=True), key=lambda each: each[1].merit)
