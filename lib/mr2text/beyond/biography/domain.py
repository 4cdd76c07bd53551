"""A domain of people's records. Unlike other domains, it takes slots that it has never seen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from mr2text.data.errors import InputError, unknown
from mr2text.data.mr import DEFAULT_ACT, MR, Slot, name_key
from mr2text.data.notation import MRLike, parse_mr
from mr2text.english.tokens import Tokens
from mr2text.english.words import Phrase, phrase_of
from mr2text.slug2slug.domain.schema import Domain

Kind = Literal[
    "name", "gender", "surname", "silent", "role", "nationality", "date", "place",
    "person", "family", "body", "team", "award", "noun", "verbatim",
]  # fmt: skip
Rewrites = Mapping[Tokens, Tokens]

WORDLESS = ("name", "gender", "surname", "silent")  # the kinds that no sentence is planned for
DEAD = "dead"  # the variant for a person who has died
SEVERAL = "several"  # and the one for a slot with more than one value
BIRTH = "birth"  # every other event implies a death


@dataclass(frozen=True)
class Relation:
    """What the domain knows about one slot. docs/biographies.md explains each field."""

    name: str
    kind: Kind = "verbatim"
    event: str = ""
    aliases: tuple[str, ...] = ()
    listed: bool = False
    heads: tuple[Phrase, ...] = ()
    leads: tuple[Tokens, ...] = ()
    after: Mapping[str, tuple[Tokens, ...]] = field(default_factory=dict)
    says: str = ""
    written: Mapping[Phrase, str] = field(default_factory=dict)
    only_written: bool = False
    not_with: tuple[Phrase, ...] = ()
    known: tuple[Phrase, ...] = ()
    bare: tuple[Phrase, ...] = ()
    titles: tuple[Phrase, ...] = ()
    counted: tuple[Phrase, ...] = ()
    endings: tuple[str, ...] = ()
    early: tuple[Phrase, ...] = ()
    definite: bool = False
    shown_by: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pronoun:
    possessive: str
    values: tuple[Phrase, ...]  # of the gender slot
    words: tuple[Phrase, ...]  # that only such a person's text may hold


@dataclass(frozen=True, eq=False)
class PeopleDomain(Domain):
    relations: Mapping[str, Relation] = field(repr=False)
    asides: tuple[Tokens, ...] = field(repr=False)
    definite: frozenset[str] = field(repr=False)
    definite_first: frozenset[str] = field(repr=False)
    surnames_first: tuple[Phrase, ...] = field(repr=False)
    stages: tuple[tuple[str, ...], ...] = field(repr=False)
    years: Mapping[Phrase, int] = field(repr=False)
    plainer: Rewrites = field(repr=False)
    variants: Mapping[Phrase, Rewrites] = field(repr=False)
    pronouns: Mapping[str, Pronoun] = field(repr=False)
    dead_if_born_before: int = 0

    def check(self, written: MRLike) -> MR:
        return self.spelt(written)

    def spelt(self, written: MRLike) -> MR:
        """The record with the domain's names for its slots, and without empty values."""
        mr = parse_mr(written, self.slot_names).single()
        if mr.act != DEFAULT_ACT:
            raise unknown("act", mr.act, [DEFAULT_ACT])
        spelt: dict[str, str] = {}
        slots = [
            Slot(
                spelt.setdefault(name_key(self.relation(name).name), self.relation(name).name),
                value,
            )
            for name, value in mr.slots
            if value.strip("-‐‑–—? ")
        ]
        names = list(dict.fromkeys(value for name, value in slots if name == self.subject))
        if not names:
            raise InputError(f"the record has no name; give it a {self.subject}")
        if len(names) > 1:
            raise InputError(
                f"the record has two names, {names[0]!r} and {names[1]!r}; "
                "in a text file, put an empty line between two records"
            )
        return mr.with_slots(slots)

    @property
    def slot_names(self) -> list[str]:
        return list(self._relations)

    def relation(self, name: str) -> Relation:
        return self._relations.get(name_key(name)) or Relation(name)

    def of_kind(self, kind: Kind) -> list[Relation]:
        return [relation for relation in self.relations.values() if relation.kind == kind]

    @cached_property
    def subject(self) -> str:
        return self.of_kind("name")[0].name

    @cached_property
    def nationalities(self) -> frozenset[Phrase]:
        tables = (relation.written for relation in self.of_kind("nationality"))
        return frozenset(phrase_of(word) for table in tables for word in table.values())

    @cached_property
    def by_placeholder(self) -> dict[str, Relation]:
        return {placeholder_of(name): relation for name, relation in self.relations.items()}

    @cached_property
    def _relations(self) -> dict[str, Relation]:
        relations = self.relations.values()
        return {name_key(name): each for each in relations for name in (*each.aliases, each.name)}


def placeholder_of(name: str) -> str:
    """`[date_of_birth]`. The brackets keep the slot `sport` apart from the word."""
    return f"[{'_'.join(name.split())}]"


def is_placeholder(token: str) -> bool:
    return len(token) > 2 and token[0] == "["


def rewritten(tokens: Tokens, rewrites: Rewrites) -> Tokens:
    """The tokens with each longest phrase of `rewrites` replaced, from left to right."""
    result: list[str] = []
    start, longest = 0, max(map(len, rewrites), default=0)
    while start < len(tokens):
        phrases = (tokens[start : start + n] for n in range(longest, 0, -1))
        phrase = next((each for each in phrases if each in rewrites), None)
        result += rewrites[phrase] if phrase else tokens[start : start + 1]
        start += len(phrase) if phrase else 1
    return tuple(result)
