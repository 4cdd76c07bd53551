"""The judge that also asks a model, in both directions (Dušek and Kasner 2020).

Code decides what it can, and chooses the facts and clauses that the model is shown.
"""

import re
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from mr2text.data.mr import MR
from mr2text.english.words import Span
from mr2text.slug2slug.domain.schema import Domain

from .check import CONTRADICTED, Check, Checker, Fault
from .comparison import Comparison
from .evidence import STATED, Evidence, evidence_of, marks, stated
from .facts import Fact
from .findings import against
from .inference import Infer, Inference, entailment_model
from .questions import (
    as_text,
    claim_of,
    clauses_for,
    facts_for,
    hypotheses,
    is_in_doubt,
    premise,
    touches,
)
from .record import terms_in
from .weighing import WEIGHTS, fails, signs_of, sort_of, telling
from .words import by_words, compare, unmarked, verdict, word_faults

_SURE = 0.8
_SAID = 0.2  # the entailment that a fact needs; one that is left out gets next to none
_MOST_DOUBTED = 2  # of a wide record's facts
_NEARLY_ALL = 5  # facts that seem to be left out
_MOST_STRANGE = 8  # terms in a clause of few facts; no paraphrase needs so many
_REFUSED = Inference(0.0, 0.0)
_PART = re.compile(r"(?:(?!, | and | but | with ).)+(?:, | and | but | with |$)")


class Hearing(NamedTuple):
    """The model's answers for a text."""

    clauses: dict[Span, Inference]
    facts: dict[Fact, Inference]
    reworded: int  # how many facts it finds that the words do not
    denied: dict[Span, Fact]  # a fact that a clause contradicts, when it is read alone

    def signs(self, found: Comparison, evidence: Evidence) -> dict[str, float]:
        signs = signs_of(found, evidence, self.clauses[evidence.span], self.reworded)
        return signs | (
            {"it contradicts a fact that is left out": 1} if evidence.span in self.denied else {}
        )


def entailment_judge(
    domain: Domain | None = None, *, device: str = "cpu", infer: Infer | None = None
) -> Checker:
    """Each clause must follow from the data, and each fact from the text.

    `infer` stands in for the model. For each premise and hypothesis of a list, it gives the
    probabilities of entailment and of contradiction.
    """
    ask = infer or entailment_model(device)

    def judge(mr: MR, text: str) -> Check:
        found = compare(domain, mr, text)
        if found.record.is_series:  # the model takes seconds over many rows, and adds little
            return by_words(found)
        evidence = evidence_of(found)
        heard = hear(found, evidence, ask)
        faults = [fault for each in evidence for fault in _faults(found, each, heard, ask)]
        heard.facts.update(_last_doubts(found, heard, ask))
        said = {fact: _is_said(found, fact, heard.facts.get(fact)) for fact in found.facts}
        graded = (_coverage(found, fact, heard) for fact in found.facts)
        return verdict(found, said, faults, graded, _support(found, evidence, heard.clauses))

    return judge


def hear(found: Comparison, evidence: list[Evidence], ask: Infer) -> Hearing:
    clauses = dict(hypotheses(found))
    spans = [each.span for each in evidence if _is_open(found, each)]
    questions = [(premise(found, span, facts_for(found, span)), clauses[span]) for span in spans]
    doubted = [fact for fact in found.facts if is_in_doubt(found, fact)]
    if sort_of(found) != "few":
        doubted.sort(key=lambda fact: _likelihood(found, fact), reverse=True)
        del doubted[_MOST_DOUBTED:]
    told = {fact: own for fact in doubted if (own := clauses_for(found, fact, clauses))}
    questions += [(as_text(clauses[s] for s in own), claim_of(found, f)) for f, own in told.items()]
    answers = [Inference(*each) for each in ask(questions)]
    facts = dict(zip(told, answers[len(spans) :], strict=True))
    reworded = sum(it.entailed >= _SAID and stated(found, f) < STATED for f, it in facts.items())
    denied = {
        told[f][0]: f for f, it in facts.items() if it.contradicted > _SURE and not told[f][1:]
    }
    return Hearing(dict(zip(spans, answers, strict=False)), facts, reworded, denied)


def _last_doubts(found: Comparison, heard: Hearing, ask: Infer) -> dict[Fact, Inference]:
    """A wide record's other doubted facts are worth the time only if the text may have them all."""
    if sort_of(found) == "few":  # `hear` has asked about all of its doubts
        return {}
    unsaid = [fact for fact in found.facts if not _is_said(found, fact, heard.facts.get(fact))]
    if len(unsaid) > _NEARLY_ALL or not all(is_in_doubt(found, fact) for fact in unsaid):
        return {}
    clauses = dict(hypotheses(found))
    told = {fact: clauses_for(found, fact, clauses) or list(clauses)[:1] for fact in unsaid}
    asked = [fact for fact in unsaid if told[fact]]
    questions = [(as_text(clauses[s] for s in told[f]), f.sentence()) for f in asked]
    return {f: Inference(*it) for f, it in zip(asked, ask(questions), strict=True)}


def _likelihood(found: Comparison, fact: Fact) -> tuple[float, float, bool]:
    """That a text rewords the fact. Plain words are reworded, and names and numbers seldom are."""
    is_plain = all(term.kind not in ("name", "number") for term in terms_in(fact.value))
    return stated(found, fact), found.share(fact.property), is_plain


def _is_open(found: Comparison, evidence: Evidence) -> bool:
    """Whether the model has a say. Code has settled a clause with a wrong figure."""
    strangeness = sum(1 if term.kind == "word" else 3 for term in evidence.strange)
    return not (evidence.sure or evidence.is_idle) and (
        sort_of(found) != "few" or strangeness < _MOST_STRANGE
    )


def _faults(found: Comparison, evidence: Evidence, heard: Hearing, ask: Infer) -> list[Fault]:
    """A clause that fails is marked as narrowly as its words allow."""
    if not (answer := heard.clauses.get(evidence.span)):
        return list(word_faults(found, evidence))
    weights = WEIGHTS["entailment"]
    if not fails(heard.signs(found, evidence), weights):
        return []
    faults = marks(found, evidence, telling(found, evidence, weights))
    if answer.contradicted <= 0.5 or any(each.kind == CONTRADICTED for each in faults):
        reason = "this does not follow from the data"
        return faults or [Fault.at(found.text, _weakest_part(found, evidence.span, ask), reason)]
    spans = [each.span for each in faults] or [_weakest_part(found, evidence.span, ask)]
    if fact := _contradicting(found, evidence.span, ask) or heard.denied.get(evidence.span):
        return [against(found.text, span, fact) for span in spans]
    return [Fault.at(found.text, span, "the data says otherwise", CONTRADICTED) for span in spans]


def _weakest_part(found: Comparison, span: Span, ask: Infer) -> Span:
    """The clause is read again a part at a time, to find where it stops following."""
    parts = [part.span() for part in _PART.finditer(found.plain, *span)]
    if len(parts) < 2 or sort_of(found) == "few":
        return span
    spans = [
        (a, a + len(re.sub(r"(, | and | but | with )$", "", found.plain[a:b]))) for a, b in parts
    ]
    given = premise(found, span, facts_for(found, span))
    answers = ask([(given, found.plain[span[0] : end]) for _, end in spans[:-1]])
    failing = (part for part, (entailed, _) in zip(spans, answers, strict=False) if entailed < 0.5)
    return next(failing, spans[-1])


def _contradicting(found: Comparison, span: Span, ask: Infer) -> Fact | None:
    """Of the facts that the clause touches, the one that contradicts it by itself."""
    facts = [fact for fact in facts_for(found, span) if touches(found, span, fact)]
    clause = dict(hypotheses(found))[span]
    answers = ask([(fact.sentence(), clause) for fact in facts])
    ranked = zip((contradicted for _, contradicted in answers), facts, strict=True)
    most, fact = max(ranked, key=lambda each: each[0], default=(0, None))
    return fact if most > 0.5 else None


def _is_said(found: Comparison, fact: Fact, answer: Inference | None) -> bool:
    return answer.entailed >= _SAID if answer else stated(found, fact) >= STATED


def _coverage(found: Comparison, fact: Fact, heard: Hearing) -> float:
    """Half is for the words, and half for the model."""
    share = stated(found, fact)
    if answer := heard.facts.get(fact):
        return (max(share, answer.entailed) + answer.entailed) / 2
    if share < 1 or fact.is_name() or fact.rows or found.share(fact.property) >= STATED:
        return share
    # The value is there without its property's name, so it is as good as its clause.
    spans = (span for span in found.clauses if touches(found, span, fact))
    return (1 + max((heard.clauses.get(span, _REFUSED).entailed for span in spans), default=1)) / 2


def _support(found: Comparison, evidence: list[Evidence], heard: Mapping[Span, Inference]) -> float:
    if not evidence:
        return 1.0
    lengths = [end - start for start, end in found.clauses]
    entailed = fmean(
        [heard.get(each.span, _REFUSED).entailed or each.is_idle for each in evidence], lengths
    )
    faults = (fault for each in evidence for fault in word_faults(found, each))
    return (entailed + unmarked(found, faults)) / 2
