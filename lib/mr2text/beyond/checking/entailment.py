"""The judge that also asks a model, in both directions (Dušek and Kasner 2020).

The words decide what they can, and choose the facts and sentences that the model is shown.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from statistics import fmean

from mr2text.data.mr import MR
from mr2text.english.sentences import clauses_of
from mr2text.english.words import Span, spaced
from mr2text.slug2slug.domain.schema import Domain

from .check import Check, Checker, Fault
from .comparison import Comparison
from .facts import Fact, in_sentences, without_aside
from .inference import Infer, Inference, entailment_model
from .words import (
    STATED,
    certain_faults,
    compare,
    denials,
    stated,
    strangeness,
    stray,
    unmarked,
    verdict,
    word_faults,
)

_PRONOUN = re.compile(r"(?:\b(it|he|she|^they)|\b(?:its|his)|^her|^their)(?= )", re.IGNORECASE)
# The entailment that a clause needs, by its strangeness. Beyond these, the model is not asked.
_BARS = (0.05, 0.3, 0.5, 0.5, 0.5, 0.99, 0.99, 0.99)
_WORDS_OF_A_FACT = 2
_SAID = 0.2  # the entailment that a fact needs; one that is left out gets next to none
_CONTRADICTED = 0.5
_REFUSED = Inference(0.0, 0.0)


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
        clauses = dict(_clauses(found))
        questions: dict[Span | Fact, tuple[str, str]] = {}
        for span, clause in clauses.items():
            if _could_follow(found, span):
                questions[span] = _premise(found, span), clause
        for fact in found.facts:
            if _in_doubt(found, fact) and (evidence := _evidence(found, fact, clauses)):
                questions[fact] = evidence, fact.sentence()
        replies = (Inference(*each) for each in ask(list(questions.values())))
        answers = dict(zip(questions, replies, strict=True))

        heard = {span: answers.get(span, _REFUSED) for span in clauses}
        said = {fact: _is_said(found, fact, answers.get(fact)) for fact in found.facts}
        reworded = sum(it and stated(found, fact) < STATED for fact, it in said.items())
        faults = list(certain_faults(found))
        for span, answer in heard.items():
            faults += _faults(found, span, answer, reworded)
        graded = (_coverage(found, fact, answers.get(fact), heard) for fact in found.facts)
        return verdict(found, said, faults, graded, _support(found, heard))

    return judge


def _is_said(found: Comparison, fact: Fact, answer: Inference | None) -> bool:
    return answer.entailed >= _SAID if answer else stated(found, fact) >= STATED


def _coverage(
    found: Comparison, fact: Fact, answer: Inference | None, heard: Mapping[Span, Inference]
) -> float:
    """Half is for the words, and half for the model."""
    share = stated(found, fact)
    if answer:
        return (max(share, answer.entailed) + answer.entailed) / 2
    if share < 1 or fact.is_name() or found.share(fact.property) >= STATED:
        return share
    # The value is there without its property's name, so it is as good as its clause.
    own = (each.entailed for span, each in heard.items() if _touches(found, span, fact))
    return (1 + max(own, default=1)) / 2


def _support(found: Comparison, heard: Mapping[Span, Inference]) -> float:
    if not heard:
        return 1.0
    lengths = [end - start for start, end in heard]
    entailed = fmean([each.entailed for each in heard.values()], lengths)
    return (entailed + unmarked(found, word_faults(found))) / 2


def _faults(found: Comparison, span: Span, answer: Inference, reworded: int) -> list[Fault]:
    """A clause that does not follow is marked as narrowly as the words allow."""
    unknown = found.unknown(span)
    if answer.contradicted > _CONTRADICTED:
        denied = [each for each in denials(found) if span[0] <= each.start < span[1]]
        others = stray(found, [term for term in unknown if term.kind != "word"])
        return [*denied, *others] or [Fault.at(found.text, span, "the data says otherwise")]
    # A fact that is said in other words accounts for some of the strange ones.
    level = max(0, strangeness(unknown) - _WORDS_OF_A_FACT * reworded)
    if answer.entailed >= _BARS[min(level, len(_BARS) - 1)]:
        return []
    whole = Fault.at(found.text, span, "this does not follow from the data")
    return list(stray(found, unknown)) or [whole]


def _could_follow(found: Comparison, span: Span) -> bool:
    """A figure that the data lacks is no paraphrase, so the model is not asked about it."""
    unknown = found.unknown(span)
    figures = any(
        found.text[term.end - 1].isdigit() or found.text[term.start].isdigit() for term in unknown
    )
    return not figures and strangeness(unknown) < len(_BARS)


def _clauses(found: Comparison) -> Iterator[tuple[Span, str]]:
    """Each clause, and its words with a name in place of its first pronoun."""
    subjects = list(dict.fromkeys(without_aside(fact.subject) for fact in found.facts))
    topic = subjects[0] if len(subjects) == 1 else ""
    for sentence in found.sentences:
        for span in clauses_of(found.text, sentence):
            said = found.text[slice(*span)]
            if all(found.terms[place].kind == "sign" for place in found.within(span)):
                continue
            pronoun, named = _PRONOUN.search(said), _first_named(found, subjects, span)
            if named and not (pronoun and pronoun.start() == 0):
                topic = named
            elif pronoun and topic:
                name = topic if pronoun[1] else f"{topic}'s"
                said = said[: pronoun.start()] + name + said[pronoun.end() :]
            yield span, said


def _first_named(found: Comparison, subjects: list[str], span: Span) -> str:
    here = set(found.within(span))
    named = [(min(own), -len(own), each) for each in subjects if (own := found.places(each) & here)]
    return min(named)[-1] if named else ""


def _touches(found: Comparison, span: Span, fact: Fact) -> bool:
    own = found.places(fact.property) | found.places(found.wording(fact))
    return not own.isdisjoint(found.within(span))


def _premise(found: Comparison, span: Span) -> str:
    """The facts that the clause touches and, if it has words of its own, those it may reword."""
    facts = [fact for fact in found.facts if not fact.is_only_a_name()] or found.facts
    touched = {fact for fact in facts if _touches(found, span, fact)} or set(facts)
    reworded = bool(found.unknown(span))
    premise = in_sentences(
        fact
        for fact in facts
        if fact in touched or fact.is_kind() or (reworded and stated(found, fact) < 1)
    )
    act = spaced(found.alignment.mr.act)
    if facts and not found.places(act).isdisjoint(found.within(span)):
        premise += f" We {act} {facts[0].subject or 'it'}."  # as in "recommend"
    return premise


def _in_doubt(found: Comparison, fact: Fact) -> bool:
    if fact.is_name() or fact.is_topic() or found.is_vouched_for(fact):
        return False
    return stated(found, fact) < 1 or found.is_shared(fact)


def _evidence(found: Comparison, fact: Fact, clauses: Mapping[Span, str]) -> str:
    """The clauses that could state a fact: those that touch it, or have words of their own."""
    kept = [span for span in clauses if _touches(found, span, fact) or found.unknown(span)]
    if kept and not any(without_aside(fact.subject) in clauses[span] for span in kept):
        naming = (span for span in clauses if _first_named(found, [fact.subject], span))
        kept = sorted({*kept, *islice(naming, 1)})
    return " ".join(re.sub(r"(?<=\w)$", ".", clauses[span]) for span in kept)
