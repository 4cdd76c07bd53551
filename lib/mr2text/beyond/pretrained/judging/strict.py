"""The judge of a prompted model: the entailment judge, with no benefit of the doubt.

Whoever checks another's text must not cry wolf. A writer can simply try again.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from mr2text.beyond.checking.check import Check, Checker, Fault
from mr2text.beyond.checking.comparison import Comparison
from mr2text.beyond.checking.entailment import entailment_judge
from mr2text.beyond.checking.evidence import STATED, certain_faults, stated, stray
from mr2text.beyond.checking.facts import Fact, without_aside
from mr2text.beyond.checking.findings import reason_of
from mr2text.beyond.checking.inference import Infer, Inference
from mr2text.beyond.checking.words import compare
from mr2text.data.mr import MR
from mr2text.english.dates import moments_in
from mr2text.english.finding import copies_of
from mr2text.english.grammar import PREPOSITIONS
from mr2text.seams.alignment import Unsupported

from ..plainly import plainly
from .copies import copied_places, occurrences, parts_of
from .proofreading import by_words, repeats, slips

_SURE, _IN_ITS_ROLE = 0.9, 0.8  # that a clause follows from the data, and a fact from its sentence
_REMEMBERED = 10_000  # answers; the drafts for one MR share most of their clauses


def strict_judge(infer: Infer) -> Checker:
    """No value may be reworded, no name or figure added, and each value must be in its role.

    The model, which is slow, is asked only about a text that passes on its words.
    """
    ask = _remembering(infer)
    entailment = entailment_judge(infer=lambda pairs: list(map(_demanding, ask(pairs))))

    def judge(mr: MR, text: str) -> Check:
        found = compare(None, mr, text)
        exact = [fact for fact in found.facts if _must_be_copied(fact)]
        lost = [fact for fact in exact if not _is_there(found, fact)]
        added = [term for term in found.unknown((0, len(text))) if term.kind != "word"]
        faults = [*certain_faults(found), *stray(found, added), *slips(found)]
        faults += [*repeats(found, [f for f in exact if not f.value.islower()])]
        faults += [*_cut_names(found), *_reversed(found)]
        if (faults := _outside_plain_sentences(found, faults)) or lost:
            return by_words(found, lambda f: f not in lost and stated(found, f) >= STATED, faults)
        check = entailment(mr, text)
        doubts = _outside_plain_sentences(found, check.unsupported)
        return replace(check, objections=doubts or list(_miscast(found, ask)))

    return judge


def _outside_plain_sentences(found: Comparison, faults: Iterable[Unsupported]) -> list[Fault]:
    """Those are true as they stand, though "the director is" hints that there is only one."""
    spans = [(found.text.find(said), len(said)) for said in map(plainly, found.facts)]
    plain = [range(start, start + length) for start, length in spans if start >= 0]
    kept = (each for each in faults if not any(each.span[0] in own for own in plain))
    return [Fault.at(found.text, each.span, str(each)) for each in kept]


def _miscast(found: Comparison, ask: Infer) -> Iterator[Fault]:
    """A value in a sentence from which its fact does not follow: a composer among the stars."""
    text, questions = found.text, {}
    for fact in (fact for fact in found.facts if parts_of(fact) and not fact.is_name()):
        copies = copies_of(fact.value, text)
        own = [text[a:b] for a, b in found.sentences if any(a <= at < b for at, _ in copies)]
        if own and plainly(fact) not in own and fact.value not in fact.subject:
            named = any(without_aside(fact.subject) in sentence for sentence in own)
            premise = " ".join([text[slice(*found.sentences[0])]] * (not named) + own)
            questions[fact, copies[0]] = premise, fact.sentence()
    answers = zip(questions, ask(list(questions.values())), strict=True)
    doubted = [key for key, answer in answers if answer.entailed < _IN_ITS_ROLE]
    again = ask([(questions[key][0], _possessive(key[0])) for key in doubted])
    for (fact, span), answer in zip(doubted, again, strict=True):
        if answer.entailed < _IN_ITS_ROLE:
            yield Fault.at(text, span, reason_of(fact))


def _possessive(fact: Fact) -> str:
    """ "The city of Aria is Leeds" may be read as saying that Aria is a city."""
    subject = without_aside(fact.subject)
    opening = rf"^The (.+?) of {re.escape(subject)} "
    return re.sub(opening, lambda found: f"{subject}'s {found[1]} ", fact.sentence())


def _cut_names(found: Comparison) -> Iterator[Fault]:
    """Two words of a subject's name without the rest. One, such as a surname, may stand alone."""
    copied = copied_places(found)
    for subject in dict.fromkeys(fact.subject for fact in found.facts):
        loose = found.places(subject) - copied
        for place in sorted(loose):
            if place + 1 in loose and found.terms[place].kind == "name":
                span = found.terms[place].start, found.terms[place + 1].end
                yield Fault.at(found.text, span, f"the name is {subject}")


def _reversed(found: Comparison) -> Iterator[Fault]:
    """ "Norland is the flag", which an entailment model lets pass."""
    for fact in found.facts:
        nominal = PREPOSITIONS.isdisjoint(fact.property.split()[-1:]) and not fact.is_kind()
        if nominal and fact.subject and parts_of(fact) and not fact.is_name():
            subject, role = re.escape(without_aside(fact.subject)), re.escape(fact.property)
            own = rf"(?<!of )(?<!of the ){subject} (?:is|was) (?:an?|the)|(?:which|and) is an?"
            for said in re.finditer(rf"(?:{own}) {role}(?=[.,]| (?:of|in|for|and)\b)", found.text):
                yield Fault.at(found.text, said.span(), reason_of(fact))


def _demanding(answer: Inference) -> Inference:
    return answer if answer.entailed >= _SURE else answer._replace(entailed=0.0)


def _remembering(infer: Infer) -> Infer:
    known: dict[tuple[str, str], Inference] = {}

    def ask(pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        if len(known) > _REMEMBERED:
            known.clear()
        new = [pair for pair in dict.fromkeys(pairs) if pair not in known]
        known.update((pair, Inference(*it)) for pair, it in zip(new, infer(new), strict=True))
        return [known[pair] for pair in pairs]

    return ask


def _must_be_copied(fact: Fact) -> bool:
    """A date, a 1 and a kind of thing read better in other words."""
    free = (
        any(each.day for _, (each, *_) in moments_in(fact.value) if fact.value[:4].isdigit())
        or fact.value == "1"
    )
    return bool(parts_of(fact)) and not free and not (fact.is_kind() and fact.value.islower())


def _is_there(found: Comparison, fact: Fact) -> bool:
    """The Latin of "Vulgar Latin" is no copy of another value. The subject's name may hold one."""
    value, spans = without_aside(fact.value), occurrences(found.alignment.mr, found.text)
    if value != fact.value or value in fact.subject:
        return bool(copies_of(value, found.text))
    return bool(spans[value]) or all(spans[part] for part in parts_of(fact))
