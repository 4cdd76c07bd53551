"""A text, read once: its terms, its typed values, its sentences and their clauses."""

from bisect import bisect, bisect_left
from functools import cached_property

from mr2text.english.markup import without_markup
from mr2text.english.sentences import JOINERS, clauses_of, parts_of, sentences_of
from mr2text.english.terms import terms_of
from mr2text.english.words import Span


class Passage:
    def __init__(self, text: str) -> None:
        self.text, self.plain = text, without_markup(text)
        self.terms = terms_of(self.plain)
        self.words = [term.word for term in self.terms]
        self.sentences = sentences_of(self.plain)

    @cached_property
    def clauses(self) -> list[Span]:
        spans = (span for each in self.sentences for span in clauses_of(self.plain, each))
        return [
            span for span in spans if any(self.terms[i].kind != "sign" for i in self.within(span))
        ]

    @cached_property
    def parts(self) -> list[Span]:
        return [part for clause in self.clauses for part in parts_of(self.plain, clause)]

    def within(self, span: Span) -> range:
        """The places of the terms that start in the span."""
        return range(*(bisect_left(self.terms, (end,)) for end in span))

    def around(self, span: Span, spans: list[Span]) -> Span:
        """Of the sentences or the clauses, the one that holds the span."""
        place = bisect(spans, (span[0], len(self.text) + 1)) - 1
        return spans[place] if place >= 0 else span

    def phrase(self, place: int, step: int, reach: int) -> list[int]:
        """The next places in one direction, up to a sign or a word that joins phrases."""
        places = []
        for near in range(place + step, place + step * (reach + 1), step):
            if not 0 <= near < len(self.terms) or self.words[near] in JOINERS:
                break
            if self.terms[near].kind == "sign" and (self.words[near] != ":" or step > 0):
                break
            places.append(near)
        return places
