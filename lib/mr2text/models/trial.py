"""Trying a new model on its development set, and choosing its decoding settings there."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from mr2text.data import Example, InputError, Item, group_by_mr
from mr2text.evaluation import Scores, score_items
from mr2text.seams.result import Result
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.generator import Generator

_MOST_ITEMS, _TRIED_UNTUNED = 250, 60
_FEWEST_TO_CHOOSE = 50  # with fewer, a difference is chance
_WAYS = (
    Decoding(length_exponent=0.8, samples=0, consensus=False),  # the likeliest
    Decoding(length_exponent=1.4, samples=0),  # the most typical of longer beams
    Decoding(length_exponent=0.8, samples=24, length_share=0.7),  # the beam most like the samples
)

Tried = TypeVar("Tried", bound=Generator)


class Trial(NamedTuple):
    results: list[Result]
    scores: Scores

    @property
    def plain_share(self) -> float:
        slots = sum(len(result.mr.slots) for result in self.results)
        return sum(len(result.plain) for result in self.results) / max(1, slots)

    @property
    def merit(self) -> float:
        """BLEU, less what it would hide: slot errors, and slots that needed a plain sentence."""
        return self.scores.bleu - (self.scores.slot_error_rate or 0) - self.plain_share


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


def untuned(model: Tried, items: Sequence[Item]) -> tuple[Tried, Trial | None]:
    """The model as it is, tried on a few of the items."""
    return model, trial(model, items[:: -(-len(items) // _TRIED_UNTUNED)]) if items else None


def tuned(model: Tried, items: Sequence[Item]) -> tuple[Tried, Trial | None]:
    """The model with whichever way of choosing a text does best on the items."""
    ways = _WAYS if len(items) >= _FEWEST_TO_CHOOSE else _WAYS[:1]
    longest = model.decoding.max_tokens
    models = [replace(model, decoding=replace(way, max_tokens=longest)) for way in ways]
    if not items:
        return models[0], None
    return max(((each, trial(each, items)) for each in models), key=lambda pair: pair[1].merit)
