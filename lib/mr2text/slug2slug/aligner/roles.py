"""Names that have changed places: "Mill Bridge is a pub near Blue Kettle"."""

import re
from collections.abc import Sequence

from mr2text.english.words import phrase_of
from mr2text.seams.alignment import Mention

from ..domain.schema import Domain, SlotType

_REACH = 40  # characters before a name that can hold the phrase which it follows
_IS_A = re.compile(r",? (is|are) an? ", re.IGNORECASE)
_APPOSED = re.compile(r", an? ")


def swapped_slots(domain: Domain, text: str, mentions: Sequence[Mention]) -> list[str]:
    """The subject and a landmark, if the text describes the landmark and is only near the subject.

    Nearness goes both ways, so "Mill Bridge is near Blue Kettle, a pub" is right.
    """
    names = [mention for mention in mentions if mention.rule == "copy"]
    subjects = [name for name in names if domain.slots[name.slot].subject]
    for slot in (slot for slot in domain.slots.values() if slot.after and subjects):
        if not all(_follows(text, subject, slot) for subject in subjects):
            continue
        marks = [name for name in names if name.slot == slot.name]
        if any(_follows(text, mark, slot) or mark.value == subjects[0].value for mark in marks):
            continue
        if any(_is_described(domain, text, mark, subjects[0], mentions) for mark in marks):
            return [subjects[0].slot, slot.name]
    return []


def _before(text: str, name: Mention) -> tuple[str, ...]:
    words = phrase_of(text[max(0, name.start - _REACH) : name.start])
    return words[:-1] if words[-1:] == ("the",) else words


def _follows(text: str, name: Mention, slot: SlotType) -> bool:
    """ "By" alone shows nothing: food is served by a pub."""
    before = _before(text, name)
    by_a_verb = before[-1:] == ("by",) and "".join(before[-2:-1]).endswith("ed")
    return not by_a_verb and any(before[-len(phrase) :] == phrase for phrase in slot.after)


def _is_described(
    domain: Domain, text: str, mark: Mention, subject: Mention, mentions: Sequence[Mention]
) -> bool:
    if domain.slots[subject.slot].companions.intersection(_before(text, mark)[-1:]):
        return True  # "a pub called Mill Bridge"
    if _IS_A.match(text, mark.end) or _APPOSED.match(text, mark.end):
        return True
    others = (each for each in mentions if each.slot not in (mark.slot, subject.slot))
    return mark.start < subject.start and (
        bool(_IS_A.match(text, subject.end))  # "Mill Bridge, near Blue Kettle, is a pub"
        or any(mark.start - 2 <= each.end <= subject.start for each in others)
    )
