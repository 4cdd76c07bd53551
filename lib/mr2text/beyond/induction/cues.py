"""The words that name a slot whatever its value, and the grades that stand near them."""

import re
from collections.abc import Iterator

from mr2text.data import Slot
from mr2text.data.mr import name_key
from mr2text.english.grammar import FUNCTION_WORDS
from mr2text.english.words import STOPS, Phrase
from mr2text.slug2slug.aligner.negation import is_negator
from mr2text.slug2slug.aligner.scales import MAX_DISTANCE, gap_size

from .draft import Draft, SlotDraft
from .evidence import Evidence, Rows, rows_by_feature, share

_SURE = 0.8  # how far a word must take a slot's chance towards certainty
_LIKELY = 0.4  # enough for a form of the slot's own name
_COMMON = 0.03  # of the slot's rows


def find_cues(draft: Draft, evidence: Evidence, taken: set[Phrase]) -> dict[str, str]:
    """The slot of each word such as "price" or "rated"."""
    cues = {}
    for word, rows in rows_by_feature(evidence.words).items():
        if word.isalpha() and word not in FUNCTION_WORDS and not is_negator(word):
            merits = {name: _merit(word, rows, name, draft, evidence) for name in draft.slots}
            if (word,) not in taken and any(merits.values()):
                cues[word] = max(merits, key=merits.__getitem__)
    return cues


def graded_rows(evidence: Evidence, cues: dict[str, str]) -> dict[tuple[str, str], Rows]:
    """For each slot and word, the rows in which that slot's cue is the word's nearest."""
    return rows_by_feature(_grades_in(words, cues) for words in evidence.words)


def is_in_name(word: str, name: str) -> bool:
    """ "Priced" is in `priceRange`."""
    stem = re.sub(r"(ings?|ed|es|e|s)$", "", word)
    return len(word) > 3 and len(stem) > 2 and stem in name_key(name)


def _merit(word: str, rows: Rows, name: str, draft: Draft, evidence: Evidence) -> float:
    slot, present = draft.slots[name], evidence.slots[name]
    if slot.settings["kind"] == "boolean" or slot.settings.get("subject"):
        return 0
    chance = share(present, evidence.everything)
    everywhere = chance >= 0.95  # then no word can tell that it is there
    gain = 0 if everywhere else (share(present, rows) - chance) / (1 - chance)
    if is_in_name(word, name):
        return 1 + gain if gain >= _LIKELY or everywhere else 0
    common = share(rows, present) >= _COMMON
    return gain if gain >= _SURE and common and _is_even(rows, name, slot, evidence) else 0


def _is_even(rows: Rows, name: str, slot: SlotDraft, evidence: Evidence) -> bool:
    """Whether most values get their share of these rows."""
    usual = share(rows, evidence.slots[name])
    values = [evidence.values[Slot(name, value)] for value in (*slot.parts[:8], *slot.special)]
    return sum(share(rows, each) >= usual / 4 for each in values) > 0.7 * len(values)


def _grades_in(words: list[str], cues: dict[str, str]) -> Iterator[tuple[str, str]]:
    places = [(place, cues[word]) for place, word in enumerate(words) if word in cues]
    for place, word in enumerate(words) if places else ():
        if not word.isalnum() or word in FUNCTION_WORDS or word in cues or is_negator(word):
            continue
        near = []
        for other, slot in places:
            between = words[min(place, other) + 1 : max(place, other)]
            if len(between) <= MAX_DISTANCE and not any(stop in between for stop in STOPS):
                distance = gap_size(between)
                near.append((distance, -other, slot))  # as in the aligner, a tie goes to the later
        if near and min(near)[0] <= MAX_DISTANCE:
            yield min(near)[2], word
