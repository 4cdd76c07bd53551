"""Reading a domain of people's records from the table of its TOML file."""

from typing import Any, get_args

from mr2text.data.errors import InputError, located, unknown
from mr2text.data.mr import DEFAULT_ACT
from mr2text.english.tokens import Tokens
from mr2text.english.words import phrase_of
from mr2text.slug2slug.domain.schema import Act, SlotType
from mr2text.slug2slug.domain.settings import check_keys, expand, phrases, strings, texts, typed

from .domain import Kind, PeopleDomain, Pronoun, Relation

BIOGRAPHY = "biography"  # the file's `kind`

_DOMAIN_KEYS = typed(
    integers="format dead_if_born_before",
    texts="kind",
    lists="asides definite definite_first surnames_first stages misleading",
    tables="slots plainer variants pronouns years",
)
_SLOT_KEYS = typed(
    texts="kind event says",
    flags="listed only_written definite",
    lists="aliases heads leads not_with known bare titles counted early endings shown_by",
    tables="after written",
)
_PRONOUN_KEYS = typed(texts="possessive", lists="values words")


def people_domain(table: dict[str, Any], source: str) -> PeopleDomain:
    check_keys(table, _DOMAIN_KEYS)
    relations, pronouns, variants = {}, {}, {}
    for name, settings in table.get("slots", {}).items():
        with located(f"slot {name!r}"):
            relations[name] = _relation(name, settings, tuple(table["slots"]))
    if sum(relation.kind == "name" for relation in relations.values()) != 1:
        raise InputError('exactly one slot must have kind = "name"')
    for pronoun, settings in table.get("pronouns", {}).items():
        with located(f"pronoun {pronoun!r}"):
            check_keys(settings, _PRONOUN_KEYS)
            lists = (phrases(settings.get(key, [])) for key in ("values", "words"))
            pronouns[pronoun] = Pronoun(settings.get("possessive", pronoun), *lists)
    for name, rewrites in table.get("variants", {}).items():
        with located(f"variant {name!r}"):
            pairs = texts(rewrites).items()
            variants[phrase_of(name)] = {tuple(a.split()): tuple(b.split()) for a, b in pairs}
    plainer = {
        wording: tuple(plain.split())
        for plain, wordings in table.get("plainer", {}).items()
        for wording in _wordings([plain, *strings(wordings)])
        if wording
    }
    years = table.get("years", {})
    check_keys(years, dict.fromkeys(years, int))
    slots = {
        name: SlotType(name, "verbatim", subject=relation.kind == "name", repeats=True)
        for name, relation in relations.items()
    }
    return PeopleDomain(
        slots, {DEFAULT_ACT: Act()}, {}, {}, (), (), frozenset(), frozenset(),
        misleading=phrases(table.get("misleading", [])),
        source=source,
        relations=relations,
        asides=_wordings(table.get("asides", [])),
        definite=frozenset(strings(table.get("definite", []))),
        definite_first=frozenset(strings(table.get("definite_first", []))),
        surnames_first=phrases(table.get("surnames_first", [])),
        stages=tuple(strings(stage, "slot", tuple(slots)) for stage in table.get("stages", [])),
        years={phrase_of(value): year for value, year in years.items()},
        plainer=plainer,
        variants=variants,
        pronouns=pronouns,
        dead_if_born_before=table.get("dead_if_born_before", 0),
    )  # fmt: skip


def _relation(name: str, table: Any, slots: tuple[str, ...]) -> Relation:
    check_keys(table, _SLOT_KEYS)
    if (kind := table.get("kind", "verbatim")) not in get_args(Kind):
        raise unknown("kind", kind, get_args(Kind))
    if table.get("says", "{}").count("{}") != 1:
        raise InputError("says must hold {} once, where the value goes")
    after = table.get("after", {})
    strings(list(after), "slot", slots)
    return Relation(
        name,
        kind,
        event=table.get("event", ""),
        aliases=strings(table.get("aliases", [])),
        listed=table.get("listed", False),
        heads=phrases(table.get("heads", [])),
        leads=_wordings(table.get("leads", [])),
        after={slot: _wordings(links) for slot, links in after.items()},
        says=table.get("says", ""),
        written={phrase_of(value): word for value, word in texts(table.get("written", {})).items()},
        only_written=table.get("only_written", False),
        not_with=phrases(table.get("not_with", [])),
        known=phrases(table.get("known", [])),
        bare=phrases(table.get("bare", [])),
        titles=phrases(table.get("titles", [])),
        counted=phrases(table.get("counted", [])),
        endings=strings(table.get("endings", [])),
        early=phrases(table.get("early", [])),
        definite=table.get("definite", False),
        shown_by=strings(table.get("shown_by", []), "slot", slots),
    )


def _wordings(patterns: Any) -> tuple[Tokens, ...]:
    return tuple(tuple(text.split()) for pattern in strings(patterns) for text in expand(pattern))
