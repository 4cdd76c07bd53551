"""The meaning representation (MR): a dialogue act and its slots."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

DEFAULT_ACT = "inform"


class Slot(NamedTuple):
    name: str
    value: str  # empty when the act only names the slot, as in ?request(area)

    def __str__(self) -> str:
        name = re.sub(r'[\[\]\\(){}=,;:"]', r"\\\g<0>", self.name)
        value = re.sub(r"[\[\]\\]", r"\\\g<0>", self.value)
        return f"{name}[{value}]"


@dataclass(frozen=True)
class MR:
    """An act and an ordered sequence of slots, which may repeat. `str` reads back as the same."""

    slots: tuple[Slot, ...]
    act: str = DEFAULT_ACT

    def values(self, name: str) -> list[str]:
        """Every value of the slot `name`, in order."""
        return [slot.value for slot in self.slots if slot.name == name]

    def with_slots(self, slots: Iterable[Slot]) -> "MR":
        """The same act with other slots."""
        return MR(tuple(slots), self.act)

    def unordered(self) -> "MR":
        """The same for any order of the slots. Only a repeated slot's values keep theirs."""
        return self.with_slots(sorted(self.slots, key=lambda slot: name_key(slot.name)))

    def __str__(self) -> str:
        slots = ", ".join(map(str, self.slots))
        return slots if slots and self.act == DEFAULT_ACT else f"{self.act}({slots})"

    def __repr__(self) -> str:
        return f"MR({str(self)!r})"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What is left of a name without case and spacing: `Customer_Rating` is `customer rating`."""
    return re.sub(r"[\s_-]+", "", name).casefold()
