"""Finding a record's values in a text, and putting placeholders in their place."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from mr2text.data.mr import MR, Slot
from mr2text.english.tokens import Tokens, tokenise
from mr2text.english.words import Phrase, phrase_of, split_words

from .dates import is_whole_date, spellings
from .domain import BIRTH, PeopleDomain, Relation, placeholder_of
from .record import values_of, without_tail
from .wording import table_word

_EVENTS = {"born": BIRTH, "birth": BIRTH, "died": "death", "death": "death", "buried": "burial"}


class Found(NamedTuple):
    """Words `start` to `end`, exclusive, and the values that they may be."""

    start: int
    end: int
    slots: list[Slot]


class Finder:
    """Looks for values as they stand and, with `tables`, in other words and spellings."""

    def __init__(self, domain: PeopleDomain, mr: MR, tables: bool) -> None:
        self._forms: dict[Phrase, list[Slot]] = {}
        relations = map(domain.relation, dict.fromkeys(name for name, _ in mr.slots))
        for relation in sorted(relations, key=lambda relation: relation.kind != "name"):
            for value in values_of(relation, mr) if relation.kind != "gender" else ():
                forms = [value, without_tail(value), *_rewordings(relation, value) * tables]
                for form in dict.fromkeys(phrase_of(form) for form in forms if form):
                    self._forms.setdefault(form, []).append(Slot(relation.name, value))
        self._domain = domain
        self._lengths: dict[str, list[int]] = {}
        for form in sorted(filter(None, self._forms), key=len, reverse=True):
            self._lengths.setdefault(form[0], []).append(len(form))

    def scan(self, keys: list[str]) -> Iterator[Found]:
        """The longest values, left to right, without overlap."""
        end = 0
        for start, key in enumerate(keys):
            for length in self._lengths.get(key, ()) if start >= end else ():
                form = tuple(keys[start : start + length])
                if form in self._forms:
                    yield Found(start, end := start + len(form), self._forms[form])
                    break

    def delexicalise(self, sentence: str) -> Tokens:
        """A value of two slots, as Rome may be, goes to the one whose event was last spoken of."""
        words, tokens, position = split_words(sentence), [], 0
        events = events_before(words.keys)
        for start, end, slots in self.scan(words.keys):
            tokens += tokenise(sentence[position : words.spans[start][0]])
            event = events[start]
            slot = min(slots, key=lambda slot: self._domain.relation(slot.name).event != event)
            tokens.append(placeholder_of(slot.name))
            position = words.spans[end - 1][1]
        return (*tokens, *tokenise(sentence[position:]))


def _rewordings(relation: Relation, value: str) -> list[str]:
    is_date = relation.kind == "date" or is_whole_date(value)
    return [table_word(relation, value), *(spellings(value) if is_date else ())]


def events_before(keys: list[str], stops: Container[int] = ()) -> list[str]:
    """At each word, the event that its sentence last spoke of, outside any closed brackets."""
    events, event, outside = [], "", list[str]()
    for place, key in enumerate(keys):
        events.append(event)
        if key == "." or place in stops:
            event, outside = "", []
        elif key == "(":
            outside.append(event)
        elif key == ")":
            event = outside.pop() if outside else ""
        else:
            event = _EVENTS.get(key, event)
    return events
