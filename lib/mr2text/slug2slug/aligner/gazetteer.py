"""The gazetteer of §3.3: every phrase of a domain, and a longest-match search for them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from mr2text.english.words import Phrase, phrase_of

from ..domain.schema import YES, Domain

Role = Literal[
    "copy", "phrase", "related", "grade", "cue", "topic", "ignored",
    "special", "before", "just_before", "after",
]  # fmt: skip
MARKER_ROLES: tuple[Role, ...] = ("after", "before", "just_before")  # in the order of trial

CLAIMED = ""  # stands for a word that is spoken for, and so cannot be read as anything else


class Sense(NamedTuple):
    """One thing that a phrase can mean."""

    role: Role
    slot: str = ""
    value: str = ""


class Match(NamedTuple):
    """Words `start` to `end`, exclusive, and what they can mean."""

    start: int
    end: int
    senses: tuple[Sense, ...]

    @property
    def role(self) -> Role:
        return self.senses[0].role


def within(reach: int, start: int, end: int, matches: Sequence[Match]) -> Sequence[Match]:
    """Those at most `reach` words away, of matches that are in order and do not overlap."""
    first = bisect_left(matches, start - reach, key=lambda match: match.end)
    return matches[first : bisect_right(matches, end + reach, key=lambda match: match.start)]


class Gazetteer:
    def __init__(self, domain: Domain) -> None:
        senses: dict[Phrase, list[Sense]] = {}
        for phrase, sense in _entries(domain):
            senses.setdefault(phrase, []).append(sense)
        self._senses = {phrase: tuple(found) for phrase, found in senses.items()}
        self._beginnings = {phrase[:n] for phrase in senses for n in range(1, len(phrase) + 1)}

    def __len__(self) -> int:
        return len(self._senses)

    def longest_at(self, keys: list[str], start: int) -> Match | None:
        """The longest phrase that begins at the word `start`."""
        longest = None
        for end in range(start + 1, len(keys) + 1):
            phrase = tuple(keys[start:end])
            if phrase not in self._beginnings:
                break
            if phrase in self._senses:
                longest = Match(start, end, self._senses[phrase])
        return longest

    def scan(self, keys: list[str]) -> Iterator[Match]:
        """The longest phrases, left to right, without overlap."""
        end = 0
        for start, key in enumerate(keys):
            if (
                start >= end
                and (key,) in self._beginnings
                and (match := self.longest_at(keys, start))
            ):
                yield match
                end = match.end


@lru_cache(maxsize=8)
def gazetteer_of(domain: Domain) -> Gazetteer:
    return Gazetteer(domain)


def _entries(domain: Domain) -> Iterator[tuple[Phrase, Sense]]:
    for name, slot in domain.slots.items():
        # "yes" and "high" mean nothing alone; any other value states itself.
        for value in (*slot.known, *slot.values):
            graded = any(phrase_of(value) in wording.grades for wording in slot.values.values())
            bare = slot.kind != "boolean" and not slot.labelled and value not in slot.special
            if bare and not graded and phrase_of(value):
                yield phrase_of(value), Sense("phrase", name, value)
        for value, wording in slot.values.items():
            yield from ((phrase, Sense("phrase", name, value)) for phrase in wording.phrases)
            yield from ((phrase, Sense("related", name, value)) for phrase in wording.related)
            yield from ((phrase, Sense("grade", name, value)) for phrase in wording.grades)
        cue = Sense("topic", name, YES) if slot.kind == "boolean" else Sense("cue", name)
        yield from ((phrase, cue) for phrase in slot.cues)
    for value, markers in domain.markers.items():
        for role in MARKER_ROLES:
            yield from ((phrase, Sense(role, "", value)) for phrase in getattr(markers, role))
    yield from ((phrase, Sense("ignored")) for phrase in domain.ignored)
