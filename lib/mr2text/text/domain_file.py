"""Reading a domain from its TOML file."""

import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

from ..data.errors import InputError, located, unknown
from ..data.files import read_text
from ..data.mr import DEFAULT_ACT
from .acts import Act
from .domain import ASKED, DONTCARE, NO, NONE, YES, Domain, Kind, Markers, SlotType, ValueWording
from .words import Phrase, phrase_of

FORMAT_VERSION = 1
DOMAIN_FILE = "domain.toml"  # its name inside a model folder
MAX_EXPANSIONS = 10_000

_SHIPPED = Path(__file__).with_name("domains")
_FEATURES = ("vowel", "cuisine", "plural")
_FIELDS = ("facts", "plural facts", "options", "labels")


def _typed(**names: str) -> dict[str, type]:
    types = {"integers": int, "texts": str, "flags": bool, "lists": list, "tables": dict}
    return {name: types[kind] for kind, listed in names.items() for name in listed.split()}


_DOMAIN_KEYS = _typed(
    integers="format",
    tables="slots acts special spellings",
    lists="ignored vague fillers heads misleading",
)
_SLOT_KEYS = _typed(
    texts="kind label says",
    tables="values plurals",
    flags="subject repeats article free labelled",
    lists="known features nouns cues same companions after",
)
_VALUE_KEYS = _typed(texts="written says", lists="phrases grades related senses wordnet")
_ACT_KEYS = _typed(
    texts="ending",
    flags="asks repeats question one_sentence rare",
    lists="cues companions needs sentences",
)
_MARKER_KEYS = _typed(lists="before just_before after companions")

DomainLike = Domain | str | Path


def load_domain(source: DomainLike) -> Domain:
    """The domain of a shipped model's name, of a model folder, or of a domain file."""
    if isinstance(source, Domain):
        return source
    shipped = {path.stem: path for path in _SHIPPED.glob("*.toml")}
    path = shipped.get(source, Path(source)) if isinstance(source, str) else source
    if not path.exists():
        names = ", ".join(shipped)
        raise InputError(f"{source}: no such file or folder, and not a shipped domain ({names})")
    if path.is_dir():
        path /= DOMAIN_FILE
    text = read_text(path)
    with located(str(path)):
        return parse_domain(text)


@lru_cache(maxsize=8)
def parse_domain(text: str) -> Domain:
    """The domain that the text of a domain file describes."""
    try:
        table = tomllib.loads(text := re.sub(r"\r*\n|\r", "\n", text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {error}") from None
    if table.get("format") != FORMAT_VERSION:
        raise InputError(
            f"this mr2text reads domain files that say format = {FORMAT_VERSION}; "
            f"this one says {table.get('format', 'nothing')}"
        )
    _check_keys(table, _DOMAIN_KEYS)
    if not table.get("slots"):
        raise InputError("it has no [slots.NAME] table")
    acts, markers, slots = {}, {}, {}
    for name, settings in (table.get("acts") or {DEFAULT_ACT: {}}).items():
        with located(f"act {name!r}"):
            acts[name.casefold()] = _act(settings, tuple(table["slots"]))
    for value in _strings(list(table.get("special", {})), "special value", (DONTCARE, NONE)):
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
        spellings={word.lower(): new for word, new in _texts(table.get("spellings", {})).items()},
        ignored=_phrases(table.get("ignored", [])),
        vague=_phrases(table.get("vague", [])),
        fillers=_words(table.get("fillers", [])),
        heads=_words(table.get("heads", [])),
        misleading=_phrases(table.get("misleading", [])),
        source=text,
    )


def expand(pattern: str) -> list[str]:
    """Every wording that a pattern stands for: "(kid|child)(s|)" gives four."""
    done, pending = [], [pattern]
    while pending:
        text = pending.pop()
        if group := re.search(r"\(([^()]*)\)", text):
            before, after = text[: group.start()], text[group.end() :]
            pending += [before + option + after for option in reversed(group[1].split("|"))]
        elif set(text) & set("(|)"):
            raise InputError(f"the brackets of {pattern!r} do not pair up round its choices")
        else:
            done.append(" ".join(text.split()))
        if len(done) > MAX_EXPANSIONS:
            raise InputError(f"{pattern!r} stands for more than {MAX_EXPANSIONS} phrases")
    return list(dict.fromkeys(done))


def _act(table: Any, slots: tuple[str, ...]) -> Act:
    _check_keys(table, _ACT_KEYS)
    sentences = _strings(table.get("sentences", []))
    _strings(re.findall(r"\{([^{}]*)\}", " ".join(sentences)), "field", (*_FIELDS, *slots))
    if table.get("rare") and not sentences:
        raise InputError("a rare act needs sentences")
    return Act(
        cues=_phrases(table.get("cues", [])),
        companions=_words(table.get("companions", [])),
        needs=_strings(table.get("needs", []), "slot", slots),
        sentences=sentences,
        **{key: value for key, value in table.items() if _ACT_KEYS[key] is not list},
    )


def _markers(table: Any) -> Markers:
    _check_keys(table, _MARKER_KEYS)
    before, just_before, after = (
        _phrases(table.get(key, [])) for key in ("before", "just_before", "after")
    )
    return Markers(before, just_before, after, _words(table.get("companions", [])))


def _slot_type(name: str, table: Any, special: frozenset[str]) -> SlotType:
    _check_keys(table, _SLOT_KEYS)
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
        known=_strings(table.get("known", [])),
        features=_strings(table.get("features", []), "feature", _FEATURES),
        nouns=_strings(table.get("nouns", [])),
        cues=_phrases(table.get("cues", [])),
        companions=_words(table.get("companions", [])),
        after=_phrases(table.get("after", [])),
        same=tuple(_strings(level, "value", tuple(values)) for level in table.get("same", [])),
        plurals=_texts(table.get("plurals", {})),
        label=table.get("label", name),
        says=table.get("says", ""),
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
    _check_keys(table, _VALUE_KEYS)
    return ValueWording(
        phrases=_phrases(table.get("phrases", [])),
        grades=_phrases(table.get("grades", [])),
        related=_phrases(table.get("related", []) + table.get("wordnet", [])),
        written=table.get("written", ""),
        says=table.get("says", ""),
    )


def _check_keys(table: Any, types: Mapping[str, type]) -> None:
    if not isinstance(table, dict):
        raise InputError("it must be a table of settings")
    for key, value in table.items():
        if key not in types:
            raise unknown("setting", key, types)
        if not isinstance(value, types[key]):
            raise InputError(f"{key} must be of type {types[key].__name__}")


def _strings(items: Any, what: str = "", allowed: tuple[str, ...] = ()) -> tuple[str, ...]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise InputError(f"{items!r} must be a list of quoted texts")
    for item in items:
        if what and item not in allowed:
            raise unknown(what, item, allowed)
    return tuple(items)


def _texts(table: dict[str, Any]) -> dict[str, str]:
    return dict(zip(table, _strings(list(table.values())), strict=True))


def _words(lines: Any) -> frozenset[str]:
    return frozenset(word for phrase in _phrases(lines) for word in phrase)


def _phrases(patterns: Any) -> tuple[Phrase, ...]:
    phrases = (phrase_of(text) for pattern in _strings(patterns) for text in expand(pattern))
    return tuple(dict.fromkeys(filter(None, phrases)))
