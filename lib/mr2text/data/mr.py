"""The meaning representation (MR): a dialogue act and its slots."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .errors import InputError
from .nesting import with_leaves

DEFAULT_ACT = "inform"
MAX_PHRASE_LENGTH = 300  # of a name, and of a value that a domain is to place in a sentence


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
    subjects: tuple[str, ...] = ()  # if it is triples: the subject of each slot
    acts: tuple["MR", ...] = ()  # if it has several acts: each, with its share of the slots
    record: str = ""  # if it is nested: its JSON. The slots are its leaves, named by their paths

    def single(self) -> "MR":
        """The MR itself, for a domain or a model. They know one act, and no triples."""
        if self.record:
            raise InputError(
                "the MR is a nested record, and this model takes flat slots; "
                "only `check` and pretrained models take nested records"
            )
        if self.subjects:
            raise InputError(
                "the MR is triples, and this model takes slots; "
                "`check` and pretrained models take both"
            )
        if self.acts:
            raise InputError(
                f"the MR has the acts {self.act[:40]!r} and {self.acts[1].act[:40]!r}, and this "
                "model takes one act at a time; give each as an MR of its own"
            )
        for name, value in self.slots:
            if len(value) > MAX_PHRASE_LENGTH:
                raise InputError(
                    f"the value of {name!r} has {len(value)} characters; "
                    f"the limit is {MAX_PHRASE_LENGTH}, but for `check` and pretrained models"
                )
        return self

    def values(self, name: str) -> list[str]:
        """Every value of the slot `name`, in order."""
        return [slot.value for slot in self.slots if slot.name == name]

    def with_slots(self, slots: Iterable[Slot]) -> "MR":
        """The same act with other slots."""
        return MR(tuple(slots), self.act)

    def only(self, places: Iterable[int]) -> "MR":
        """The slots at these places, each with its subject or its act."""
        kept = sorted(set(places))
        if self.record:
            leaves = tuple(self.slots[place] for place in kept)
            return MR(leaves, record=with_leaves(self.record, set(kept)))
        acts, start = [], 0
        for act in self.acts:
            own = [place - start for place in kept if 0 <= place - start < len(act.slots)]
            acts += [act.only(own)] * bool(own)
            start += len(act.slots)
        if len(acts) == 1:
            return acts[0]
        subjects = tuple(self.subjects[place] for place in kept if self.subjects)
        slots = tuple(self.slots[place] for place in kept)
        return MR(slots, acts[0].act if acts else self.act, subjects, tuple(acts))

    def unordered(self) -> "MR":
        """The same for any order of the slots. Only a repeated slot's values keep theirs."""
        if self.subjects or self.acts or self.record:
            return self
        return self.with_slots(sorted(self.slots, key=lambda slot: name_key(slot.name)))

    def __str__(self) -> str:
        if self.record:
            return self.record
        if self.subjects:
            triples = [[each, *slot] for each, slot in zip(self.subjects, self.slots, strict=True)]
            return json.dumps({"triples": triples}, ensure_ascii=False)
        if self.acts:
            return " & ".join(f"{mr.act}({', '.join(map(str, mr.slots))})" for mr in self.acts)
        slots = ", ".join(map(str, self.slots))
        return slots if slots and self.act == DEFAULT_ACT else f"{self.act}({slots})"

    def __repr__(self) -> str:
        return f"MR({str(self)!r})"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What is left of a name without case and spacing: `Customer_Rating` is `customer rating`."""
    return re.sub(r"[\s_-]+", "", name).casefold()
