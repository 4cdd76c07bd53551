"""From names and values, as JSON and Python give them, to an MR within the limits."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from ..errors import InputError, whole
from ..mr import DEFAULT_ACT, MAX_PHRASE_LENGTH, MR, Slot, name_key
from ..nesting import (
    as_json,
    is_boolean,
    is_list,
    is_nested,
    keep_repeats,
    leaves,
    path_of,
    within_limits,
)
from .triples import triples_in

MAX_SLOTS = 500
MAX_VALUE_LENGTH = 5000

ACT_NAME = r"\??[\w-]++"
EXAMPLE = "write it as name[The Heron], food[Italian]"

Pairs = list[tuple[str, str]]


def from_fields(fields: Iterable[tuple[Any, Any]], act: str = DEFAULT_ACT) -> MR:
    """The MR of names and values, each a text, a number, a list of them, or nested JSON."""
    if needs_nesting(fields := list(fields)):
        return from_record(keep_repeats(fields))
    slots = []
    for name, given in fields:
        if _is_triples(name, given):
            if len(fields) > 1:
                raise InputError("an MR has either triples or slots, and this one has both")
            return from_triples(triples_in(given))
        if _is_biography(name, given):
            continue
        several = is_list(given)
        slots += [(str(name), _as_text(name, v)) for v in (list(given) if several else [given])]
        if several and not len(given):
            slots.append((str(name), ""))
    if not slots and act == DEFAULT_ACT:
        raise InputError(f"the MR is empty; {EXAMPLE}")
    if not re.fullmatch(ACT_NAME, act):
        raise InputError(f"{act[:40]!r} is not the name of an act")
    return build(slots, act)


def needs_nesting(fields: list[tuple[Any, Any]]) -> bool:
    """Whether slots cannot hold these fields: one is nested, or is a long series."""
    values = [v for name, v in fields if not _is_triples(name, v) and not _is_biography(name, v)]
    series = sum(len(value) for value in values if is_list(value))
    plain = sum(not is_list(value) for value in values)
    return (series > 0 and series + plain > MAX_SLOTS) or any(map(is_nested, values))


def from_record(record: Any) -> MR:
    """The MR of any nested JSON."""
    record = within_limits(record)
    slots = tuple(Slot(path_of(steps), _leaf_text(value)) for steps, value in leaves(record))
    if not slots:
        raise InputError(f"the MR is empty; {EXAMPLE}")
    return MR(slots, record=whole(as_json(record), "the record"))


def from_list(items: Any) -> MR:
    """Triples, if each item has three plain parts. Any other list is a nested record."""
    triples = triples_in(items)
    if triples and all(len(each) == 3 and not is_nested(each) for each in triples):
        return from_triples(triples)
    return from_record(items)


def _leaf_text(value: Any) -> str:
    plain = isinstance(value, str | bool)
    return " ".join(_as_text("", value).split()) if plain else as_json(value)


def _is_triples(name: object, value: Any) -> bool:
    return name_key(str(name)) == "triples" and bool(triples_in(value))


def _is_biography(name: object, value: Any) -> bool:
    """A WikiPerson record carries its own."""
    return name == "TEXT" and isinstance(value, list) and all(isinstance(s, list) for s in value)


def from_triples(triples: list[list[Any]]) -> MR:
    for number, triple in enumerate(triples, 1):
        if len(triple) != 3 or not all(_as_text("triples", part).strip() for part in triple):
            raise InputError(f"triple {number} must have a subject, a property and an object")
    pairs = [(_as_text("triples", name), _as_text(name, value)) for _, name, value in triples]
    subjects = build([("subject", _as_text("subject", each[0])) for each in triples], DEFAULT_ACT)
    return MR(build(pairs, DEFAULT_ACT).slots, subjects=tuple(subjects.values("subject")))


def _as_text(name: object, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping) and "mainsnak" in value:
        value = value["mainsnak"]  # Wikidata's word for a value without its qualifiers
    if is_boolean(value):
        return "yes" if value else "no"
    if isinstance(value, str | Real):
        return str(value) if value == value else ""  # pandas's NaN is unlike itself
    if value is None or (isinstance(value, list) and not value):
        return ""
    raise InputError(f"the value of {str(name)[:40]!r} must be a text, a number or a list")


def build(pairs: Pairs, act: str) -> MR:
    if len(pairs) > MAX_SLOTS:
        raise InputError(f"the MR has {len(pairs)} slots; the limit is {MAX_SLOTS}")
    if len(act) > MAX_PHRASE_LENGTH:
        raise InputError(f"{act[:40]!r} is not the name of an act")
    slots = tuple(Slot(" ".join(name.split()), " ".join(value.split())) for name, value in pairs)
    for name, value in slots:
        if not name or len(name) > MAX_PHRASE_LENGTH:
            raise InputError(f"malformed MR: {name[:40]!r} is not a slot name; {EXAMPLE}")
        if len(value) > MAX_VALUE_LENGTH:
            raise InputError(
                f"the value of {name!r} has {len(value)} characters; "
                f"the limit is {MAX_VALUE_LENGTH}"
            )
    return MR(slots, act)
