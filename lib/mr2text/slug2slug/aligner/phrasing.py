"""How a domain's phrases relate to statements: each is a whole one, or only a fragment."""

from collections.abc import Callable
from typing import NamedTuple

from .gazetteer import Match
from .negation import in_one_scope


class Phrasing(NamedTuple):
    statements: Callable[[list[Match], list[str]], list[Match]]  # of a text's matches and words
    apart: Callable[[Match, Match], bool]  # whether two neighbours can be denied separately


def _joined(matches: list[Match], keys: list[str]) -> list[Match]:
    """ "Friendly" + "children" is one statement, not two."""
    joined: list[Match] = []
    for match in matches:
        if joined and match.role != "copy" and in_one_scope(keys[joined[-1].end : match.start]):
            earlier = {sense[1:] for sense in joined[-1].senses if sense.role != "copy"}
            if shared := tuple(sense for sense in match.senses if sense[1:] in earlier):
                joined[-1] = Match(joined[-1].start, match.end, shared)
                continue
        joined.append(match)
    return joined


def _of_two_slots(one: Match, other: Match) -> bool:
    """In "dogs are not allowed", both words may be phrases for one slot."""
    return one.senses[0].slot != other.senses[0].slot


WHOLE_PHRASES = Phrasing(lambda matches, keys: matches, lambda one, other: True)
FRAGMENTS = Phrasing(_joined, _of_two_slots)
