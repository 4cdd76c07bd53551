"""The judge that compares words: it needs no model, and no domain."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import fmean

from mr2text.data.mr import MR
from mr2text.english.grammar import FUNCTION_WORDS
from mr2text.english.terms import Term
from mr2text.english.words import Span
from mr2text.seams.alignment import Alignment
from mr2text.seams.verdict import Verdict
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain

from .check import Check, Checker, Fault
from .comparison import Comparison, runs
from .facts import Fact

STATED = 0.5  # the share of a value's words that a text must have
_WEIGHTS = {"number": 5, "name": 3, "word": 1}
_TOO_STRANGE = 2  # for a sentence; less is taken for a paraphrase


def words_judge(domain: Domain | None = None) -> Checker:
    """Every name, number and date must be in the data, and nearly every other word."""

    def judge(mr: MR, text: str) -> Check:
        found = compare(domain, mr, text)
        faults, shares = list(word_faults(found)), [stated(found, fact) for fact in found.facts]
        said = {fact: share >= STATED for fact, share in zip(found.facts, shares, strict=True)}
        return verdict(found, said, faults, shares, unmarked(found, faults))

    return judge


def word_faults(found: Comparison) -> Iterator[Fault]:
    yield from certain_faults(found)
    yield from denials(found)
    for unknown in map(found.unknown, found.sentences):
        if strangeness(unknown) >= _TOO_STRANGE:
            yield from stray(found, unknown)


def unmarked(found: Comparison, faults: Iterable[Fault]) -> float:
    """The share of the terms that state something and are in no fault."""
    marked = {place for fault in faults for place in found.within(fault.span)}
    return fmean([i not in marked for i, term in enumerate(found.terms) if term.states] or [1])


def compare(domain: Domain | None, mr: MR, text: str) -> Comparison:
    if domain is None:
        return Comparison(Verdict.of(mr, text).alignment)
    return Comparison(align_slots(domain, domain.spelt(mr), text), ruled=True)


def stated(found: Comparison, fact: Fact) -> float:
    """How much of a fact the words show, from 0 to 1."""
    if found.is_vouched_for(fact):
        return 1.0
    if fact.slot.name in found.alignment.wrong or _denial(found, fact):
        return 0.0
    return found.share(found.wording(fact))


def strangeness(unknown: Iterable[Term]) -> int:
    """A number or a name that the data lacks counts for more than an ordinary word."""
    return sum(_WEIGHTS[term.kind] for term in unknown)


def stray(found: Comparison, terms: Sequence[Term]) -> Iterator[Fault]:
    for start, end in runs(found.text, terms):
        kinds = {term.kind for term in terms if start <= term.start < end}
        reason = "nothing in the data says this"
        if len(kinds) == 1 and kinds != {"word"}:
            reason = f"the data has no such {kinds.pop()}"
        yield Fault.at(found.text, (start, end), reason)


def certain_faults(found: Comparison) -> Iterator[Fault]:
    """Those that no model may overrule."""
    yield from _against_the_domain(found.alignment)
    yield from _misplaced_numbers(found)


def _misplaced_numbers(found: Comparison) -> Iterator[Fault]:
    """A number of the data beside the name of another's property: "5 bedrooms" for 5 bathrooms."""
    numbers = {i for i, term in enumerate(found.terms) if term.kind == "number"}
    owners: dict[int, list[Fact]] = {}
    labels: dict[int, list[Fact]] = {}
    numbers -= {place for fact in found.facts for place in found.places(fact.subject)}
    for fact in (fact for fact in found.facts if numbers & found.places(fact.value)):
        for place in found.places(fact.value):
            owners.setdefault(place, []).append(fact)
        for place in {i for word in fact.property.split() for i in _named_by(found, word)}:
            labels.setdefault(place, []).append(fact)

    def beside(place: int, step: int) -> list[Fact]:
        near = takewhile(lambda i: i not in numbers, found.neighbours(place, step))
        return [fact for i in near if i not in owners for fact in labels.get(i, ())]

    places = sorted(numbers & owners.keys())
    settled = {fact for place in places for fact in beside(place, 1) if fact in owners[place]}
    for place in places:
        named = [*beside(place, 1), *beside(place, -1)]
        others = [fact for fact in named if fact not in settled]
        if others and set(named).isdisjoint(owners[place]):
            yield Fault.at(found.text, found.terms[place][:2], reason_of(others[0]))


def _named_by(found: Comparison, word: str) -> set[int]:
    return set() if word in FUNCTION_WORDS else found.places(word)


def denials(found: Comparison) -> Iterator[Fault]:
    for fact in found.facts:
        if not found.is_vouched_for(fact) and (span := _denial(found, fact)):
            yield Fault.at(found.text, span, reason_of(fact))


def _denial(found: Comparison, fact: Fact) -> Span | None:
    """Where the text says no to a fact, or yes to one that is a no."""
    places = found.places(wording := found.wording(fact))
    if fact.is_name() or fact.is_topic() or not places or found.share(wording) < STATED:
        return None
    denial = found.denial(places)
    if fact.polarity() is False:
        return None if denial else found.terms[min(places)][:2]
    return denial


def reason_of(fact: Fact) -> str:
    return f"the data has {fact.slot.name}: {fact.slot.value}"


def _against_the_domain(alignment: Alignment) -> Iterator[Fault]:
    right = {mention for mentions in alignment.support.values() for mention in mentions}
    for slot in dict.fromkeys([*alignment.wrong, *alignment.added]):
        said = [mention for mention in alignment.spans if mention.slot == slot]
        values = ", ".join(alignment.mr.values(slot))
        reason = f"the data has {slot}: {values}" if values else f"the data has no {slot}"
        for mention in [each for each in said if each not in right] or said:
            yield Fault.at(alignment.text, (mention.start, mention.end), reason)


def verdict(
    found: Comparison,
    said: Mapping[Fact, bool],
    faults: Iterable[Fault],
    coverage: Iterable[float],
    support: float,
) -> Check:
    """`said` decides which facts are missing, and `coverage` grades each. Of faults that
    overlap, the first is kept."""
    kept: list[Fault] = []
    for fault in faults:
        if not any(fault.start < each.end and each.start < fault.end for each in kept):
            kept.append(fault)
    missing, grades = [], []
    for fact, grade in zip(found.facts, coverage, strict=True):
        # A triple needs its subject. Among slots, the name is a fact of its own.
        named = found.share(fact.subject) if found.alignment.mr.subjects else 1
        missing += [fact.slot.name] * (not said[fact] or not named)
        grades.append(grade * (1 + named) / 2)
    missing = list(dict.fromkeys(missing))
    return Check(
        replace(found.alignment, missing=missing, wrong=[], added=[], repeated=[]),
        sorted(kept, key=lambda fault: fault.span),
        coverage=round(fmean(grades or [1]), 3),
        support=round(support, 3),
    )
