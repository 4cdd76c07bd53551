"""What a generated text needs beyond being true: its values as typed, once each, in good order."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from mr2text.beyond.checking.check import Check, Fault
from mr2text.beyond.checking.comparison import Comparison
from mr2text.beyond.checking.facts import Fact, without_aside
from mr2text.beyond.checking.findings import reason_of
from mr2text.beyond.checking.words import unmarked, verdict
from mr2text.english.finding import masked
from mr2text.english.grammar import is_plural
from mr2text.english.sentences import clauses_of, is_closed
from mr2text.english.values import OVER, UNDER, Quantity

from .copies import is_labelled, occurrences, parts_of
from .echoes import echoes

AFTER_A_NOUN = re.compile(r"[,.;]| (?:and|but)\b")


def by_words(found: Comparison, is_said: Callable[[Fact], bool], faults: list[Fault]) -> Check:
    said = {fact: is_said(fact) for fact in found.facts}
    grades = [float(said[fact]) for fact in found.facts]
    return verdict(found, said, faults, grades, unmarked(found, faults))


def uncopied(found: Comparison, facts: Iterable[Fact]) -> Iterator[Fact]:
    """Those whose value has no place of its own in the text."""
    spans, needed = _places_and_needs(found)
    for fact in facts:
        for part in [fact.value] if spans.get(fact.value) else parts_of(fact):
            labelled = any(is_labelled(found.text, span, fact) for span in spans[part])
            if len(spans[part]) < needed[part] and not labelled:
                yield fact


def repeats(found: Comparison, facts: Iterable[Fact]) -> Iterator[Fault]:
    """A value that is stated more often than the data has it. A subject may come back."""
    spans, needed = _places_and_needs(found)
    subjects = {without_aside(fact.subject) for fact in found.facts}
    for fact in facts:
        for part in {fact.value, *parts_of(fact)} & spans.keys() - subjects:
            extra = spans[part][needed[part] :]
            yield from (Fault.at(found.text, span, "this is said twice") for span in extra)


def lost_bounds(found: Comparison) -> Iterator[Fault]:
    """ "£30" for "more than £30". A copy of the value needs no reading."""

    def needs_one(fact: Fact) -> bool:
        bounded = _is_bounded(found.record.cells[fact].values)
        return bounded and not occurrences(found.alignment.mr, found.text).get(fact.value)

    for claim in found.claims.typed:
        bare = claim.value and not _is_bounded(claim.value.readings)
        if bare and claim.facts and all(map(needs_one, claim.facts)):
            yield Fault.at(found.text, claim.span, reason_of(claim.facts[0]))


def _is_bounded(values: Iterable[object]) -> bool:
    return any(isinstance(each, Quantity) and each.bound in (OVER, UNDER) for each in values)


def unfinished(found: Comparison) -> Iterator[Fault]:
    if found.sentences and not is_closed(found.text):
        yield Fault.at(found.text, found.sentences[-1], "this sentence has no end")


def slips(found: Comparison) -> Iterator[Fault]:
    """Our prompt's words, a stutter, a sentence said again, a thing said of itself, "a stables"."""
    text, spans = found.text, occurrences(found.alignment.mr, found.text)
    own = masked(text, (span for each in spans.values() for span in each))
    for echo in echoes(found.alignment.mr, text):
        yield Fault.at(text, echo, "these words are the prompt's")
    for stutter in re.finditer(r"\b(\w+(?: \w+){0,3})(?:,|,? and)? \1\b", own, re.IGNORECASE):
        yield Fault.at(text, stutter.span(), "this is said twice")
    sentences = [text[start:end] for start, end in found.sentences]
    for number, span in enumerate(found.sentences):
        if sentences[number] in sentences[:number]:
            yield Fault.at(text, span, "this is said twice")
    for circle in re.finditer(r"\b[Tt]he (\w+) of\b[^.]{1,200}? (?:is|are) the \1\b", text):
        yield Fault.at(text, circle.span(), "this is said twice")
    subjects = {without_aside(fact.subject) for fact in found.facts}
    subjects -= {fact.value for fact in found.facts if found.alignment.mr.subjects}
    starts = [start for each in found.sentences for start, _ in clauses_of(text, each)]
    for value, places in spans.items():
        for (_, end), again in pairwise(places):
            between = text[end : again[0]]
            one_clause = value in subjects and bisect(starts, end - 1) == bisect(starts, again[0])
            if one_clause or between.strip(" ,") in ("", "is", "is a"):
                yield Fault.at(text, again, "this is said twice")
        for start, end in places if value.islower() and is_plural(value) else ():
            if (article := re.search(r"\b[Aa]n? $", own[:start])) and AFTER_A_NOUN.match(own, end):
                yield Fault.at(text, (article.start(), end), "a plural takes no article")


def _places_and_needs(found: Comparison) -> tuple[dict[str, list[tuple[int, int]]], Counter[str]]:
    spans, facts = occurrences(found.alignment.mr, found.text), dict.fromkeys(found.facts)
    for fact in (fact for fact in facts if fact.value == "1"):
        articles = re.finditer(r"\b(?:[Aa] single|[Aa]n?)\b", found.text)
        spans["1"] += [it.span() for it in articles if is_labelled(found.text, it.span(), fact)]
    return spans, Counter(part for fact in facts for part in {fact.value, *parts_of(fact)})
