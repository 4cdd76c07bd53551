"""Reading a domain from the table of its TOML file."""

import re
import tomllib
from pathlib import Path
from typing import Any, get_args

from mr2text.data.errors import InputError, located, unknown
from mr2text.data.mr import DEFAULT_ACT

from .schema import (
    ASKED,
    DONTCARE,
    NO,
    NONE,
    YES,
    Act,
    Domain,
    Kind,
    Markers,
    SlotType,
    ValueWording,
)
from .settings import check_keys, phrases, strings, texts, typed

FORMAT_VERSION = 1
SHIPPED_DOMAINS = Path(__file__).parents[1] / "domains"
_FEATURES = ("vowel", "cuisine", "plural")
_CASES = ("", "sentence", "lower")
_FIELDS = ("facts", "plural facts", "options", "labels")


_DOMAIN_KEYS = typed(
    integers="format",
    flags="induced trusted",
    tables="slots acts special spellings",
    lists="ignored vague fillers heads misleading",
)
_SLOT_KEYS = typed(
    texts="kind label says case",
    tables="values plurals",
    flags="subject repeats article free labelled open separated restated silent",
    lists="known features nouns cues same companions after unchecked",
)
_VALUE_KEYS = typed(texts="written says", lists="phrases grades related senses wordnet")
_ACT_KEYS = typed(
    texts="ending",
    flags="asks repeats question one_sentence rare",
    lists="cues companions needs sentences",
)
_MARKER_KEYS = typed(lists="before just_before after companions")


def table_of(text: str) -> dict[str, Any]:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {error}") from None
    if table.get("format") != FORMAT_VERSION:
        raise InputError(
            f"this mr2text reads domain files that say format = {FORMAT_VERSION}; "
            f"this one says {table.get('format', 'nothing')}"
        )
    return table


def slot_domain(table: dict[str, Any], text: str) -> Domain:
    check_keys(table, _DOMAIN_KEYS)
    if not table.get("slots"):
        raise InputError("it has no [slots.NAME] table")
    acts, markers, slots = {}, {}, {}
    for name, settings in (table.get("acts") or {DEFAULT_ACT: {}}).items():
        with located(f"act {name!r}"):
            acts[name.casefold()] = _act(settings, tuple(table["slots"]))
    for value in strings(list(table.get("special", {})), "special value", (DONTCARE, NONE)):
        with located(f"special value {value!r}"):
            markers[value] = _markers(table["special"][value])
    special = frozenset([*markers, *(ASKED for act in acts.values() if act.asks)])
    for name, settings in table["slots"].items():
        with located(f"slot {name!r}"):
            slots[name] = _slot_type(name, settings, special)
    return Domain(
        slots,
        acts,
        markers,
        spellings={word.lower(): new for word, new in texts(table.get("spellings", {})).items()},
        ignored=phrases(table.get("ignored", [])),
        vague=phrases(table.get("vague", [])),
        fillers=_words(table.get("fillers", [])),
        heads=_words(table.get("heads", [])),
        misleading=phrases(table.get("misleading", [])),
        source=text,
        induced=table.get("induced", False),
        trusted=table.get("trusted", False),
    )


def _act(table: Any, slots: tuple[str, ...]) -> Act:
    check_keys(table, _ACT_KEYS)
    sentences = strings(table.get("sentences", []))
    strings(re.findall(r"\{([^{}]*)\}", " ".join(sentences)), "field", (*_FIELDS, *slots))
    if table.get("rare") and not sentences:
        raise InputError("a rare act needs sentences")
    return Act(
        cues=phrases(table.get("cues", [])),
        companions=_words(table.get("companions", [])),
        needs=strings(table.get("needs", []), "slot", slots),
        sentences=sentences,
        **{key: value for key, value in table.items() if _ACT_KEYS[key] is not list},
    )


def _markers(table: Any) -> Markers:
    check_keys(table, _MARKER_KEYS)
    before, just_before, after = (
        phrases(table.get(key, [])) for key in ("before", "just_before", "after")
    )
    return Markers(before, just_before, after, _words(table.get("companions", [])))


def _slot_type(name: str, table: Any, special: frozenset[str]) -> SlotType:
    check_keys(table, _SLOT_KEYS)
    if (kind := table.get("kind", "")) not in get_args(Kind):
        raise unknown("kind", kind, get_args(Kind))
    values = {}
    for value, wording in table.get("values", {}).items():
        with located(f"value {value!r}"):
            values[value] = _wording(wording)
    slot_type = SlotType(
        name,
        kind,
        values,
        known=strings(table.get("known", [])),
        features=strings(table.get("features", []), "feature", _FEATURES),
        nouns=strings(table.get("nouns", [])),
        cues=phrases(table.get("cues", [])),
        companions=_words(table.get("companions", [])),
        after=phrases(table.get("after", [])),
        same=tuple(strings(level, "value", tuple(values)) for level in table.get("same", [])),
        plurals=texts(table.get("plurals", {})),
        label=table.get("label", name),
        says=table.get("says", ""),
        case=strings([table.get("case", "")], "case", _CASES)[0],
        unchecked=strings(table.get("unchecked", [])),
        # A text can give a slot a special value only by naming it.
        special=special if table.get("cues") else frozenset(),
        **{key: value for key, value in table.items() if _SLOT_KEYS[key] is bool},
    )
    if slot_type.labelled and not slot_type.cues:
        raise InputError("a labelled slot needs cues")
    if kind == "boolean" and set(values) - slot_type.special != {YES, NO}:
        raise InputError(f"a boolean slot has the values {YES} and {NO}")
    if not values and not slot_type.copied:
        raise InputError(f"a {kind} slot must list its values")
    return slot_type


def _wording(table: Any) -> ValueWording:
    check_keys(table, _VALUE_KEYS)
    return ValueWording(
        phrases=phrases(table.get("phrases", [])),
        grades=phrases(table.get("grades", [])),
        related=phrases(table.get("related", []) + table.get("wordnet", [])),
        written=table.get("written", ""),
        says=table.get("says", ""),
    )


def _words(lines: Any) -> frozenset[str]:
    return frozenset(word for phrase in phrases(lines) for word in phrase)
