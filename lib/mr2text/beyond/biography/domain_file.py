"""Reading a domain of people's records from the table of its TOML file."""

from typing import Annotated, Any, get_type_hints

from mr2text.data.errors import InputError, located
from mr2text.data.mr import DEFAULT_ACT
from mr2text.data.validation import Table, known, settings, validated
from mr2text.english.tokens import Tokens
from mr2text.english.words import Phrase, phrase_of
from mr2text.slug2slug.domain.schema import Act, SlotType
from mr2text.slug2slug.domain.settings import Phrases, expand

from .domain import PeopleDomain, Pronoun, Relation

BIOGRAPHY = "biography"  # the file's `kind`


def _wordings(patterns: list[str]) -> tuple[Tokens, ...]:
    return tuple(tuple(text.split()) for pattern in patterns for text in expand(pattern))


def _by_phrase(table: Table) -> dict[Phrase, Any]:
    return {phrase_of(key): value for key, value in table.items()}


# The settings are the domain's fields, but for those that a file gives in another form.
_Wordings = Annotated[list[str], _wordings]
_LISTS: Table = dict.fromkeys(("surnames_first", "misleading"), Phrases)
_LISTS |= dict.fromkeys(("definite", "definite_first"), Annotated[list[str], frozenset])
_LISTS |= {"asides": _Wordings, "stages": tuple[tuple[str, ...], ...]}
_DOMAIN = _LISTS | dict.fromkeys(("slots", "variants", "pronouns"), Table)
_DOMAIN |= {"format": int, "kind": str, "dead_if_born_before": int}
_DOMAIN |= {"plainer": dict[str, list[str]], "years": dict[str, int]}
_SLOT = get_type_hints(Relation) | {"leads": _Wordings, "after": dict[str, list[str]]}
_SLOT |= dict.fromkeys("heads not_with known bare titles counted early".split(), Phrases)
_SLOT["written"] = Annotated[dict[str, str], _by_phrase]
del _SLOT["name"]
_PRONOUN = {"possessive": str, "values": Phrases, "words": Phrases}


def people_domain(table: Table, source: str) -> PeopleDomain:
    given = settings({name: [] for name in _LISTS} | table, _DOMAIN)
    relations, pronouns, variants = {}, {}, {}
    for name, own in given.get("slots", {}).items():
        with located(f"slot {name!r}"):
            relations[name] = _relation(name, own, tuple(given["slots"]))
    if sum(relation.kind == "name" for relation in relations.values()) != 1:
        raise InputError('exactly one slot must have kind = "name"')
    known("slot", (slot for stage in given["stages"] for slot in stage), relations)
    for pronoun, own in given.get("pronouns", {}).items():
        with located(f"pronoun {pronoun!r}"):
            bare = {"possessive": pronoun, "values": (), "words": ()}
            pronouns[pronoun] = Pronoun(**bare | settings(own, _PRONOUN))
    for name, rewrites in given.get("variants", {}).items():
        with located(f"variant {name!r}"):
            pairs = validated(rewrites, dict[str, str]).items()
            variants[phrase_of(name)] = {tuple(a.split()): tuple(b.split()) for a, b in pairs}
    plainer = {
        wording: tuple(plain.split())
        for plain, wordings in given.get("plainer", {}).items()
        for wording in _wordings([plain, *wordings])
        if wording
    }
    slots = {
        name: SlotType(name, "verbatim", subject=relation.kind == "name", repeats=True)
        for name, relation in relations.items()
    }
    return PeopleDomain(
        slots, {DEFAULT_ACT: Act()}, {}, {}, (), (), frozenset(), frozenset(),
        source=source,
        relations=relations,
        years=_by_phrase(given.get("years", {})),
        plainer=plainer,
        variants=variants,
        pronouns=pronouns,
        dead_if_born_before=given.get("dead_if_born_before", 0),
        **{name: given[name] for name in _LISTS},
    )  # fmt: skip


def _relation(name: str, table: Any, slots: tuple[str, ...]) -> Relation:
    given = settings(table, _SLOT)
    if given.get("says", "{}").count("{}") != 1:
        raise InputError("says must hold {} once, where the value goes")
    after = {slot: _wordings(links) for slot, links in given.pop("after", {}).items()}
    known("slot", [*after, *given.get("shown_by", ())], slots)
    return Relation(name, after=after, **given)
