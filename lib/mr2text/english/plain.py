"""A fact in so many words, from nothing but its property's name and its value."""

import re
from typing import NamedTuple

from .grammar import PREPOSITIONS, article_for, is_plural
from .words import spaced

VALUE = "{}"  # where the value goes

_KIND = re.compile(r"(.* )?(type|kind)|instance of")
_ADJECTIVE = re.compile(r".*(ed|ly|ble|less|free|proof|ive|ous|ful|safe|ant|tional|ic)")
_PREDICATE = re.compile(r"\w{3,}(ed|ble|ive|ous)|flag|flg")
_PARTICIPLE = re.compile(r"\w{3,}[^e]ed|born|built")
_AUXILIARIES = {"is": "not", "was": "not", "can": "not", "has": "no"}  # each with its denial
_VERBS = {"contains", "includes", "requires", "uses", "owns", "replaces", "follows", "depicts"}
_ONE_OR_MANY = {"species", "series", "means", "news", "headquarters"}
_RELATIONS = {*PREPOSITIONS, "near", "after", "before"}


class Saying(NamedTuple):
    noun: str  # if it is said of the subject's "fee", and not of the subject itself
    predicate: str  # "is {}", "has {} bedrooms", "has no garden"


def saying(name: str, value: str, polarity: bool | None = None) -> Saying:
    """How to say that the property `name` has a value, or else a yes or a no."""
    words = _words(name)
    label, first, last = " ".join(words), words[0], words[-1]
    if polarity is not None:
        done = len(words) > 1 and last.endswith("ed") and is_plural(first)
        shaped = _ADJECTIVE.fullmatch(last) or _RELATIONS.intersection(words)
        # "Pets allowed" is had, and "family friendly" is.
        link = "is" if shaped and not done else "has"
        verb, *rest = words if first in _AUXILIARIES else [link, *words]
        return Saying("", " ".join([verb, *[_AUXILIARIES[verb]] * (not polarity), *rest]))
    if is_kind(name):
        return Saying("", f"is {article_for(value)} {VALUE}")
    if first in _VERBS:
        return Saying("", " ".join([first, *["the"] * bool(words[1:]), *words[1:], VALUE]))
    if first in _AUXILIARIES or re.fullmatch(r"\w+[^s]s (in|at|on|for|to|with)", label):
        return Saying("", f"{label} {VALUE}")
    if last in _RELATIONS or (_PARTICIPLE.fullmatch(first) and _RELATIONS.issuperset(words[1:2])):
        return Saying("", f"is {label} {VALUE}")
    if not is_plural(label) or last in _ONE_OR_MANY or PREPOSITIONS.intersection(words):
        return Saying(label, f"is {VALUE}")
    if re.fullmatch(r"\d[\d,]*", value):
        return Saying("", f"has {VALUE} {_singular(label) if value == '1' else label}")
    return Saying(label, f"{'are' if value[:1].isdigit() else 'include'} {VALUE}")


def plain_sentence(subject: str, name: str, value: str, polarity: bool | None = None) -> str:
    """ "Umber has no garden.", or "The fee of Umber is £8." With no subject, it is about "it"."""
    noun, predicate = saying(name, value, polarity)
    about = f"the {noun}{f' of {subject}' * bool(subject)}" if noun else subject or "it"
    before, found, after = predicate.rpartition(VALUE)
    said = f"{about} {before}{value * bool(found)}{after}"
    return f"{said[0].upper()}{said[1:]}."


def is_predicate(name: str) -> bool:
    """Whether the property is said of its subject, as "is open" and "vaccinated" are."""
    first, *rest = spaced(name).split() or [""]
    return first in _AUXILIARIES or bool(_PREDICATE.fullmatch([first, *rest][-1]))


def is_kind(name: str) -> bool:
    """Whether the property says what sort of thing its subject is."""
    return bool(_KIND.fullmatch(spaced(name)))


def _words(name: str) -> list[str]:
    """An acronym keeps its capitals, unless the whole name is in them."""
    words = spaced(name).split() or [""]
    capitals = {word.lower(): word for word in re.findall("[A-Z]{2,}(?![a-z])", name)}
    return [capitals.get(word, word) for word in words] if len(capitals) < len(words) else words


def _singular(nouns: str) -> str:
    return re.sub(r"(?:(?<=ss|sh|ch)e|(?<=x)e)?s$", "", re.sub("ies$", "y", nouns))
