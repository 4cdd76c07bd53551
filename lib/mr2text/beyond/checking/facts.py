"""An MR as facts, each of which can be said in a plain sentence."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from mr2text.data.mr import MR, Slot, name_key
from mr2text.english.plain import is_kind, plain_sentence
from mr2text.english.words import spaced

_NAMING = ("name", "nameid", "entity", "title", "label")
_POLAR = {"yes": True, "true": True, "no": False, "false": False, "none": False}
_NO_VALUE = ("", "?", "dontcare")
_OPENINGS = {"is", "has", "for"}


class Fact(NamedTuple):
    slot: Slot  # as the MR has it
    subject: str
    property: str
    value: str

    def polarity(self) -> bool | None:
        """Yes or no, if the value is one of those."""
        return _POLAR.get(self.value.lower())

    def is_name(self) -> bool:
        return self.value == self.subject

    def is_only_a_name(self) -> bool:
        """ "The city is Ostby" says more than that."""
        return self.is_name() and name_key(self.property) in _NAMING

    def is_kind(self) -> bool:
        return is_kind(self.property)

    def is_topic(self) -> bool:
        """Whether the text need only bring the property up, as a question does."""
        return name_key(self.value) in _NO_VALUE

    def is_indifferent(self) -> bool:
        return name_key(self.value) == "dontcare"

    def parted(self, known: Collection[str]) -> "Fact":
        """With spaces in a property such as `hasusbport`, if a text has the words for them."""
        name, parts = self.property, []
        while name.isalpha() and name not in known:
            heads = (name[:n] for n in range(len(name) - 3, 1, -1))
            found = (head for head in heads if head in _OPENINGS or (head[2:] and head in known))
            if not (head := next(found, "")):
                break
            parts.append(head)
            name = name.removeprefix(head)
        # "Carpet" is not parted for a text about a car.
        sure = name in known or len(set(parts) - _OPENINGS) > 1
        return self._replace(property=" ".join([*parts, name])) if sure else self

    def sentence(self) -> str:
        subject = without_aside(self.subject)
        if self.is_indifferent():
            return f"You do not care about the {self.property}."
        if self.is_topic():
            return f"The {self.property} of {subject or 'it'} is in question."
        if self.is_name():
            return f"The {self.property} is {self.value}."
        name = self.slot.name if spaced(self.slot.name) == self.property else self.property
        return plain_sentence(subject, name, self.value, self.polarity())


def facts_of(mr: MR) -> list[Fact]:
    subjects = mr.subjects or tuple(_subjects(mr))
    return [
        Fact(slot, _plain(subject), spaced(slot.name), _plain(slot.value))
        for subject, slot in zip(subjects, mr.slots, strict=True)
    ]


def in_sentences(facts: Iterable[Fact]) -> str:
    """A property's values share a sentence. Apart, they would seem to contradict each other."""
    groups: dict[tuple[str, str], list[Fact]] = {}
    for fact in dict.fromkeys(facts):
        groups.setdefault((fact.subject, fact.property), []).append(fact)
    joined = (g[0]._replace(value=" and ".join(f.value for f in g)) for g in groups.values())
    return " ".join(fact.sentence() for fact in joined)


def without_aside(value: str) -> str:
    """ "Mercury (planet)" is written "Mercury"."""
    return re.sub(r"(?<=\S) \(.*\)$", "", value)


def _subjects(mr: MR) -> Iterator[str]:
    """A slot is about the thing last named. With no name, the first value may serve as one."""
    keys = [name_key(slot.name) for slot in mr.slots]
    naming = next((key for key in _NAMING if key in keys), None)
    if naming is None and keys and mr.slots[0].value[:1].isupper():
        naming = keys[0]
    names = [slot.value for key, slot in zip(keys, mr.slots, strict=True) if key == naming]
    seen: list[str] = []
    for key in keys:
        in_turn = keys.count(key) == len(names)  # as in name, name, price, price
        place = seen.count(key) if in_turn else max(0, seen.count(naming or "") - 1)
        yield names[place] if names else ""
        seen.append(key)


def _plain(value: str) -> str:
    """Without the marks of RDF: `Alan_Bean`, `"1932"^^xsd:date`."""
    return re.sub(r'^"(.*)"(\^\^\S+|@\w+)?$', r"\1", value).replace("_", " ")
