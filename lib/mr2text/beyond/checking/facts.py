"""An MR as facts, each of which can be said in a plain sentence."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from mr2text.data.mr import MR, Slot, name_key
from mr2text.english.grammar import PREPOSITIONS, is_plural, starts_with_vowel
from mr2text.english.words import spaced

_NAMING = ("name", "nameid", "entity", "title", "label")
_POLAR = {"yes": True, "true": True, "no": False, "false": False, "none": False}
_NO_VALUE = ("", "?", "dontcare")
_KIND = re.compile(r"(.* )?(type|kind)|instance of")
_ADJECTIVE = re.compile(r".*(ed|ly|ble|less|free|proof|ive|ous|ful)")
_OPENINGS = {"is", "has", "for"}
_VERBS = {"contains", "includes", "requires", "uses", "owns", "replaces", "follows", "depicts"}
_RELATIONS = {*PREPOSITIONS, "near", "after", "before"}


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
        return bool(_KIND.fullmatch(self.property))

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
        subject = without_aside(self.subject) or "it"
        words, value = self.property.split() or [""], self.value
        verb = words[0] in ("is", "has", "was", "can")
        if self.is_indifferent():
            said = f"you do not care about the {self.property}"
        elif self.is_topic():
            said = f"the {self.property} of {subject} is in question"
        elif self.polarity() is not None:
            done = len(words) > 1 and words[-1].endswith("ed") and is_plural(words[0])
            shaped = _ADJECTIVE.fullmatch(words[-1]) or _RELATIONS.intersection(words)
            adjective = shaped and not done  # "pets allowed" is had, and "family friendly" is
            link, *rest = words if verb else ["is" if adjective else "has", *words]
            denial = [] if self.polarity() else ["no" if link == "has" else "not"]
            said = " ".join([subject, link, *denial, *rest])
        elif self.is_name():
            said = f"the {self.property} is {value}"
        elif self.is_kind():
            said = f"{subject} is {'an' if starts_with_vowel(value) else 'a'} {value}"
        elif value.isdigit() and len(words) == 1 and is_plural(self.property):
            said = f"{subject} has {value} {self.property}"
        elif verb or re.fullmatch(r"\w+[^s]s (in|at|on|for|to|with)", self.property):
            said = f"{subject} {self.property} {value}"
        elif words[-1] in _RELATIONS or re.fullmatch(r"\w{3,}[^e]ed|born|built", words[0]):
            said = f"{subject} is {self.property} {value}"
        else:
            said = f"the {self.property}{f' of {subject}' * bool(self.subject)} is {value}"
        return f"{said[0].upper()}{said[1:]}."

    def plainly(self) -> str:
        """The sentence, fit to be printed: an acronym keeps its capitals, and a verb is a verb."""
        words, subject = self.property.split(), without_aside(self.subject)
        if _VERBS.intersection(words[:1]) and subject and self.polarity() is None:
            return (
                " ".join([subject, words[0], *["the"] * bool(words[1:]), *words[1:], self.value])
                + "."
            )
        capitals = {word.lower(): word for word in re.findall(r"\b[A-Z]{2,}\b", self.slot.name)}
        if len(capitals) < len(words):
            words = [capitals.get(word, word) for word in words]
        return self._replace(property=" ".join(words)).sentence()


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
