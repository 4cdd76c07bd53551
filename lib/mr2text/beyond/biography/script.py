"""The script for a person's record."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from mr2text.data import MR, Slot
from mr2text.english.finding import holds
from mr2text.english.grammar import article_for
from mr2text.english.sentences import sentences_of
from mr2text.english.tokens import Tokens, detokenise
from mr2text.english.words import STOPS, phrase_of
from mr2text.neural import EncoderDecoder
from mr2text.planner.chain import END, Plan
from mr2text.planner.script import Clause, Sentence
from mr2text.slug2slug.inputs import Input

from .aggregation import Predicate, aggregated
from .clauses import supported_beginning, supported_clauses
from .domain import WORDLESS, PeopleDomain, is_placeholder, placeholder_of
from .ordering import is_coherent, story_of
from .record import record_of
from .referring import referring_expressions
from .values import Finder
from .wording import can_be_realised, inflected, plain_template, worded


class PersonScript:
    def __init__(self, domain: PeopleDomain, mr: MR) -> None:
        self._domain, self._mr, self._record = domain, mr, story_of(domain, mr)
        facts = record_of(domain, mr).facts
        self.subject = Slot(domain.subject, mr.values(domain.subject)[0])
        self.values = [Slot(name, value) for name in facts for value in facts[name]]
        # One placeholder takes a whole list.
        self.facts = [Slot(name, "") for name in self._record.facts]
        self._slots = {placeholder_of(name): name for name, _ in mr.slots}

    def sentences(self, reference: str) -> Iterator[Clause]:
        finder = Finder(self._domain, self._mr, tables=False)
        for tokens in map(finder.delexicalise, _lines(reference)):
            names = (self._slots[token] for token in tokens if token in self._slots)
            if plan := tuple(name for name in names if self._needs_words(name)):
                yield Clause(plan, _source(plan), tokens)

    def clauses(self, reference: str) -> Iterator[Clause]:
        finder = Finder(self._domain, self._mr, tables=True)
        for tokens in map(finder.delexicalise, _lines(reference)):
            for clause in supported_clauses(self._domain, self._record.name, tokens):
                plan = tuple(self._slots[token] for token in clause[1:] if is_placeholder(token))
                yield Clause(plan, _source(plan), clause)

    def input(self, plan: Sequence[Slot], network: EncoderDecoder, *, first: bool) -> Input:
        source = _source([slot.name for slot in plan])
        placeholders = set(filter(is_placeholder, network.target.words))
        return Input(source, frozenset(placeholders - {*source, placeholder_of(self.subject.name)}))

    licensed_input = input

    def filled(self, plan: Sequence[Slot], template: Tokens) -> str:
        values = {
            placeholder_of(name): cycle([slot.value for slot in slots if slot.name == name])
            for slots in ([self.subject], plan)
            for name, _ in slots
        }
        words = [next(values[token]) if token in values else token for token in template]
        for place, following in enumerate(words[1:]):
            if template[place] in ("a", "an"):
                words[place] = article_for(following)
        fixed = [place for place, token in enumerate(template) if token in values]
        text = detokenise([*words, *["."] * (template[-1] not in STOPS)], fixed)
        return text if 0 in fixed else text[0].upper() + text[1:]

    def checked(self, plan: Sequence[Slot], template: Tokens, first: bool) -> str | None:
        names = [slot.name for slot in plan]
        states_plan = list(filter(is_placeholder, template[1:])) == list(map(placeholder_of, names))
        if not states_plan or supported_beginning(self._domain, template) != template:
            return None
        if template[1] == "(" and not first:
            return None  # "She (born 1950) ..."
        text = self._alone(template, names)
        return None if holds(phrase_of(text), self._domain.misleading) else text

    def realisable(self, fact: Slot) -> bool:
        return can_be_realised(self._domain, self._record, fact.name)

    def coherent(self, plan: Plan) -> bool:
        return is_coherent(self._domain, self._record, plan)

    def plain(self, fact: Slot | None, first: bool) -> Sentence:
        template: Tokens = (placeholder_of(self.subject.name), "is", "a", "person", ".")
        plan = (fact.name,) if fact else ()
        if fact:
            template = plain_template(self._domain, self._record, fact.name)
        return Sentence(plan, template, self._alone(template, plan), realised=False)

    def edited(self, sentences: list[Sentence]) -> list[Sentence]:
        domain, record = self._domain, self._record
        if not self.facts:
            return sentences
        order = list(record.facts)
        clauses = [Predicate(each.plan, each.template[1:-1]) for each in sentences]
        clauses.sort(key=lambda clause: min(map(order.index, clause.slots)))
        plans = aggregated(domain, record, clauses)
        names = referring_expressions(domain, record, (plan for plan, _ in plans))
        plain = {slot for each in sentences if not each.realised for slot in each.plan}
        return [
            Sentence(plan, words, worded(domain, record, words, plan, name), plain.isdisjoint(plan))
            for (plan, words), name in zip(plans, names, strict=True)
        ]

    def _alone(self, template: Tokens, plan: Sequence[str]) -> str:
        """The clause as a sentence of its own."""
        words = inflected(self._domain, self._record, template, plan)
        return worded(self._domain, self._record, words, plan, self._record.name)

    def _needs_words(self, name: str) -> bool:
        return name == self.subject.name or self._domain.relation(name).kind not in WORDLESS


def _source(plan: Sequence[str]) -> Tokens:
    return *map(placeholder_of, plan), END


def _lines(reference: str) -> list[str]:
    """WikiPerson's sentences come one a line."""
    if "\n" in reference:
        return reference.split("\n")
    return [reference[start:end] for start, end in sentences_of(reference)]
