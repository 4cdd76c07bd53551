"""The first step: which slots and acts there are, and what kind each slot is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from mr2text.data import MR, Example, InputError
from mr2text.data.mr import DEFAULT_ACT, name_key
from mr2text.english.finding import holds
from mr2text.english.grammar import FUNCTION_WORDS, is_plural
from mr2text.english.words import Phrase, phrase_of, spaced, split_words
from mr2text.slug2slug.domain.schema import (
    ASKED,
    BOOLEANS,
    DONTCARE,
    NO,
    NONE,
    SPELLINGS,
    YES,
    list_items,
)

from .draft import Draft, Settings, SlotDraft

_COPIED = 0.9  # the share of its values that texts repeat word for word, in a verbatim slot
_ALWAYS_COPIED = 0.98
_MOSTLY_COPIED = 0.6  # enough, if the values are too many to list
_A_HANDFUL, _FEW_VALUES = 5, 12
_LEARNABLE = 20  # rows, for a value that could as well be copied
_MAX_LISTED = 60
MAX_SLOT_NAMES = 200


class Use(NamedTuple):
    """One value of a slot, and the text that should state it."""

    value: str
    text: str
    words: list[str]

    @property
    def copied(self) -> bool:
        phrase = phrase_of(self.value)
        core = phrase[1:] if len(phrase) > 1 and phrase[0] == "the" else phrase
        return bool(core) and (holds(self.words, [core]) or bool(self.plural_unit))

    @property
    def plural_unit(self) -> str:
        """ "Watt", if the value is "44 watt" and the text says "44 watts"."""
        *number, unit = phrase_of(self.value) or ("",)
        is_measure = self.value[:1].isdigit() and number and self.value.endswith(f" {unit}")
        return unit if is_measure and holds(self.words, [(*number, f"{unit}s")]) else ""


def take_inventory(mrs: Iterable[MR], examples: Sequence[Example]) -> Draft:
    """Every slot, act and value of `mrs`, with kinds chosen by how the examples word them."""
    draft, distinct = Draft(), Counter(mrs)
    names = _usual_spellings(Counter(name for mr in distinct for name, _ in mr.slots))
    if not 0 < len(set(names.values())) <= MAX_SLOT_NAMES:
        raise InputError(f"the MRs have {len(names)} slots; a domain needs 1 to {MAX_SLOT_NAMES}")
    values: dict[str, Counter[str]] = defaultdict(Counter)
    places: dict[str, list[float]] = defaultdict(list)
    for mr, rows in distinct.items():
        act = draft.acts.setdefault(mr.act, {})
        for place, (name, value) in enumerate(mr.slots):
            values[names[name]][value] += rows
            places[names[name]].append(place / len(mr.slots))
            act["asks"] = act.get("asks") or _meaning(value) == ASKED
        act["repeats"] = act.get("repeats") or len({names[n] for n, _ in mr.slots}) < len(mr.slots)
    if any(not mr.slots for mr in distinct):
        draft.acts.setdefault(DEFAULT_ACT, {})

    uses: dict[str, list[Use]] = defaultdict(list)
    for example in examples:
        words = split_words(example.text).keys
        for name, value in example.mr.slots:
            uses[names[name]].append(Use(value, example.text, words))
    # Outside dialogue, "none" is a value like any other.
    special = {ASKED, DONTCARE, *[NONE] * (len(draft.acts) > 1)}
    for name in sorted(values, key=lambda name: fmean(places[name])):
        ordinary = Counter({v: n for v, n in values[name].items() if _meaning(v) not in special})
        others = {value.casefold() for other in values if other != name for value in values[other]}
        shares_words = any(value.isalpha() and value.casefold() in others for value in ordinary)
        slot = _slot(ordinary, [use for use in uses[name] if use.value in ordinary], shares_words)
        slot.special = {_meaning(value) for value in values[name]} & special
        draft.slots[name] = slot
    found = {value for slot in draft.slots.values() for value in slot.special}
    draft.markers = {value: {} for value in (DONTCARE, NONE) if value in found}
    for name, slot in draft.slots.items():
        if slot.settings["kind"] == "boolean":
            slot.add(YES, "phrases", _words_of(name))
        if found:  # only a slot with a cue can take a special value
            slot.settings["cues"] = [" ".join(_words_of(name))]
    _choose_subject(draft, uses)
    return draft


def _meaning(value: str) -> str:
    return SPELLINGS.get(name_key(value), name_key(value)) if value != "-" else value


def _words_of(name: str) -> Phrase:
    """`hasUsbPort` is "usb port"."""
    words = tuple(filter(str.isalnum, phrase_of(spaced(name)))) or ("slot",)
    return words[1:] if words[0] in ("has", "is") and len(words) > 1 else words


def _usual_spellings(counts: Counter[str]) -> dict[str, str]:
    usual: dict[str, str] = {}
    return {each: usual.setdefault(name_key(each), each) for each, _ in counts.most_common()}


def _slot(values: Counter[str], uses: list[Use], shares_words: bool) -> SlotDraft:
    keys = {name_key(value) for value in values}
    in_words = not keys.issubset("01") or len(keys) == 2
    if keys and keys <= BOOLEANS.keys() and in_words:
        counts_things = keys == {"0", "1"} and any(use.copied for use in uses)
        if not counts_things:
            return SlotDraft({"kind": "boolean"}, "Yes or no.", {YES: {}, NO: {}}, [YES, NO])
    if separated := _is_a_list(values, uses):
        uses = [use._replace(value=part) for use in uses for part in list_items(use.value)]
        values = Counter(part for value in values.elements() for part in list_items(value))
    # "A+" and "A-" are two values; "Thai" and "thai" are one.
    usual: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for value, rows in values.most_common():
        counts[usual.setdefault(value.casefold(), value)] += rows
    parts = [value for value, _ in counts.most_common()]
    copied: dict[str, list[bool]] = defaultdict(list)
    for use in uses:
        copied[usual[use.value.casefold()]].append(use.copied)
    rate = fmean([each for found in copied.values() for each in found] or [1])
    comment = f"{len(parts)} values; texts repeat {rate:.0%} word for word."
    settings: Settings = {"case": _case([use for use in uses if use.copied])}
    settings["plurals"] = {noun: f"{noun}s" for noun in _counted_nouns(uses)}

    closed = len(parts) <= _MAX_LISTED and _mostly_learnable(counts)
    copy = rate >= _COPIED or (rate >= _MOSTLY_COPIED and len(parts) > _FEW_VALUES)
    # A network tells a list's items apart, and words a handful of values, better as tokens.
    # And the copy of a word that two slots have, such as "high", would not show whose it is.
    reworded = shares_words or rate < _ALWAYS_COPIED
    handful = len(parts) == 1 or (len(parts) <= _A_HANDFUL and reworded)
    if copy and not (closed and (separated or handful)):
        kind = "list" if separated else "verbatim"
        return SlotDraft({"kind": kind} | settings, comment, {}, parts)
    listed = [value for value in parts[:_MAX_LISTED] if _is_worth_listing(copied[value])]
    if rate < 0.3 and sum(counts[value] for value in listed) < counts.total() / 2:
        comment += " Too varied to learn, so the model leaves it out."
        return SlotDraft({"kind": "verbatim", "silent": True}, comment)
    if not listed:
        return SlotDraft(
            {"kind": "list" if separated else "verbatim"} | settings, comment, {}, parts
        )
    settings |= {"open": True, "separated": separated}
    return SlotDraft({"kind": "categorical"} | settings, comment, {v: {} for v in listed}, parts)


def _counted_nouns(uses: list[Use]) -> list[str]:
    """The nouns that agree with a slot's number: "44 watts", "1 HDMI port"."""
    nouns = Counter(
        word.removesuffix("s")
        for value, _, words in uses
        if value.isdigit() and value in words
        for word in words[words.index(value) + 1 :][:2]
        if is_plural(word) and word not in FUNCTION_WORDS
    )
    counts = any(use.value == "1" for use in uses)  # a year is a number too
    counted = [noun for noun, rows in nouns.items() if counts and rows > len(uses) / 4]
    return sorted({*counted, *(use.plural_unit for use in uses)} - {""})


def _is_worth_listing(copied: list[bool]) -> bool:
    """A value is common enough to be learned by itself, or is seldom copied."""
    return len(copied) >= _LEARNABLE or (len(copied) > 2 and fmean(copied) < 0.5)


def _mostly_learnable(counts: Counter[str]) -> bool:
    return sum(rows for rows in counts.values() if rows >= _LEARNABLE) >= 0.9 * counts.total() > 0


def _is_a_list(values: Counter[str], uses: list[Use]) -> bool:
    """ "Puzzle, racing" is a list if its items turn up in other places. "May 4, 2019" is none."""
    several = [
        list_items(value) for value in values if ", " in value and len(list_items(value)) > 1
    ]
    if not several:
        return False
    elsewhere = {*values, *(item for items in several for item in items[1:])}
    whole = [use.copied for use in uses if len(list_items(use.value)) > 1]
    return fmean(items[0] in elsewhere for items in several) >= 0.5 or fmean(whole or [1]) < 0.3


def _case(uses: list[Use]) -> str:
    """Whether the values are common words, and if so whether the table capitalises them."""
    worded = [use for use in uses if use.value[:1].isalpha()]
    if not worded:
        return ""
    if fmean(use.value[0].islower() for use in worded) > 0.5:
        return "sentence"
    lowered = fmean(use.value.lower() in use.text and not use.text.islower() for use in worded)
    return "lower" if lowered > 0.5 else ""


def _choose_subject(draft: Draft, uses: dict[str, list[Use]]) -> None:
    """What a text is about: a varied verbatim slot that stands first in the MRs."""
    name, first = next(iter(draft.slots.items()))
    names = [(name, first), *((n, s) for n, s in draft.slots.items() if name_key(n) == "name")]
    for name, slot in reversed(names):
        worded = any(use.value[:1].isalpha() for use in uses[name])
        if slot.settings["kind"] == "verbatim" and len(slot.parts) > 2 and worded:
            slot.settings["subject"] = True
            slot.comment = f"What a text is about. {slot.comment}"
            if not slot.special:
                slot.settings.pop("cues", None)
            draft.slots = {name: slot} | draft.slots
            return
