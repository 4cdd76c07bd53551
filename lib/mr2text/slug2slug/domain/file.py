"""Reading a domain from the table of its TOML file."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_type_hints

from mr2text.data.errors import InputError, located
from mr2text.data.mr import DEFAULT_ACT
from mr2text.data.validation import Table, known, settings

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
from .settings import Phrases, phrases

FORMAT_VERSION = 1
SHIPPED_DOMAINS = Path(__file__).parents[1] / "domains"
_FEATURES = ("vowel", "cuisine", "plural")
_FIELDS = ("facts", "plural facts", "options", "labels")


def _words(patterns: list[str]) -> frozenset[str]:
    return frozenset(word for phrase in phrases(patterns) for word in phrase)


# The settings are the schema's fields, but for those that a file gives in another form.
_Words = Annotated[list[str], _words]
_LISTS: Table = dict.fromkeys(("ignored", "vague", "misleading"), Phrases)
_LISTS |= dict.fromkeys(("fillers", "heads"), _Words)
_DOMAIN = _LISTS | dict.fromkeys(("slots", "acts", "special"), Table)
_DOMAIN |= {"format": int, "induced": bool, "trusted": bool, "spellings": dict[str, str]}
_ACT = get_type_hints(Act) | {"cues": Phrases, "companions": _Words}
_MARKERS = dict.fromkeys(get_type_hints(Markers), Phrases) | {"companions": _Words}
_SLOT = get_type_hints(SlotType) | {"cues": Phrases, "after": Phrases, "companions": _Words}
_SLOT |= {"values": Table, "case": Literal["", "sentence", "lower"]}
del _SLOT["name"], _SLOT["special"]
_VALUE = get_type_hints(ValueWording) | {"senses": list[Any]}
_VALUE |= dict.fromkeys(("phrases", "grades", "related", "wordnet"), Phrases)


def table_of(text: str) -> Table:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    if table.get("format") != FORMAT_VERSION:
        raise InputError(
            f"this mr2text reads domain files that say format = {FORMAT_VERSION}; "
            f"this one says {table.get('format', 'nothing')}"
        )
    return table


def slot_domain(table: Table, text: str) -> Domain:
    given = settings({name: [] for name in _LISTS} | table, _DOMAIN)
    if not given.get("slots"):
        raise InputError("it has no [slots.NAME] table")
    acts, markers, slots = {}, {}, {}
    for name, own in (given.get("acts") or {DEFAULT_ACT: {}}).items():
        with located(f"act {name!r}"):
            acts[name.casefold()] = _act(own, tuple(given["slots"]))
    known("special value", given.get("special", {}), (DONTCARE, NONE))
    for value, own in given.get("special", {}).items():
        with located(f"special value {value!r}"):
            unmarked = settings({name: [] for name in _MARKERS}, _MARKERS)
            markers[value] = Markers(**unmarked | settings(own, _MARKERS))
    special = frozenset([*markers, *(ASKED for act in acts.values() if act.asks)])
    for name, own in given["slots"].items():
        with located(f"slot {name!r}"):
            slots[name] = _slot_type(name, own, special)
    spellings = {word.lower(): new for word, new in given.get("spellings", {}).items()}
    rest = {name: given[name] for name in (*_LISTS, "induced", "trusted") if name in given}
    return Domain(slots, acts, markers, spellings, source=text, **rest)


def _act(table: Any, slots: tuple[str, ...]) -> Act:
    act = Act(**settings(table, _ACT))
    known("field", re.findall(r"\{([^{}]*)\}", " ".join(act.sentences)), (*_FIELDS, *slots))
    known("slot", act.needs, slots)
    if act.rare and not act.sentences:
        raise InputError("a rare act needs sentences")
    return act


def _slot_type(name: str, table: Any, special: frozenset[str]) -> SlotType:
    given: Table = {"label": name} | settings(table, _SLOT)
    known("kind", [given.get("kind", "")], get_args(Kind))
    values = {}
    for value, wording in given.pop("values", {}).items():
        with located(f"value {value!r}"):
            values[value] = _wording(wording)
    # A text can give a slot a special value only by naming it.
    special = special if table.get("cues") else frozenset()
    slot = SlotType(name, values=values, special=special, **given)
    known("feature", slot.features, _FEATURES)
    known("value", (value for level in slot.same for value in level), values)
    if slot.labelled and not slot.cues:
        raise InputError("a labelled slot needs cues")
    if slot.kind == "boolean" and set(values) - slot.special != {YES, NO}:
        raise InputError(f"a boolean slot has the values {YES} and {NO}")
    if not values and not slot.copied:
        raise InputError(f"a {slot.kind} slot must list its values")
    return slot


def _wording(table: Any) -> ValueWording:
    given = settings(table, _VALUE)
    given.pop("senses", None)  # they only say where the words in `wordnet` came from
    related = dict.fromkeys(given.pop("related", ()) + given.pop("wordnet", ()))
    return ValueWording(related=tuple(related), **given)
