"""Utterance/MR splitting (§4.2): each sentence of a reference becomes an example of its own."""

from mr2text.data import Example, Slot
from mr2text.english.words import split_words
from mr2text.seams.alignment import Alignment

from ..domain.schema import Domain

POSITION = "<position>"  # the brackets keep it apart from a domain's own slots
_PRONOUNS = {"it", "its", "they", "their", "they're"}


def split_utterance(domain: Domain, alignment: Alignment) -> list[Example]:
    """An example for each sentence that states a slot. A single sentence gives none."""
    if len(alignment.sentences) < 2:
        return []
    examples = []
    for number, (start, end) in enumerate(alignment.sentences):
        sentence = alignment.text[start:end]
        has_pronoun = not _PRONOUNS.isdisjoint(split_words(sentence).keys)
        slots = [
            slot
            for slot, mentions in alignment.support.items()
            if any(mention.sentence == number for mention in mentions)
            or (has_pronoun and domain.slots[slot.name].subject)
        ]
        if slots:
            position = Slot(POSITION, "inner" if number else "outer")
            examples.append(Example(alignment.mr.with_slots([*slots, position]), sentence))
    return examples
