"""The rule for verbatim and list slots: find the MR's own values in the text."""

from collections.abc import Iterator

from mr2text.data.mr import MR
from mr2text.english.words import Phrase, Words, phrase_of

from ..domain.schema import Domain, SlotType
from .gazetteer import CLAIMED, Match, Sense, gazetteer_of
from .labels import FAR, cues_of, distance


def claim_copies(domain: Domain, mr: MR, text: str, words: Words) -> tuple[list[Match], list[str]]:
    """The copies of the MR's values, and the text's words with those blanked out.

    Names go first, so "Raja Indian Cuisine" is gone before anything looks for a cuisine.
    """
    wanted = [
        (domain.slots[slot.name], part)
        for slot in mr.slots
        if slot.name in domain.slots
        for part in domain.slots[slot.name].copies(slot.value)
    ]
    wanted.sort(key=lambda pair: (-len(phrase_of(pair[1])), not pair[0].labelled))
    keys, copies = list(words.keys), []

    def claim(slot: SlotType, value: str, start: int, end: int) -> None:
        copies.append(Match(start, end, (Sense("copy", slot.name, value),)))
        keys[start:end] = [CLAIMED] * (end - start)

    def in_own_case(value: str, start: int, end: int) -> bool:
        written = text[words.spans[start][0] : words.spans[end - 1][1]].removeprefix("the ")
        return written.replace("’", "'") in value.replace("’", "'")

    def occurrences(slot: SlotType, value: str) -> list[tuple[int, bool, bool, int, int, int]]:
        """Best first: by its cue, in no longer phrase, in its own letter case, with its article."""
        places = [p for p in _occurrences(keys, slot, value) if not _inside_name(domain, keys, *p)]
        labelled = slot.labelled and places
        cues = cues_of(slot.name, gazetteer_of(domain).scan(keys)) if labelled else []
        return sorted(
            (
                distance(keys, start, end, cues) if slot.labelled else 0,
                _inside_phrase(domain, keys, start, end),
                not in_own_case(value, start, end),
                start - end,
                start,
                end,
            )
            for start, end in places
        )

    # Each value takes one occurrence before any takes a second: two may be spelt alike.
    for slot, value in wanted:
        for from_cue, *_, start, end in occurrences(slot, value)[:1]:
            # An eco rating of "a" is not stated by just any "a".
            if from_cue < FAR or value.lower() not in domain.fillers:
                claim(slot, value, start, end)
    for slot, value in wanted:
        for from_cue, in_phrase, other_case, _, start, end in occurrences(slot, value):
            ambiguous = in_phrase or _states_other_slot(domain, mr, slot, keys, start)
            ambiguous |= from_cue > 0 and slot.needs_cue(value)
            ordinary_word = other_case and not slot.nouns
            if not ambiguous and not ordinary_word and CLAIMED not in keys[start:end]:
                claim(slot, value, start, end)
    return copies, keys


def _occurrences(keys: list[str], slot: SlotType, value: str) -> Iterator[tuple[int, int]]:
    """Where the value stands. Writers often drop the "The" of a name."""
    phrase: Phrase = phrase_of(value)
    article = len(phrase) > 1 and phrase[0] == "the" and slot.kind == "verbatim"
    core = list(phrase[article:])
    forms = [core, [*core[:-1], slot.plurals.get(core[-1], core[-1])]] if core else []
    for start, key in enumerate(keys) if core and core[0] in keys else ():
        end = start + len(core)
        # A+ is not the beginning of A++.
        if key == core[0] and keys[start:end] in forms and keys[end : end + 1] != ["+"]:
            has_article = article and start > 0 and keys[start - 1] == "the"
            yield start - has_article, end


def _holders(domain: Domain, keys: list[str], start: int, end: int) -> Iterator[Match]:
    """The domain's phrases that hold these words and more."""
    for first in range(max(0, start - 3), start + 1):
        match = gazetteer_of(domain).longest_at(keys, first)
        if match and match.end >= end and match.end - match.start > end - start:
            yield match


def _inside_phrase(domain: Domain, keys: list[str], start: int, end: int) -> bool:
    return any(_holders(domain, keys, start, end))


def _inside_name(domain: Domain, keys: list[str], start: int, end: int) -> bool:
    """Whether the words are only part of another known name, which the MR lacks."""
    return any(
        sense.slot and sense.value in domain.slots[sense.slot].known
        and phrase_of(sense.value) != ("the", *keys[start:end])
        for match in _holders(domain, keys, start, end)
        for sense in match.senses
    )  # fmt: skip


def _states_other_slot(domain: Domain, mr: MR, slot: SlotType, keys: list[str], start: int) -> bool:
    match = gazetteer_of(domain).longest_at(keys, start)
    senses = match.senses if match else ()
    return any(sense.slot != slot.name and sense.value in mr.values(sense.slot) for sense in senses)
