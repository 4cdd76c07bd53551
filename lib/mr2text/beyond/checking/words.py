"""The judge that compares words and values: it needs no model, and no domain."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from statistics import fmean

from mr2text.data.mr import MR
from mr2text.seams.verdict import Verdict
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain

from .check import Check, Checker, Fault
from .comparison import Comparison
from .evidence import STATED, Evidence, evidence_of, marks, stated
from .facts import Fact
from .weighing import WEIGHTS, fails, signs_of, telling


def words_judge(domain: Domain | None = None) -> Checker:
    """Every value must be the data's, in its place, and so must nearly every name and word."""
    return lambda mr, text: by_words(compare(domain, mr, text))


def by_words(found: Comparison, faults: list[Fault] | None = None) -> Check:
    """The words decide what is missing and, unless `faults` are given, what is unsupported."""
    if faults is None:
        faults = [fault for each in evidence_of(found) for fault in word_faults(found, each)]
    shares = [stated(found, fact) for fact in found.facts]
    said = {fact: share >= STATED for fact, share in zip(found.facts, shares, strict=True)}
    return verdict(found, said, faults, shares, unmarked(found, faults))


def compare(domain: Domain | None, mr: MR, text: str) -> Comparison:
    if domain is None:
        return Comparison(Verdict.of(mr, text).alignment)
    return Comparison(align_slots(domain, domain.spelt(mr), text), ruled=True)


def word_faults(found: Comparison, evidence: Evidence) -> Iterator[Fault]:
    yield from evidence.sure
    weights = WEIGHTS["words"]
    if fails(signs_of(found, evidence), weights):
        yield from marks(found, evidence, telling(found, evidence, weights))


def unmarked(found: Comparison, faults: Iterable[Fault]) -> float:
    """The share of the terms that state something and are in no fault."""
    marked = {place for fault in faults for place in found.within(fault.span)}
    return fmean([i not in marked for i, term in enumerate(found.terms) if term.states] or [1])


def apart(faults: Iterable[Fault]) -> list[Fault]:
    """In the text's order. Of faults that overlap, the first that is given is kept."""
    kept: list[Fault] = []
    for fault in faults:
        if not any(fault.start < each.end and each.start < fault.end for each in kept):
            kept.append(fault)
    return sorted(kept, key=lambda fault: fault.span)


def verdict(
    found: Comparison,
    said: Mapping[Fact, bool],
    faults: Iterable[Fault],
    coverage: Iterable[float],
    support: float,
) -> Check:
    """`said` decides which facts are missing, and `coverage` grades each."""
    missing, grades = [], []
    for fact, grade in zip(found.facts, coverage, strict=True):
        # A triple needs its subject. Among slots, the name is a fact of its own.
        named = found.share(fact.subject) if found.alignment.mr.subjects and fact.subject else 1
        missing += [fact.slot.name] * (not said[fact] or not named)
        grades.append(grade * (1 + named) / 2)
    missing = list(dict.fromkeys(missing))
    return Check(
        replace(found.alignment, missing=missing, wrong=[], added=[], repeated=[]),
        apart(faults),
        coverage=round(fmean(grades or [1]), 3),
        support=round(support, 3),
        grades=[(fact.slot.name, it) for fact, it in zip(found.facts, grades, strict=True)],
    )
