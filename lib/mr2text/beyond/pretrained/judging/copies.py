"""Where a text repeats an MR's values letter for letter."""

import re
from typing import NamedTuple

from mr2text.beyond.checking.comparison import Comparison
from mr2text.beyond.checking.facts import Fact, facts_of, without_aside
from mr2text.data.mr import MR
from mr2text.english.finding import copies_of, masked
from mr2text.english.words import Span

SUBJECT = ""  # stands for the slot of a triple's subject
# Between the items of a list. "1,000", "km/h" and "1/2" are no lists.
SEPARATOR = re.compile(r"( ?[;|•·] ?|, |(?<!\d),|,(?!\d)| [/+] |(?<=[^\W\d]{3})/(?=[^\W\d]{3}))")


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
    values |= {without_aside(fact.subject) for fact in facts if mr.subjects and fact.subject}
    for value in sorted(values, key=lambda value: (-len(value), value)):
        found[value] = copies_of(value, text)
        text = masked(text, found[value])
    return found


def copied_spans(mr: MR, text: str) -> list[Span]:
    return [span for spans in occurrences(mr, text).values() for span in spans]


def copied_places(found: Comparison) -> set[int]:
    copies = copied_spans(found.alignment.mr, found.text)
    return {place for span in copies for place in found.within(span)}


def own_places(found: Comparison, phrase: str) -> list[int]:
    """Outside the copies: "Garden Street" says nothing of a garden."""
    return sorted(found.places(phrase) - copied_places(found))


def parts_of(fact: Fact) -> list[str]:
    """The items of its value. A yes or a no has none that could be copied."""
    unsaid = fact.polarity() is not None or fact.is_topic() or fact.is_unknown()
    return [] if unsaid else items_in(fact.value)


def items_in(value: str) -> list[str]:
    """A value that is no list is its own one item."""
    items = [value] if "://" in value else SEPARATOR.split(value)[::2]
    return [item.strip() for item in items if item.strip()]


def is_labelled(text: str, span: Span, fact: Fact) -> bool:
    """Whether the next word begins as the property does: "two-bed", for bedrooms."""
    starts = tuple(sign + word[:3] for word in fact.property.split() for sign in " -")
    return text.startswith(starts, span[1])


def _forms(fact: Fact) -> list[str]:
    return [fact.value, *parts] if (parts := parts_of(fact)) else []
