"""Where a text repeats an MR's values letter for letter."""

from typing import NamedTuple

from mr2text.beyond.checking.facts import Fact, facts_of, without_aside
from mr2text.data.mr import MR
from mr2text.english.finding import copies_of, masked
from mr2text.english.words import Span

SUBJECT = ""  # stands for the slot of a triple's subject


class Copy(NamedTuple):
    slot: str
    value: str  # or one item of a list
    start: int
    end: int


def copies_in(mr: MR, text: str) -> list[Copy]:
    """The copies that surely belong to a slot. If two slots hold 2, the next word must tell."""
    facts, found = facts_of(mr), occurrences(mr, text)
    wanted = [(fact, value) for fact in facts for value in _forms(fact)]
    copies = []
    for fact, value in dict.fromkeys(wanted):
        spans = found[value]
        rivals = {other.property for other, same in wanted if same == value}
        if len(rivals) > 1 or (len(value) < 3 and len(spans) > 1):
            spans = [span for span in spans if is_labelled(text, span, fact)]
        copies += [Copy(fact.slot.name, value, *span) for span in spans]
    subjects = found.keys() - {value for _, value in wanted}
    return copies + [
        Copy(SUBJECT, name, *span) for name in sorted(subjects) for span in found[name]
    ]


def occurrences(mr: MR, text: str) -> dict[str, list[Span]]:
    """Longer values are looked for first, and no word serves two. "Two" is a copy of 2."""
    facts, found = facts_of(mr), {}
    values = {value for fact in facts for value in _forms(fact)}
    values |= {without_aside(fact.subject) for fact in facts if mr.subjects}
    for value in sorted(values, key=lambda value: (-len(value), value)):
        found[value] = copies_of(value, text)
        text = masked(text, found[value])
    return found


def parts_of(value: str) -> list[str]:
    """The items of a list. A yes or a no has none that could be copied."""
    unsaid = value.lower() in ("yes", "no", "true", "false", "none", "dontcare", "?", "")
    return [] if unsaid else [part for part in value.split(", ") if part]


def is_labelled(text: str, span: Span, fact: Fact) -> bool:
    """Whether the next word begins as the property does: "two-bed", for bedrooms."""
    starts = tuple(sign + word[:3] for word in fact.property.split() for sign in " -")
    return text.startswith(starts, span[1])


def _forms(fact: Fact) -> list[str]:
    stated = fact.polarity() is None and not fact.is_topic() and fact.value.strip()
    return [fact.value, *parts_of(fact.value)] if stated else []
