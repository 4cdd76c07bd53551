"""Placeholders without the features of §4.1, to measure what the features are worth."""

from collections.abc import Sequence
from functools import cache

from ..prepare.pairs import Pair
from .placeholders import placeholder_slot


def with_plain_placeholders(pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs with `slot_food` for `slot_vow_cuisine_food` and all its kin."""
    return [(tuple(map(_plain, source)), tuple(map(_plain, target))) for source, target in pairs]


@cache
def _plain(token: str) -> str:
    slot = placeholder_slot(token)
    return f"slot_{slot}" if slot else token
