"""A text beside its record: what is found, and what is left over on either side."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from mr2text.english.negation import negator_of
from mr2text.english.terms import PERSONAL, Term, abbreviates
from mr2text.english.values import Quantity
from mr2text.english.words import Span, spaced
from mr2text.seams.alignment import Alignment

from .claims import Claims
from .facts import Fact, without_aside
from .findings import Values
from .passage import Passage
from .record import record_of, terms_in

_UNIONS = {"america": "us", "american": "us", "britain": "uk", "british": "uk"}
_PHRASE = 8  # words


class Comparison(Passage):
    """`alignment` holds the MR and the text and, if `ruled`, what a domain has found in them."""

    def __init__(self, alignment: Alignment, ruled: bool = False) -> None:
        super().__init__(alignment.text)
        self.alignment, self._ruled, self.record = alignment, ruled, record_of(alignment.mr)
        words = {key for term in self.terms if term.word.isalpha() for key in term.keys}
        given = self.record.facts
        self.facts = given if alignment.mr.record else [fact.parted(words) for fact in given]
        self._cells = {fact.slot: cell for fact, cell in self.record.cells.items()}
        self.claims = Claims(self.record, self)
        self.values = Values(self.claims)
        self._phrases: dict[str, set[int]] = {}
        self._places: dict[str, list[int]] = {}
        self._claimed: dict[str, set[int]] = {}  # for a value, the places of any of its spellings
        for place, term in enumerate(self.terms):
            for key in term.keys:
                self._places.setdefault(key, []).append(place)
        self._add_initials()
        self._add_compounds()
        self._add_abbreviated()
        self._add_spellings()
        self._opposites = set(self._add_opposites())
        self.known = self._known()

    def places(self, phrase: str) -> set[int]:
        """Those of the text's terms that are any of the phrase's."""
        if phrase not in self._phrases:
            found = (self._places_of(term, phrase) for term in _telling(phrase))
            self._phrases[phrase] = set().union(*found, self._claimed.get(phrase, ()))
        return self._phrases[phrase]

    def share(self, phrase: str) -> float:
        """How much of the phrase the text has."""
        if phrase in self._claimed:
            return 1.0
        terms = _telling(without_aside(phrase))
        found = [bool(self._places_of(term, phrase)) for term in terms]
        if any(term.kind == "number" and not it for term, it in zip(terms, found, strict=True)):
            return sum(found) / len(found) / 2
        return sum(found) / len(found) if found else float(phrase in self.text)

    def label(self, fact: Fact) -> str:
        """Its property, less any unit."""
        cell = self._cells[fact.slot]
        return cell.label if cell.values else fact.property

    def names(self, fact: Fact) -> tuple[str, ...]:
        """What its value stands for, if that is a code such as GB."""
        return self._cells[fact.slot].names

    def is_typed(self, fact: Fact) -> bool:
        return self._cells[fact.slot].is_whole and fact.polarity() is None

    def wording(self, fact: Fact) -> str:
        """The words that state a fact: its value or, for a yes or a no, its property."""
        if fact.polarity() is None and not fact.is_topic():
            return fact.value
        return spaced(fact.slot.name.rpartition(".")[2]) if self.record.mr.record else fact.property

    def is_vouched_for(self, fact: Fact) -> bool:
        """Whether a domain has found the fact, or lets it go unsaid."""
        faulted = fact.slot.name in (*self.alignment.missing, *self.alignment.wrong)
        return self._ruled and (bool(self.alignment.support.get(fact.slot)) or not faulted)

    def is_shared(self, fact: Fact) -> bool:
        """Whether the words of a fact could all be there for the sake of others."""
        if fact.property.endswith("name") and fact.value in fact.subject:
            return False
        own = self.places(fact.value)
        if any(self.words[place] in PERSONAL for place in own):
            return False
        users = {user for place in own for user in self._users.get(place, ())}
        rivals = [
            self.places(user if isinstance(user, str) else user.value)
            for user in users - {fact, fact.value}
        ]
        return own <= set().union(*rivals) and len(own) <= len(rivals) * len(_telling(fact.value))

    def unknown(self, span: Span) -> list[Term]:
        places = self.within(span)
        return [self.terms[i] for i in places if i not in self.known and self.terms[i].states]

    def denial(self, places: Iterable[int]) -> Span | None:
        """From a negation to the last of these terms, if the first of them is under one."""
        if not (own := sorted(places)):
            return None
        end = self.within(self.around(self.terms[own[0]][:2], self.clauses)).stop
        last = own[max(0, bisect_left(own, min(end, own[0] + _PHRASE)) - 1)]
        if (negator := self.negator(own[0], last)) is None:
            return None
        return self.terms[min(negator, own[0])].start, self.terms[max(negator, last)].end

    def negator(self, first: int, last: int) -> int | None:
        """The place of the word that denies these terms. The data's own words deny nothing."""
        if opposite := self._opposites.intersection(range(first, last + 1)):
            return min(opposite)
        found = negator_of(self.words, range(first, last + 1), self._stating)
        return None if found in self._stating else found

    @cached_property
    def _stating(self) -> set[int]:
        return set().union(*(self.places(self.wording(fact)) for fact in self.facts))

    @cached_property
    def _users(self) -> dict[int, list[Fact | str]]:
        """For each term, the facts and the subjects that it may state."""
        users: dict[int, list[Fact | str]] = {}
        everyone: list[Fact | str] = [fact for fact in self.facts if not fact.is_name()]
        everyone += {fact.subject for fact in self.facts}
        for user in everyone:
            for place in self.places(user if isinstance(user, str) else user.value):
                users.setdefault(place, []).append(user)
        return users

    def _places_of(self, term: Term, phrase: str) -> list[int]:
        keys = term.keys | {f"initials {each}" for each in _initials(phrase) if term.kind == "name"}
        return [place for key in keys for place in self._places.get(key, ())]

    def _add_initials(self) -> None:
        for place, term in enumerate(self.terms):
            if len(term.word) > 1 and self.text[term.start : term.end].isupper():
                self._places.setdefault(f"initials {term.word}", []).append(place)
            elif term.word in _UNIONS:
                self._places.setdefault(f"initials {_UNIONS[term.word]}", []).append(place)

    def _add_compounds(self) -> None:
        """ "Wi-Fi" and "check in" are also `wifi` and `checkin`."""
        for place, (one, other) in enumerate(pairwise(self.terms)):
            if one.word.isalpha() and other.word.isalpha() and (one.states or other.states):
                self._places.setdefault(one.word + other.word, []).extend((place, place + 1))

    def _add_abbreviated(self) -> None:
        """ "Road" is the `Rd` of a value. With a vowel, it may be a word or a name in full."""
        shorts = (
            term
            for fact in self.record.worded
            for term in (terms_in(fact.value) if " " in fact.value and not fact.rows else ())
            if re.fullmatch("[^aeiouy]{2,4}", term.word) and term.word not in self._places
        )
        for short in {term.word for term in shorts}:
            if places := [i for i, word in enumerate(self.words) if abbreviates(short, word)]:
                self._places[short] = places

    def _add_spellings(self) -> None:
        """Values in other units, codes spelt out, "a bathroom" for 1 and "no fee" for 0."""
        for claim in self.claims.typed:
            for fact in (fact for fact in claim.facts if self._cells[fact.slot].is_whole):
                self._claimed.setdefault(fact.value, set()).update(self.within(claim.span))
        for fact in self.facts:
            places: list[int] = []
            if fact.value in ("0", "1"):
                articles = ("a", "an", "single") if fact.value == "1" else ("no", "without")
                named = self.places(self.label(fact))
                places = [i - 1 for i in named if i and self.words[i - 1] in articles]
            elif names := self._cells[fact.slot].names:
                places = [
                    place for name in names if self.share(name) == 1 for place in self.places(name)
                ]
            elif re.fullmatch("[A-Z]{2,5}", fact.value) and not self._places.get(
                fact.value.lower()
            ):
                places = self._spelt_out(fact.value.lower())
            if places:
                self._claimed.setdefault(fact.value, set()).update(places)

    def _spelt_out(self, code: str) -> list[int]:
        """ "Nova Scotia" for NS, and "Idaho" for ID."""
        for start, term in enumerate(self.terms):
            if term.kind == "name" and term.word[0] == code[0] and not self.claims.inside(term[:2]):
                run = self.terms[start : start + len(code)]
                if "".join(each.word[0] * (each.kind == "name") for each in run) == code:
                    return list(range(start, start + len(code)))
                if len(code) < 4 and abbreviates(code, term.word, loosely=True):
                    return [start]
        return []

    def _add_opposites(self) -> Iterator[int]:
        """ "Unpaid" states a yes or a no about what is paid."""
        polar = (self.wording(fact) for fact in self.facts if fact.polarity() is not None)
        keys = {key for phrase in polar for term in terms_in(phrase) for key in term.keys}
        for place, word in enumerate(self.words) if keys else ():
            if (found := re.fullmatch(r"(?:un|non|in|dis)(\w{4,})", word)) and word not in keys:
                for key in keys.intersection(terms_in(found[1])[0].keys):
                    self._places.setdefault(key, []).append(place)
                    yield place

    def _known(self) -> set[int]:
        mr = self.alignment.mr
        phrases = {spaced(each.act) for each in (mr, *mr.acts)}
        for fact in self.facts:
            phrases |= {fact.subject, fact.property, self.wording(fact)}
            phrases |= {"care matter preference"} if fact.is_indifferent() else set()
        # Whatever is given in degrees is a temperature, even under the label `high`.
        values = (each for cell in self._cells.values() for each in cell.values)
        phrases |= {e.unit.dimension for e in values if isinstance(e, Quantity) and e.unit}
        phrases = {phrase for phrase in phrases if "://" not in phrase}
        known = {place for phrase in phrases for place in self.places(phrase)}
        keys = {key for phrase in phrases for term in terms_in(phrase) for key in term.keys}
        known.update(place for key in keys for place in self._places.get(key, ()))
        labels = set().union(*self.record.labels.values(), *self.record.table_labels.values())
        known.update(place for place, words in self.claims.labels.items() if words & labels)
        # A value answers to `values`, whether it is right or not.
        known.update(place for claim in self.claims.typed for place in self.within(claim.span))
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


@lru_cache(maxsize=16384)
def _telling(phrase: str) -> list[Term]:
    """The terms by which a phrase is recognised: all of them, only if none states anything."""
    terms = terms_in(phrase)
    return [term for term in terms if term.states or term.kind == "negator"] or terms


@lru_cache(maxsize=4096)
def _initials(phrase: str) -> set[str]:
    """ "United States of America" is the USA and the US."""
    letters = "".join(word[0] for word in phrase.split() if word[0].isupper()).lower()
    return {letters, letters[:2]} if len(letters) > 1 else set()
