"""A value as a noun phrase: its letter case, and "the" or "a" before it."""

import re

from mr2text.english.finding import holds
from mr2text.english.grammar import article_for
from mr2text.english.words import phrase_of

from .domain import PeopleDomain, Relation

_SOMEONES = re.compile(
    r"\b(?!People|Women|Men|Children|King'|Queen'|Knight|President)[A-Z]\w+['’]s\b"
)
_NUMBERED = re.compile(r" ([IVX]+|[\d–-]+)$")
_FAMILIES = {"family", "house", "dynasty", "clan"}
_COLLEGE_TEAM = re.compile(r" (football|basketball|baseball|hockey|soccer|lacrosse)$")


def noun_phrase(domain: PeopleDomain, relation: Relation, value: str) -> str:
    words = phrase_of(value)
    if relation.kind in ("role", "noun"):
        proper = words[:1] in domain.nationalities or "'s" in words[:2] or not value[1:].islower()
        value = value if proper else value[0].lower() + value[1:]
        if words[-1:] in relation.counted and words[:1] not in (("a",), ("an",), ("the",)):
            named = proper and value[0].isdigit()  # the 1958 Lune air crash
            return f"{'the' if named else article_for(value)} {value}"
        return (
            f"the {value}"
            if relation.kind == "noun" and _head_is_definite(domain, value)
            else value
        )
    if relation.kind == "award" and holds(words, relation.titles):
        return f"the title of {value}"
    if relation.kind == "award" and holds(words, [("hall", "of", "fame")]):
        return f"a place in the {value}"
    if relation.kind == "family":
        return f"the {value}{' family' * _FAMILIES.isdisjoint(words)}"
    if relation.kind == "team" and _COLLEGE_TEAM.search(value):
        return f"the {value} team"
    return f"the {value}" if _takes_the(domain, relation, value) else value


def _takes_the(domain: PeopleDomain, relation: Relation, value: str) -> bool:
    name = value.split(", ")[0] or value
    head, *rest = re.split(r" (?:of|for) ", name)
    words = head.split()
    if words[0].lower() == "the" or _SOMEONES.search(" ".join(words[:2])):
        return False
    if relation.kind not in ("place", "nationality", "body", "team"):
        return relation.kind == "award"
    if relation.kind == "team":  # the Detroit Tigers, but not FC Nantes or Las Palmas
        nickname = len(words) > 1 and re.fullmatch(r"[\w.-]+[^\Waiosu]s|Sox", words[-1])
        club = re.search(r"\b[A-Z][A-Z.]", name) or holds(phrase_of(name), relation.bare)
        return (words[-1] in domain.definite and not words[-1].isupper()) or bool(
            nickname and not club
        )
    if relation.kind == "place":  # the Isle of Man
        return words[-1] in domain.definite or bool(rest)
    if holds(phrase_of(head), relation.bare):
        return False
    if rest or _head_is_definite(domain, head) or words[0] in domain.definite_first:
        return True
    return relation.definite and not _NUMBERED.search(name)  # not World War II or Euro 2008


def _head_is_definite(domain: PeopleDomain, name: str) -> bool:
    """The head is the last word before any number or place: "Institute", in "Institute in Lune"."""
    head = re.split(r" (?:in|at|on) ", re.sub(r" [\d–-]+$", "", name))[0]
    return head.rpartition(" ")[2] in domain.definite
