"""All that code can hold against each clause of a text, and how it is marked if it fails."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mr2text.english.terms import OPINIONS, Term
from mr2text.english.words import Span
from mr2text.seams.alignment import Alignment

from .check import CONTRADICTED, OPINION, UNVERIFIABLE, Fault
from .comparison import Comparison, runs
from .facts import Fact
from .findings import SURE, Finding, against
from .owners import doubts
from .record import words_of

STATED = 0.5  # the share of a value's words that a text must have
DENIED, AFFIRMED = "a fact denied", "a no affirmed"
OF_UNKNOWN, DISPLACING = "a claim about an unknown value", "strange words in a value's place"
NOT_UNKNOWN, INTRUDER = "a denial of an unknown value", "a strange item in a list"
_EXCLUDING = re.compile(r"\b(exclu|not?\b|non\b|without)", re.IGNORECASE)
_NOT_GIVEN = re.compile(
    r"\b(no|not|n't|without)\b.*\b(record|list|specif|provid|given|stated|known|report|assigned|set"
    r"|yet)|\b(unknown|unspecified|blank|missing|empty)\b",
    re.IGNORECASE,
)


class Evidence(NamedTuple):
    span: Span  # a clause
    findings: list[Finding]
    strange: list[Term]  # its terms that the data lacks
    is_idle: bool  # whether it claims nothing, as a heading or "No end date is recorded" does

    @property
    def sure(self) -> list[Fault]:
        """The faults that no model may overrule."""
        return [each.fault for each in self.findings if each.sign == SURE]


def evidence_of(found: Comparison) -> list[Evidence]:
    findings = [*(Finding(SURE, fault) for fault in _against_the_domain(found.alignment))]
    findings += [*found.values.findings, *_codes(found), *doubts(found.claims, found.values)]
    findings += [*_denials(found), *_of_unknown(found)]
    return [_against(found, span, findings) for span in found.clauses]


def _against(found: Comparison, span: Span, findings: list[Finding]) -> Evidence:
    own = [each for each in findings if span[0] <= each.fault.start < span[1]]
    claims, places = found.claims.inside(span), found.within(span)
    if _NOT_GIVEN.search(found.plain, *span) and not claims:
        return Evidence(span, own, [], is_idle=True)
    strange = [term for term in found.unknown(span) if not _is_code(found, term)]
    displacing = (each for each in stray(found, strange) if each.kind == CONTRADICTED)
    own += [Finding(DISPLACING, each) for each in displacing]
    own += _intruders(found, strange)
    is_name = len(claims) == 1 and all(found.terms[i].kind in ("name", "sign") for i in places[1:])
    return Evidence(span, own, strange, is_idle=is_name and not strange)


def certain_faults(found: Comparison) -> Iterator[Fault]:
    """For the judges of drafts: each value that is not the data's, or not in its place."""
    yield from _against_the_domain(found.alignment)
    yield from (each.fault for each in found.values.findings)


def stated(found: Comparison, fact: Fact) -> float:
    """How much of a fact the words show, from 0 to 1."""
    if found.is_vouched_for(fact):
        return 1.0
    if fact.slot.name in found.alignment.wrong or _denial(found, fact):
        return 0.0
    return found.share(found.wording(fact))


def stray(found: Comparison, terms: Sequence[Term]) -> Iterator[Fault]:
    for start, end in runs(found.text, terms):
        own = [term for term in terms if start <= term.start < end]
        kinds, praise = {term.kind for term in own}, sum(term.word in OPINIONS for term in own)
        kind, reason = UNVERIFIABLE, "nothing in the data says this"
        if kinds == {"word"} and 2 * praise >= len(own):
            kind, reason = OPINION, "this is an opinion"
        elif len(kinds) == 1 and kinds != {"word"}:
            reason = f"the data has no such {kinds.pop()}"
        if kind != OPINION and (fact := _displaced(found, (start, end))):
            yield against(found.text, (start, end), fact)
        else:
            yield Fault.at(found.text, (start, end), reason, kind)


def marks(found: Comparison, evidence: Evidence, doubted: list[Fault]) -> list[Fault]:
    """The narrowest marks for a clause that fails: the doubts that tell, and strange words."""
    names = [term for term in evidence.strange if term.kind != "word"]
    return [*doubted, *stray(found, names if doubted else evidence.strange)]


def _displaced(found: Comparison, span: Span) -> Fact | None:
    """The unstated fact whose label stands beside strange words, or part of whose value does."""
    own = found.within(span)
    near = [*found.phrase(own[0], -1, 3), *found.phrase(own[-1], 1, 1)]
    words, touching = found.claims.words_at(near), {own[0] - 1, own[-1] + 1}
    for fact in () if found.record.is_series else found.facts:
        if (
            fact.polarity() is None
            and not (found.is_typed(fact) or fact.is_code() or fact.is_name())
            and stated(found, fact) < 1
        ):
            label = words_of(fact.property)
            left_out = stated(found, fact) < STATED and label and label <= words
            if left_out or touching & found.places(fact.value):
                return fact
    return None


def _intruders(found: Comparison, strange: list[Term]) -> Iterator[Finding]:
    """Strange words that are listed with the items of one of the data's lists."""
    for start, end in runs(found.text, strange):
        for claim in found.claims.named:
            gap = found.plain[min(end, claim.span[1]) : max(start, claim.span[0])]
            fact = claim.facts[0]
            is_item = len(found.record.columns[fact.property]) > 1 or ", " in fact.value
            ends = re.match(r"[,.;]| and | or |$", found.plain[end : end + 5])
            if is_item and ends and not fact.rows and re.fullmatch(r",? (and |or )|, ", gap):
                listed = ", ".join(found.alignment.mr.values(fact.slot.name))
                reason = f"the data has {fact.slot.name}: {listed}"
                fault = Fault.at(found.text, (start, end), reason, CONTRADICTED, fact.slot.name)
                yield Finding(INTRUDER, fault)
                break


def _is_code(found: Comparison, term: Term) -> bool:
    return term.kind == "number" and found.text[term.start : term.end][-1].isdigit()


def _codes(found: Comparison) -> Iterator[Finding]:
    """Digits that are no value, as in B13, and that no name of the data has."""
    for term in found.unknown((0, len(found.text))):
        if _is_code(found, term):
            words = re.finditer(r"[\w-]+(?:\.\w+)*", found.plain)
            span = next((w.span() for w in words if w.start() <= term.end - 1 < w.end()), term[:2])
            yield Finding(SURE, Fault.at(found.text, span, "the data has no such code"))
    for fact in found.facts:  # A+ is not A-
        if grade := re.fullmatch(r"([A-Z]{1,3})[-+−]+", fact.value):
            said = re.finditer(rf"\b{grade[1]}[-+−]+(?!\w)", found.plain)
            others = {each.value.replace("−", "-") for each in found.facts}
            wrong = (each.span() for each in said if each[0].replace("−", "-") not in others)
            yield from (Finding(SURE, against(found.text, span, fact)) for span in wrong)


def _denials(found: Comparison) -> Iterator[Finding]:
    for fact in found.facts:
        if not found.is_vouched_for(fact) and (span := _denial(found, fact)):
            sign = AFFIRMED if _is_a_no(fact) else DENIED
            yield Finding(sign, against(found.text, span, fact))


def _is_a_no(fact: Fact) -> bool:
    return (fact.polarity() is False) != fact.is_denied()


def _denial(found: Comparison, fact: Fact) -> Span | None:
    """Where the text says no to a fact, or yes to one that is a no."""
    if fact.is_name() or fact.is_topic() or fact.rows or found.is_typed(fact):
        return None
    if fact.polarity() is None and _EXCLUDING.search(f"{fact.property} {fact.value}"):
        return None  # the data has a negation of its own
    places = found.places(wording := found.wording(fact))
    if not places or found.share(wording) < STATED:
        return None
    if fact.polarity() is not None and wording in found.record.two_sided:
        return None
    if not _is_a_no(fact):
        return found.denial(places)
    if any(found.denial(place for place in places if place >= first) for first in places):
        return None
    others = {
        i
        for claim in found.claims.named
        for i in found.within(claim.span)
        if fact not in claim.facts
    }
    return found.terms[min(places - others)][:2] if places - others else None


def _of_unknown(found: Comparison) -> Iterator[Finding]:
    known = set().union(*found.record.labels.values())
    for fact in {fact.property: fact for fact in found.record.unknown}.values():
        words = words_of(fact.property) - known
        places = [place for place, said in found.claims.labels.items() if said & words]
        if places and words <= found.claims.words_at(places) and places[0] not in found.known:
            span = found.terms[places[0]][:2]
            if fact.polarity() is False and found.denial(places):  # "no alerts", for an empty list
                continue
            if not _NOT_GIVEN.search(found.plain, *found.around(span, found.clauses)):
                reason = f"the data has no value for {fact.slot.name}"
                fault = Fault.at(found.text, span, reason, UNVERIFIABLE, fact.slot.name)
                yield Finding(NOT_UNKNOWN if found.denial(places) else OF_UNKNOWN, fault)


def _against_the_domain(alignment: Alignment) -> Iterator[Fault]:
    right = {mention for mentions in alignment.support.values() for mention in mentions}
    for slot in dict.fromkeys([*alignment.wrong, *alignment.added]):
        said = [mention for mention in alignment.spans if mention.slot == slot]
        values = ", ".join(alignment.mr.values(slot))
        how = (f"the data has {slot}: {values}", CONTRADICTED, slot)
        for mention in [each for each in said if each not in right] or said:
            span = mention.start, mention.end
            yield Fault.at(alignment.text, span, *(how if values else (f"the data has no {slot}",)))
