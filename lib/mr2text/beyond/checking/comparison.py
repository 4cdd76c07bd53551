"""A text's terms beside an MR's: what is found, and what is left over on either side."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from mr2text.english.negation import negator_of
from mr2text.english.numbers import roundings
from mr2text.english.sentences import JOINERS, sentences_of
from mr2text.english.terms import PERSONAL, Term, terms_of
from mr2text.english.words import Span, spaced
from mr2text.seams.alignment import Alignment

from .facts import Fact, facts_of, without_aside

_UNIONS = {"america": "us", "american": "us", "britain": "uk", "british": "uk"}
_REACH = 4  # words


class Comparison:
    """`alignment` holds the MR and the text and, if `ruled`, what a domain has found in them."""

    def __init__(self, alignment: Alignment, ruled: bool = False) -> None:
        self.alignment, self.text, self._ruled = alignment, alignment.text, ruled
        self.terms = terms_of(self.text)
        words = {key for term in self.terms if term.word.isalpha() for key in term.keys}
        self.facts = [fact.parted(words) for fact in facts_of(alignment.mr)]
        self.sentences = sentences_of(self.text)
        self._phrases: dict[str, set[int]] = {}
        self._places: dict[str, list[int]] = {}
        for place, term in enumerate(self.terms):
            for key in term.keys:
                self._places.setdefault(key, []).append(place)
        self._add_initials()
        self._add_ones()
        self.known = self._known()
        self._words = [term.word or "0" for term in self.terms]
        self._values = {i for fact in self.facts for i in self.places(self.wording(fact))}

    def places(self, phrase: str) -> set[int]:
        """Those of the text's terms that are any of the phrase's."""
        if phrase not in self._phrases:
            found = (self._places_of(term, phrase) for term in _telling(phrase))
            self._phrases[phrase] = {place for places in found for place in places}
        return self._phrases[phrase]

    def share(self, phrase: str) -> float:
        """How much of the phrase the text has."""
        terms = _telling(without_aside(phrase))
        found = [bool(self._places_of(term, phrase)) for term in terms]
        if any(term.kind == "number" and not it for term, it in zip(terms, found, strict=True)):
            return sum(found) / len(found) / 2
        return sum(found) / len(found) if found else float(phrase in self.text)

    def wording(self, fact: Fact) -> str:
        """The words that state a fact: its value or, for a yes or a no, its property."""
        return fact.property if fact.polarity() is not None or fact.is_topic() else fact.value

    def is_vouched_for(self, fact: Fact) -> bool:
        """Whether a domain has found the fact, or lets it go unsaid."""
        faulted = fact.slot.name in (*self.alignment.missing, *self.alignment.wrong)
        return self._ruled and (bool(self.alignment.support.get(fact.slot)) or not faulted)

    def is_shared(self, fact: Fact) -> bool:
        """Whether the words of a fact could all be there for the sake of others."""
        if fact.property.endswith("name") and fact.value in fact.subject:
            return False
        phrases = [each.value for each in self.facts if each != fact and not each.is_name()]
        phrases += {each.subject for each in self.facts} - {fact.value}
        own = self.places(fact.value)
        if any(self.terms[place].word in PERSONAL for place in own):
            return False
        rivals = [self.places(phrase) for phrase in phrases if own & self.places(phrase)]
        return own <= set().union(*rivals) and len(own) <= len(rivals) * len(_telling(fact.value))

    def within(self, span: Span) -> range:
        return range(*(bisect_left(self.terms, (end,)) for end in span))

    def unknown(self, span: Span) -> list[Term]:
        return [
            self.terms[i] for i in self.within(span) if i not in self.known and self.terms[i].states
        ]

    def denial(self, places: Iterable[int]) -> Span | None:
        """From a negation to the last of these terms, if the first of them is under one."""
        if not (own := sorted(places)):
            return None
        last = max(place for place in own if place < own[0] + 2 * _REACH)
        if (negator := self.negator(own[0], last)) is None:
            return None
        return self.terms[min(negator, own[0])].start, self.terms[max(negator, last)].end

    def negator(self, first: int, last: int) -> int | None:
        """The place of the word that denies these terms. The data's own words deny nothing."""
        found = negator_of(self._words, range(first, last + 1), self._values)
        own_word = found is not None and found in self.known and self._words[found] == "free"
        return None if own_word else found

    def neighbours(self, place: int, step: int) -> list[int]:
        """The next few places in one direction, as far as the phrase goes."""
        places = range(place + step, place + step * (_REACH + 1), step)
        return list(takewhile(self._continues, places))

    def _continues(self, place: int) -> bool:
        if not 0 <= place < len(self.terms):
            return False
        return self.terms[place].kind != "sign" and self.terms[place].word not in (*JOINERS, "with")

    def _places_of(self, term: Term, phrase: str) -> list[int]:
        keys = roundings(term.keys) if term.kind == "number" else term.keys
        keys |= {f"initials {letters}" for letters in _initials(phrase) if term.kind == "name"}
        return [place for key in keys for place in self._places.get(key, ())]

    def _add_initials(self) -> None:
        for place, term in enumerate(self.terms):
            if len(term.word) > 1 and self.text[term.start : term.end].isupper():
                self._places.setdefault(f"initials {term.word}", []).append(place)
            elif term.word in _UNIONS:
                self._places.setdefault(f"initials {_UNIONS[term.word]}", []).append(place)

    def _add_ones(self) -> None:
        """ "A bathroom" states that there is one."""
        for fact in self.facts:
            for place in self.places(fact.property) if fact.value == "1" else ():
                if place and self.terms[place - 1].word in ("a", "an", "single"):
                    self._places.setdefault("1", []).append(place - 1)

    def _known(self) -> set[int]:
        mr = self.alignment.mr
        phrases = {spaced(each.act) for each in (mr, *mr.acts)}
        for fact in self.facts:
            phrases |= {fact.subject, fact.property, self.wording(fact)}
            phrases |= {"care matter preference"} if fact.is_indifferent() else set()
        known = {place for phrase in phrases for place in self.places(phrase)}
        keys = {key for phrase in phrases for term in _terms_in(phrase) for key in term.keys}
        known.update(place for key in keys for place in self._places.get(key, ()))
        # A text may count a property's values: "two official languages".
        for (_, name), count in Counter(fact[1:3] for fact in self.facts).items():
            for place in self._places.get(str(count), ()) if count > 1 else ():
                if self.places(name).intersection(self.neighbours(place, 1)):
                    known.add(place)
        for mentions in self.alignment.support.values():
            known.update(i for each in mentions for i in self.within((each.start, each.end)))
        return known


def runs(text: str, terms: Sequence[Term]) -> Iterator[Span]:
    """Terms that stand close together, as one span."""
    start = end = -1
    for term in terms:
        if end >= 0 and not re.fullmatch(r"[ -]*(\w{1,4}[ -]){0,2}", text[end : term.start]):
            yield start, end
            start = -1
        start, end = term.start if start < 0 else start, term.end
    if terms:
        yield start, end


@lru_cache(maxsize=4096)
def _terms_in(phrase: str) -> list[Term]:
    return [term for term in terms_of(f", {phrase}") if term.kind != "sign"]


def _telling(phrase: str) -> list[Term]:
    """The terms by which a phrase is recognised: all of them, only if none states anything."""
    terms = _terms_in(phrase)
    return [term for term in terms if term.states or term.kind == "negator"] or terms


@lru_cache(maxsize=4096)
def _initials(phrase: str) -> set[str]:
    """ "United States of America" is the USA and the US."""
    letters = "".join(word[0] for word in phrase.split() if word[0].isupper()).lower()
    return {letters, letters[:2]} if len(letters) > 1 else set()
