"""The discourse phenomena of §4.3. Each rule asks whether word `i` of a parse marks one."""

from collections.abc import Sequence
from typing import NamedTuple

_CONTRASTS = {"however", "although", "though", "despite", "whereas", "nevertheless", "albeit"}
_SUBJECTS = {"nsubj", "nsubjpass", "expl"}


class Word(NamedTuple):
    text: str
    tag: str  # its part of speech, as the Penn Treebank spells it
    relation: str  # what it is to its head; a sentence's top word is its ROOT
    head: int  # the head's place in the text


Parse = Sequence[Word]


def contrast(parse: Parse, i: int) -> bool:
    """As in "cheap, but poorly rated"; not "nothing but chips"."""
    word = parse[i].text.lower()
    return word in _CONTRASTS or (word in ("but", "yet") and parse[i].relation == "cc")


def subordination(parse: Parse, i: int) -> bool:
    """An adverbial clause with a conjunction: "because it is cheap"."""
    word = parse[i]
    is_conjunction = word.relation == "mark" or word.tag == "WRB"
    return is_conjunction and parse[word.head].relation == "advcl"


def relative_clause(parse: Parse, i: int) -> bool:
    """As in "a pub which serves Thai food"."""
    return parse[i].relation == "relcl"


def aggregation(parse: Parse, i: int) -> bool:
    """Two verbs with one subject, "serves tea and welcomes children"; or "both … and"."""
    word = parse[i]
    joined = word.relation == "conj" and word.tag.startswith("VB")
    return word.relation == "preconj" or (joined and _subject(parse, i) is None)


def apposition(parse: Parse, i: int) -> bool:
    """As in "Umber, a pub, …". The article tells it from a list, which the parser labels alike."""
    has_article = any(word.head == i and word.relation == "det" for word in parse)
    return parse[i].relation == "appos" and has_article


def fronting(parse: Parse, i: int) -> bool:
    """A phrase or clause before the main subject: "By the river, Umber …"."""
    word = parse[i]
    if word.relation not in ("prep", "advcl") or parse[word.head].relation != "ROOT":
        return False
    subject = _subject(parse, word.head)
    return subject is not None and i < subject


RULES = (contrast, subordination, relative_clause, aggregation, apposition, fronting)


def style_of(parse: Parse) -> dict[str, int]:
    """1 or 0 for each phenomenon, the number of sentences, and the score that they add up to."""
    found = {rule.__name__: int(any(rule(parse, i) for i in range(len(parse)))) for rule in RULES}
    sentences = sum(word.relation == "ROOT" for word in parse)
    return found | {"sentences": sentences, "score": sum(found.values()) - sentences}


def _subject(parse: Parse, verb: int) -> int | None:
    places = (i for i, word in enumerate(parse) if word.head == verb and word.relation in _SUBJECTS)
    return next(places, None)
