"""A domain: its slots, their kinds, and the phrases that express their values."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from mr2text.data.errors import InputError, unknown
from mr2text.data.mr import MR, Slot, name_key
from mr2text.data.notation import MRLike, parse_mr
from mr2text.english.words import Phrase, phrase_of
from mr2text.seams.alignment import Alignment


@dataclass(frozen=True)
class Act:
    """What a domain knows about one act. docs/domains.md explains each field."""

    cues: tuple[Phrase, ...] = ()
    companions: frozenset[str] = frozenset()
    needs: tuple[str, ...] = ()
    asks: bool = False
    repeats: bool = False
    question: bool = False
    one_sentence: bool = False
    rare: bool = False
    sentences: tuple[str, ...] = ()
    ending: str = ""

    def cue_in(self, keys: list[str]) -> range:
        """The places of the words of the first cue, and of the longest that starts there."""
        cues = list(filter(set(keys).issuperset, self.cues))
        for start in range(len(keys)) if cues else ():
            found = [len(cue) for cue in cues if tuple(keys[start : start + len(cue)]) == cue]
            if found:
                return range(start, start + max(found))
        return range(0)


Kind = Literal["verbatim", "categorical", "scalar", "boolean", "list"]

YES, NO = "yes", "no"
DONTCARE, NONE, ASKED = "dontcare", "none", ""  # the special values
SPELLINGS = {"true": YES, "false": NO, "dontcare": DONTCARE, "don'tcare": DONTCARE, "?": ASKED}
BOOLEANS = {YES: YES, "true": YES, "y": YES, "1": YES, NO: NO, "false": NO, "n": NO, "0": NO}


def list_items(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]


@dataclass(frozen=True)
class ValueWording:
    """The ways to say one value."""

    phrases: tuple[Phrase, ...] = ()  # state it by themselves
    grades: tuple[Phrase, ...] = ()  # state it beside one of the slot's cues: "high" + "price"
    related: tuple[Phrase, ...] = ()  # only imply it: "pasta"
    written: str = ""  # its spelling inside a sentence, where that differs from the MR's
    says: str = ""  # for the domain file's sentences: "has no USB ports"


@dataclass(frozen=True)
class Markers:
    """The phrases that give a special value to the slots that a text names beside them."""

    before: tuple[Phrase, ...]  # "no information"
    just_before: tuple[Phrase, ...]  # "any"
    after: tuple[Phrase, ...]  # "does not matter"
    companions: frozenset[str]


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
    article: bool = False
    free: bool = False
    labelled: bool = False
    plurals: Mapping[str, str] = field(default_factory=dict)
    label: str = ""
    says: str = ""
    special: frozenset[str] = frozenset()  # the special values that it can take
    open: bool = False
    separated: bool = False
    restated: bool = False
    silent: bool = False
    unchecked: tuple[str, ...] = ()
    case: str = ""

    @property
    def copied(self) -> bool:
        """Whether values go into the text as they are, so that any value will do."""
        return self.kind in ("verbatim", "list")

    @property
    def is_list(self) -> bool:
        return self.kind == "list" or self.separated

    @property
    def holds_names(self) -> bool:
        """Whether its values are names, which come back exactly as typed, or common words."""
        return not self.nouns and not self.cues and not self.case

    def parts(self, value: str) -> list[str]:
        """The things that a text must mention: a list's items, or else the value itself."""
        if not self.is_list or value in self.special:
            return [value]
        return list_items(value)

    def copies(self, value: str) -> list[str]:
        """The parts of a value that get a placeholder."""
        if value in self.special or self.silent or not (self.copied or self.open):
            return []
        return [part for part in self.parts(value) if self.copied or part not in self.values]

    def states_itself(self, value: str) -> bool:
        """Whether the value is listed as a phrase for itself, as "cheap" is and "medium" is not."""
        return value in self.values and phrase_of(value) in self.values[value].phrases

    def needs_cue(self, value: str) -> bool:
        return self.labelled and not self.states_itself(value)

    def agree(self, value: str, other: str) -> bool:
        """Whether two values mean the same, as "cheap" and "less than £20" do."""
        return (
            value == other
            or (self.copied and phrase_of(value) == phrase_of(other))
            or any(value in level and other in level for level in self.same)
        )

    def spell(self, value: str) -> str:
        """The domain's spelling of a value that a user typed."""
        key = name_key(value)
        if SPELLINGS.get(key, key) in self.special:
            return SPELLINGS.get(key, key)
        if self.separated and len(parts := self.parts(value)) > 1:
            return ", ".join(map(self.spell, parts))
        if not any(map(str.isalnum, value)) and not self.silent and value not in self.values:
            raise InputError(f"the slot {self.name!r} needs a value with a letter or a digit")
        if value in self.values:
            return value
        if self.kind == "boolean":
            key = BOOLEANS.get(key, key)
        if key in self._spellings:
            return self._spellings[key]
        if self.copied or self.open:
            return value
        raise unknown(f"{self.name} value", value, filter(None, self.values))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each value by its loose spelling, unless another has the same one, as "A" and "A-" do."""
        sharing = Counter(map(name_key, self.values))
        return {name_key(value): value for value in self.values if sharing[name_key(value)] == 1}


@dataclass(frozen=True, eq=False)
class Domain:
    """The slots of one kind of MR, in the order in which a model reads them."""

    slots: Mapping[str, SlotType] = field(repr=False)
    acts: Mapping[str, Act] = field(repr=False)
    markers: Mapping[str, Markers] = field(repr=False)
    spellings: Mapping[str, str] = field(repr=False)
    ignored: tuple[Phrase, ...] = field(repr=False)
    vague: tuple[Phrase, ...] = field(repr=False)
    fillers: frozenset[str] = field(repr=False)
    heads: frozenset[str] = field(repr=False)
    misleading: tuple[Phrase, ...] = field(repr=False)
    source: str = field(repr=False)  # the file's text, which a model folder keeps
    induced: bool = field(default=False, repr=False, kw_only=True)
    trusted: bool = field(default=False, repr=False, kw_only=True)
    # Loading puts these in, if the usual aligner and guard cannot read the domain's texts.
    aligner: Callable[[Any, MR, str], Alignment] | None = field(
        default=None, repr=False, kw_only=True
    )
    guard: Callable[[Any, Alignment], list[str]] | None = field(
        default=None, repr=False, kw_only=True
    )

    def check(self, written: MRLike) -> MR:
        """The MR in the domain's spelling. Whatever it does not know is an InputError."""
        mr = self.spelt(written)
        for name, count in Counter(slot.name for slot in mr.slots).items():
            if count > 1 and not (self.slots[name].repeats or self.acts[mr.act].repeats):
                raise InputError(f"the slot {name!r} is given {count} times, and takes one value")
        return mr

    def spelt(self, written: MRLike) -> MR:
        """The same, but any slot may repeat: the cleaned E2E data lists all that a text says."""
        mr = parse_mr(written, self.slot_names).single()
        if (act := self.acts.get(mr.act)) is None:
            raise unknown("act", mr.act, self.acts)
        if not mr.slots and len(self.acts) == 1:
            raise InputError("the MR has no slots")
        slots = []
        for name, value in mr.slots:
            if (slot_type := self._by_key.get(name_key(name))) is None:
                raise unknown("slot", name, self.slots)
            slots.append(Slot(slot_type.name, slot_type.spell(value)))
            if slots[-1].value == ASKED and not act.asks:
                raise InputError(f"the slot {slot_type.name!r} needs a value in {mr.act}")
        for name, count in Counter(slot.name for slot in slots).items():
            slot_type = self.slots[name]
            if count == 1 or slot_type.repeats or act.repeats or not slot_type.is_list:
                continue
            whole = Slot(name, ", ".join(value for each, value in slots if each == name))
            place = [slot.name for slot in slots].index(name)  # a JSON list is one value here
            slots[place:] = [whole, *(slot for slot in slots[place:] if slot.name != name)]
        for name, count in Counter(act.needs).items():
            if sum(slot.name == name for slot in slots) < count:
                times = f" {count} times" if count > 1 else ""
                raise InputError(f"the act {mr.act} needs the slot {name!r}{times}")
        return mr.with_slots(slots)

    def ordered(self, mr: MR) -> MR:
        """The MR with its slots in the domain's order, and any others last."""
        return mr.with_slots(slot for group in self.by_subject(mr) for slot in group)

    def by_subject(self, mr: MR) -> list[list[Slot]]:
        """The slots of each thing that the MR describes. A comparison has several.

        A slot with a value for each goes in turn; any other belongs to the subject before it.
        """
        subjects = [name for name, _ in mr.slots if name == self._subject]
        groups: list[list[Slot]] = [[] for _ in subjects] or [[]]
        seen: Counter[str] = Counter()
        for slot in mr.slots:
            in_turn = len(subjects) > 1 and len(mr.values(slot.name)) == len(subjects)
            groups[seen[slot.name] if in_turn else max(0, seen[self._subject] - 1)].append(slot)
            seen[slot.name] += 1
        last = len(self.slots)
        return [sorted(group, key=lambda s: self._order.get(s.name, last)) for group in groups]

    @property
    def slot_names(self) -> list[str]:
        """Every name that a user's table may give a slot."""
        return list(self.slots)

    def is_free(self, name: str) -> bool:
        return name in self.slots and self.slots[name].free

    @cached_property
    def _subject(self) -> str:
        return next((name for name, slot in self.slots.items() if slot.subject), "")

    @cached_property
    def _order(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.slots)}

    @cached_property
    def _by_key(self) -> dict[str, SlotType]:
        return {name_key(name): slot_type for name, slot_type in self.slots.items()}
