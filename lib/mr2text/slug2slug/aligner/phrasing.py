"""How a domain's phrases relate to statements: each is a whole one, or only a fragment."""

from collections.abc import Callable
from typing import NamedTuple

from .gazetteer import Match


class Phrasing(NamedTuple):
    statements: Callable[[list[Match], list[str]], list[Match]]  # of a text's matches and words
    apart: Callable[[Match, Match], bool]  # whether two neighbours can be denied separately


WHOLE_PHRASES = Phrasing(lambda matches, keys: matches, lambda one, other: True)
