"""How a table spells its values, where its texts spell them otherwise."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from mr2text.data import MR, Example, Slot
from mr2text.english.finding import copies_of

_FLAGS = {"y": "yes", "n": "no", "1": "yes", "0": "no", "t": "yes", "f": "no"}
_FLAG_PAIRS = [{"y", "n"}, {"1", "0"}, {"t", "f"}]


@dataclass(frozen=True)
class Habits:
    flags: list[str] = field(default_factory=list)  # their Y and N, or 1 and 0, mean yes and no
    lowered: list[str] = field(default_factory=list)  # their "Cottage" is a cottage in a text

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Habits":
        uses: dict[str, list[tuple[str, str]]] = {}
        for example in examples:
            for name, value in example.mr.slots:
                uses.setdefault(name, []).append((value, example.text))
        flags = [name for name, own in uses.items() if _are_flags(own)]
        return cls(flags, [name for name, own in uses.items() if _are_lowered(own)])

    def respelt(self, mr: MR) -> MR:
        slots = tuple(Slot(name, self._value(name, value)) for name, value in mr.slots)
        return replace(mr, slots=slots, acts=tuple(map(self.respelt, mr.acts)))

    def _value(self, name: str, value: str) -> str:
        if name in self.flags:
            return _FLAGS.get(value.lower(), value)
        return _lowered(value) if name in self.lowered else value


def _are_flags(uses: list[tuple[str, str]]) -> bool:
    paired = {value.lower() for value, _ in uses} in _FLAG_PAIRS
    return paired and fmean(bool(copies_of(value, text)) for value, text in uses) < 0.25


def _are_lowered(uses: list[tuple[str, str]]) -> bool:
    parts = ((part, text) for value, text in uses for part in value.split(", "))
    capitalised = [(part, text) for part, text in parts if _lowered(part) != part]
    return bool(capitalised) and fmean(_lowered(part) in text for part, text in capitalised) > 0.5


def _lowered(value: str) -> str:
    """An acronym keeps its capitals."""
    return re.sub(r"\b[A-Z][a-z]+\b", lambda word: word[0].lower(), value)
