"""Tying a value to the words that name its slot: "4 GB" is memory only beside "memory"."""

from collections.abc import Iterable, Sequence

from mr2text.english.words import STOPS

from .gazetteer import CLAIMED, Match, within
from .scales import CLAUSE_BREAKS

FAR = 4  # words between a value and a cue that is not its own
_BARRIERS = {CLAIMED, "or", *STOPS, *CLAUSE_BREAKS} - {"with"}


def cues_of(slot: str, matches: Iterable[Match]) -> list[Match]:
    return [m for m in matches if any(s.role == "cue" and s.slot == slot for s in m.senses)]


def distance(keys: list[str], start: int, end: int, others: Sequence[Match]) -> int:
    """From words `start` to `end` to the nearest of `others` in the same phrase; at most FAR."""
    gaps = (
        keys[min(end, other.end) : max(start, other.start)]
        for other in within(FAR, start, end, others)
        if other.end <= start or other.start >= end
    )
    return min([FAR, *(len(gap) for gap in gaps if _BARRIERS.isdisjoint(gap))])
