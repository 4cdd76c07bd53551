"""The guard's list of rules, and those about values."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from mr2text.english.finding import occurring
from mr2text.seams.alignment import Alignment
from mr2text.slug2slug.domain.schema import Domain

from .dialogue import spliced_comparison, unlabelled_values, unpaired_values, unperformed_act
from .grammar import broken_sentences, headless_phrases, loose_ends, run_ons, stutters
from .licence import unsupported_words
from .reading import Reading

Rule = Callable[[Reading], Iterator[str]]


def objections(domain: Domain, alignment: Alignment) -> list[str]:
    """Why the text is not a faithful one, over and above the aligner's errors."""
    if domain.guard:
        return domain.guard(domain, alignment)
    return broken_rules(domain, alignment, WRITTEN_RULES)


def broken_rules(domain: Domain, alignment: Alignment, rules: Sequence[Rule]) -> list[str]:
    reading = Reading(domain, alignment)
    return [objection for rule in rules for objection in rule(reading)]


def _inexact_values(reading: Reading) -> Iterator[str]:
    """ "Cheap" for "less than £20" loses a fact, the reverse invents one, and both is a repeat."""
    domain, alignment = reading.domain, reading.alignment
    for (name, value), mentions in alignment.support.items():
        slot = domain.slots[name]
        for mention in mentions:
            copied = slot.copies(mention.value if slot.open else value)
            rules = ("copy",) if copied else ("phrase", "grade", "topic", "special")
            if (
                mention.rule not in rules
                or mention.negated
                or mention.value not in slot.parts(value)
            ):
                yield f"{name} is only paraphrased"
        expected = len(slot.parts(value)) * alignment.mr.slots.count((name, value))
        if len(mentions) > expected and not slot.free and not slot.restated:
            yield f"{name} is said twice"


def _misplaced_values(reading: Reading, excused: Sequence[str] = ()) -> Iterator[str]:
    """A landmark must follow "near"; no other name may, and the subject takes no article."""
    slots, words = reading.domain.slots, reading.words
    for span in reading.alignment.spans:
        before = tuple(words.keys[: reading.places(span).start])
        last, own = "".join(before[-1:]), slots[span.slot]
        if last in excused:
            continue
        if own.subject and last in (("a", "an") if own.article else ("a", "an", "the")):
            yield f"{span.slot} has an article"
        elif own.article and last in ("while", "whereas"):
            yield f"{span.slot} has no article"
        for slot in (slot for slot in slots.values() if slot.after and span.rule == "copy"):
            if any(before[-len(phrase) :] == phrase for phrase in slot.after) != (slot is own):
                yield f"{span.slot} is in the wrong place"


def _misleading_phrases(reading: Reading) -> Iterator[str]:
    names = (span for span in reading.copies if not reading.domain.slots[span.slot].cues)
    for phrase in occurring(reading.domain.misleading, reading.without(names)):
        yield f"says {' '.join(phrase)!r}"


def _idle_sentences(reading: Reading) -> Iterator[str]:
    """Padding: consensus favours texts as long as the samples, which ramble when an MR is short."""
    alignment, cue = reading.alignment, [reading.words.spans[i][0] for i in reading.act_cue]
    first_mentions = {(span.slot, span.value): span for span in reversed(alignment.spans)}
    informative = {span.sentence for span in first_mentions.values()}
    for number, (start, end) in enumerate(alignment.sentences):
        asks = alignment.text[end - 1] == "?" and "?" in reading.act.companions
        if asks or any(start <= place < end for place in cue):
            informative.add(number)
    if (
        reading.domain.fillers
        and alignment.mr.slots
        and len(informative) < len(alignment.sentences)
    ):
        yield "a sentence says nothing new"


def _touching_numbers(reading: Reading) -> Iterator[str]:
    """In "the Lumo 15 32 inch set", nobody can tell where the name ends."""
    for one, other in pairwise(reading.copies):
        if re.fullmatch(r"\d \d", reading.alignment.text[one.end - 1 : other.start + 1]):
            yield "two numbers run together"


_WORDS = _inexact_values, unsupported_words
_PHRASES = _misleading_phrases, headless_phrases, run_ons
_SENTENCES = loose_ends, broken_sentences, _idle_sentences, _touching_numbers
_DIALOGUE = unperformed_act, unpaired_values, spliced_comparison
WRITTEN_RULES = *_WORDS, _misplaced_values, *_PHRASES, *_SENTENCES, *_DIALOGUE, unlabelled_values
# A corpus may well say "the Lumo 40", and induced cues are too few to demand one for each value.
_misplaced_but_for_the = partial(_misplaced_values, excused=["the"])
INDUCED_RULES = *_WORDS, _misplaced_but_for_the, *_PHRASES, stutters, *_SENTENCES, *_DIALOGUE
