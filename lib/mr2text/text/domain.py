"""A domain: its slots, their kinds, and the phrases that express their values."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ..data.errors import InputError, unknown
from ..data.mr import MR, Slot, name_key
from ..data.notation import MRLike, parse_mr
from .words import Phrase, phrase_of

Kind = Literal["verbatim", "categorical", "scalar", "boolean", "list"]

YES, NO = "yes", "no"
_BOOLEAN_SPELLINGS = {"true": YES, "false": NO}


@dataclass(frozen=True)
class ValueWording:
    """The ways to say one value."""

    phrases: tuple[Phrase, ...] = ()  # state it by themselves
    grades: tuple[Phrase, ...] = ()  # state it beside one of the slot's cues: "high" + "price"
    related: tuple[Phrase, ...] = ()  # only imply it: "pasta"
    written: str = ""  # its spelling inside a sentence, where that differs from the MR's


@dataclass(frozen=True)
class SlotType:
    """What a domain knows about one slot. docs/domains.md explains each field."""

    name: str
    kind: Kind
    values: Mapping[str, ValueWording] = field(default_factory=dict)
    known: tuple[str, ...] = ()
    subject: bool = False
    repeats: bool = False
    features: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    cues: tuple[Phrase, ...] = ()
    same: tuple[tuple[str, ...], ...] = ()
    companions: frozenset[str] = frozenset()
    after: tuple[Phrase, ...] = ()

    @property
    def copied(self) -> bool:
        """Whether values go into the text as they are, so that any value will do."""
        return self.kind in ("verbatim", "list")

    def parts(self, value: str) -> list[str]:
        """The things that a text must mention: a list's items, or else the value itself."""
        if self.kind != "list":
            return [value]
        return [item.strip() for item in value.split(",") if item.strip()]

    def agree(self, value: str, other: str) -> bool:
        """Whether two values mean the same, as "cheap" and "less than £20" do."""
        return (
            value == other
            or (self.copied and phrase_of(value) == phrase_of(other))
            or any(value in level and other in level for level in self.same)
        )

    def spell(self, value: str) -> str:
        """The domain's spelling of a value that a user typed."""
        if not any(map(str.isalnum, value)):
            raise InputError(f"the slot {self.name!r} needs a value with a letter or a digit")
        if value in self.values:
            return value
        key = name_key(value)
        if self.kind == "boolean":
            key = _BOOLEAN_SPELLINGS.get(key, key)
        if key in self._spellings:
            return self._spellings[key]
        if self.copied:
            return value
        raise unknown(f"{self.name} value", value, self.values)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each value by its loose spelling, unless another has the same one, as "A" and "A-" do."""
        sharing = Counter(map(name_key, self.values))
        return {name_key(value): value for value in self.values if sharing[name_key(value)] == 1}


@dataclass(frozen=True, eq=False)
class Domain:
    """The slots of one kind of MR, in the order in which a model reads them."""

    slots: Mapping[str, SlotType] = field(repr=False)
    acts: tuple[str, ...]
    ignored: tuple[Phrase, ...] = field(repr=False)
    vague: tuple[Phrase, ...] = field(repr=False)
    fillers: frozenset[str] = field(repr=False)
    heads: frozenset[str] = field(repr=False)
    misleading: tuple[Phrase, ...] = field(repr=False)
    source: str = field(repr=False)  # the file's text, which a model folder keeps

    def check(self, written: MRLike) -> MR:
        """The MR in the domain's spelling. Whatever it does not know is an InputError."""
        mr = parse_mr(written)
        if mr.act not in self.acts:
            raise unknown("act", mr.act, self.acts)
        if not mr.slots and len(self.acts) == 1:
            raise InputError("the MR has no slots")
        slots = []
        for name, value in mr.slots:
            if (slot_type := self._by_key.get(name_key(name))) is None:
                raise unknown("slot", name, self.slots)
            slots.append(Slot(slot_type.name, slot_type.spell(value)))
        for name, count in Counter(slot.name for slot in slots).items():
            if count > 1 and not self.slots[name].repeats:
                raise InputError(f"the slot {name!r} is given {count} times, and takes one value")
        return mr.with_slots(slots)

    def ordered(self, mr: MR) -> MR:
        """The MR with its slots in the domain's order, and any others last."""
        order = {name: place for place, name in enumerate(self.slots)}
        return mr.with_slots(sorted(mr.slots, key=lambda slot: order.get(slot.name, len(order))))

    @cached_property
    def _by_key(self) -> dict[str, SlotType]:
        return {name_key(name): slot_type for name, slot_type in self.slots.items()}
