"""A record as a writer needs it: each fact once, and what the grammar must know of the person."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from mr2text.data.mr import MR
from mr2text.english.finding import holds
from mr2text.english.words import Phrase, phrase_of

from .dates import date_parts
from .domain import BIRTH, WORDLESS, PeopleDomain, Relation

_TAIL = re.compile(r"(?<=\S)\s+\([^()]*\)$")
_COMMA = re.compile(r", (?![^()]*\))")
# What follows a comma inside one name: "Ada Quill, 2nd Countess of Lune", "Acme, Inc."
_SAME_NAME = re.compile(
    r"[a-z]|\d+(st|nd|rd|th)\b|(Jr|Sr|Inc|Ltd|I+|Baron\w*|Count\w*|Du[kc]\w+|Earl|Prince\w*"
    r"|Viscount\w*|Marqu\w+|Lord|Lady|King|Queen|Republic of|\w*[gG]rav(e|ine)|Archdu\w+"
    r"|Grand Du\w+|Crown Prince\w*|Elect(or|ress)|Dauphine?|Infant[ae]|Emperor|Empress"
    r"|Holy Roman)\b"
)


@dataclass(frozen=True)
class Record:
    name: str
    facts: Mapping[str, list[str]]  # the values that need words
    pronoun: str  # empty if the record gives no gender that the domain has one for
    dead: bool
    family_name: str  # empty if the record gives none


def record_of(domain: PeopleDomain, mr: MR) -> Record:
    """The record of an MR that `domain.check` has passed."""
    relations = [domain.relation(name) for name in dict.fromkeys(name for name, _ in mr.slots)]
    facts = {
        relation.name: _distinct(relation, values_of(relation, mr))
        for relation in sorted(relations, key=lambda relation: _place_in_text(domain, relation))
        if relation.kind not in WORDLESS
    }
    genders = [phrase_of(v) for each in domain.of_kind("gender") for v in mr.values(each.name)]
    pronouns = [
        word for word, each in domain.pronouns.items() if all(g in each.values for g in genders)
    ]
    years = [
        date_parts(value)[0]
        for relation in relations
        if relation.event == BIRTH and relation.kind == "date"
        for value in facts[relation.name]
    ]
    return Record(
        name=without_tail(mr.values(domain.subject)[0]),
        facts=facts,
        pronoun=pronouns[0] if genders and pronouns else "",
        dead=any(relation.event not in ("", BIRTH) for relation in relations)
        or any(0 < year < domain.dead_if_born_before for year in years),
        family_name=next(
            (v for each in domain.of_kind("surname") for v in mr.values(each.name)), ""
        ),
    )


def values_of(relation: Relation, mr: MR) -> list[str]:
    """The slot's values. If it has only one, that may be a list typed with commas."""
    values = mr.values(relation.name)
    if len(values) > 1 or not relation.listed:
        return values
    items: list[str] = []
    for part in filter(None, _COMMA.split(values[0].strip(", "))):
        headless = relation.heads and not holds(phrase_of(part), relation.heads)
        one_word = relation.kind == "person" and " " not in part
        proper = relation.kind not in ("role", "noun")
        if items and (
            headless or one_word or (proper and _SAME_NAME.match(part.removeprefix("and ")))
        ):
            items[-1] += f", {part}"
        else:
            items.append(part.removeprefix("and "))
    return items or values


def is_part_of(role: str, others: Iterable[str]) -> bool:
    """Whether a longer role holds it, as "chess coach" holds "chess"."""
    own = phrase_of(without_tail(role))
    return any(own != (other := phrase_of(each)) and holds(other, [own]) for each in others)


def without_tail(value: str) -> str:
    """Wikipedia tells namesakes apart by a tail in brackets, which is no part of the name."""
    return _TAIL.sub("", value)


def _distinct(relation: Relation, values: Sequence[str]) -> list[str]:
    if relation.kind == "date":
        values = [value for i, value in enumerate(values) if not _is_implied(i, values)]
    distinct: dict[Phrase, str] = {}
    for value in values:
        distinct.setdefault(phrase_of(without_tail(value)), value)
    return list(distinct.values())


def _is_implied(index: int, dates: Sequence[str]) -> bool:
    """Whether an earlier date is the same, or any other is the same with more detail."""
    own = date_parts(dates[index])
    readable = own[0] and (own[1] or not own[2])  # 4/5/1950 may be in April or in May
    return bool(readable) and any(
        all(part in (0, theirs) for part, theirs in zip(own, other, strict=True))
        and (other != own or i < index)
        for i, other in enumerate(map(date_parts, dates))
    )


def _place_in_text(domain: PeopleDomain, relation: Relation) -> tuple[bool, bool, int]:
    names = list(domain.relations)
    place = names.index(relation.name) if relation.name in names else len(names)
    at_the_end = relation.event not in ("", BIRTH)
    return at_the_end, not relation.leads and not at_the_end, place
