"""An MR as the authors' code feeds it: each slot's name, then its value word by word."""

from collections.abc import Sequence
from functools import cache

from .placeholders import placeholder_slot

END_OF_MR = "<end of MR>"  # closes each such source, and so marks a network that reads them


@cache
def words_of(token: str) -> tuple[str, ...]:
    """`priceRange=less than £20` is four words, and a placeholder follows its slot's name."""
    if slot := placeholder_slot(token):
        return slot, token
    name, _, value = token.partition("=")
    return name, *value.split()


def as_words(source: Sequence[str]) -> tuple[str, ...]:
    return *(word for token in source for word in words_of(token)), END_OF_MR
