"""The third step, for dialogue: the words that perform an act, and that mark a special value."""

from collections import Counter
from functools import reduce
from itertools import islice
from operator import or_

from mr2text.data import Slot
from mr2text.english.finding import places_of
from mr2text.english.grammar import FUNCTION_WORDS
from mr2text.english.words import Phrase, phrase_of

from .cover import cover
from .draft import Draft, SlotDraft, add_phrase
from .evidence import Evidence, numbers_in, phrases_in, rows_by_feature, share

# The shares of an act's rows at which its question mark, and one of its cues, are required.
_ALWAYS, _USUALLY = 0.9, 0.6
_MOST_CUES = 12


def learn_markers(draft: Draft, evidence: Evidence) -> None:
    """Phrases such as "do not care", and on which side of the slot's name they stand."""
    phrases = _without_slot_words(draft, evidence.phrases()) if draft.markers else {}
    for value, settings in draft.markers.items():
        rows = reduce(or_, (evidence.values[Slot(name, value)] for name in draft.slots))
        others = evidence.everything & ~rows
        errors = {phrase: (found & others).bit_count() for phrase, found in phrases.items()}
        for phrase in cover(rows, 0, phrases, errors.__getitem__):
            sides = Counter(
                _side(phrase, draft.slots[name], evidence.words[number])
                for number in numbers_in(phrases[phrase] & rows)
                for name, given in evidence.examples[number].mr.slots
                if given == value
            )
            for side, count in sides.items():
                if side and count >= sides.total() / 4:
                    add_phrase(settings, side, phrase)


def learn_acts(draft: Draft, evidence: Evidence) -> None:
    """Left alone, a model words a rare act as the commonest one. So the others must show a cue."""
    if len(evidence.acts) < 2:
        return
    found = ((phrase for _, phrase in phrases_in(words, True)) for words in evidence.words)
    phrases = _without_slot_words(draft, rows_by_feature(found))
    commonest = max(evidence.acts, key=lambda act: evidence.acts[act].bit_count())
    for act, rows in evidence.acts.items():
        texts = [evidence.examples[number].text for number in numbers_in(rows)]
        questions = sum(text.endswith("?") for text in texts)
        draft.acts[act]["question"] = questions >= max(5, _ALWAYS * len(texts))
        if act == commonest:
            continue
        others = evidence.everything & ~rows
        errors = {phrase: (each & others).bit_count() for phrase, each in phrases.items()}
        cues = list(islice(cover(rows, 0, phrases, errors.__getitem__), _MOST_CUES))
        if share(reduce(or_, (phrases[cue] for cue in cues), 0), rows) >= _USUALLY:
            draft.acts[act]["cues"] = [" ".join(cue) for cue in cues]


def _names_of(slot: SlotDraft) -> list[Phrase]:
    worded = (text for each in slot.values.values() for texts in each.values() for text in texts)
    return [phrase_of(text) for text in (*slot.settings.get("cues", []), *worded)]


def _without_slot_words(draft: Draft, phrases: dict[Phrase, int]) -> dict[Phrase, int]:
    """One word cannot both state a slot and perform an act."""
    names = (name for slot in draft.slots.values() for name in _names_of(slot))
    taken = {word for name in names for word in name if word not in FUNCTION_WORDS}
    taken |= {
        word
        for each in draft.markers.values()
        for texts in each.values()
        for text in texts
        for word in text.split()
        if word not in FUNCTION_WORDS and word not in ("not", "no")
    }
    return {phrase: rows for phrase, rows in phrases.items() if taken.isdisjoint(phrase)}


def _side(marker: Phrase, slot: SlotDraft, words: list[str]) -> str:
    gaps = [
        (named.start - place.stop, "before")
        if named.start >= place.stop
        else (place.start - named.stop, "after")
        for place in places_of(marker, words)
        for name in _names_of(slot)
        for named in places_of(name, words)
    ]
    if not gaps:
        return ""
    gap, side = min(gaps)
    return "just_before" if (gap, side) == (0, "before") and len(marker) == 1 else side
