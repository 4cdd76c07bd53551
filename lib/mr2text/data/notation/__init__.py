"""The ways to write an MR: `name[x], food[y]`, `inform(name=x;food=y)`, `name: x`, JSON, a dict."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..errors import InputError, located
from ..mr import DEFAULT_ACT, MR, name_key
from ..nesting import is_list, parse_json, plain_spaces
from .acts import assigned_slots, bracketed_slots, calls_in
from .colons import SLOT_LINE, named_slots, slots_in_line
from .fields import EXAMPLE, Pairs, build, from_fields, from_list, from_record, from_triples
from .triples import triples_in

MRLike = MR | str | Mapping[str, Any] | Sequence[Any]

_JSON_LIST = re.compile(r'\[\s*+(?:[\[{"]|\]?$|(?:-?\d[\d.eE+-]*+|null|true|false)\s*+(?:,|\]$))')


def parse_mr(written: MRLike, slots: Collection[str] = ()) -> MR:
    """Read an MR in any of its notations. Raises InputError, with the cause, if it is malformed.

    The names in `slots` help to tell where a value without brackets ends.
    """
    if isinstance(written, MR):
        return written
    if isinstance(written, Mapping):
        return from_fields(written.items())
    if not isinstance(written, str):
        if is_list(written):
            return from_list(written)
        raise InputError(f"an MR is a string or a dict, not {type(written).__name__}")
    text = plain_spaces(written).strip()
    if not text:
        raise InputError(f"the MR is empty; {EXAMPLE}")
    if text.startswith("{"):
        return from_fields(parse_json(text).items())
    if _JSON_LIST.match(text) and (items := _json_list(text)) is not None:
        # Rows of three numbers are no triples.
        named = all(isinstance(each[0], str) for each in triples_in(items) if each)
        return from_list(items) if named else from_record(items)
    begins_as_slot = name_key(text.partition(":")[0]) in map(name_key, slots) and ":" in text
    if not begins_as_slot and not re.match(r"[^|]*(\w\[|=)", text) and triples_in(text):
        return from_triples(triples_in(text))
    if SLOT_LINE.match(text):
        return _from_lines(text.splitlines(), slots)
    if calls := calls_in(text):
        return _from_calls(calls, slots)
    return build(bracketed_slots(text), DEFAULT_ACT)


def _json_list(text: str) -> Any:
    try:
        return parse_json(text)
    except InputError:
        if triples_in(text):  # such as `[[a]] | b | c`
            return None
        raise


def _from_lines(lines: list[str], slots: Collection[str]) -> MR:
    if len(lines) == 1:
        return from_fields(slots_in_line(lines[0], slots))
    fields = []
    for number, line in enumerate(lines, 1):
        with located(f"line {number}"):
            fields += named_slots(line, slots) if line.strip() else []
    return from_fields(fields)


def _from_calls(calls: list[tuple[str, str]], slots: Collection[str]) -> MR:
    """TGen repeats the act for each slot: `inform(name=x)&inform(food=y)`."""
    pairs: dict[str, Pairs] = {}
    for act, body in calls:
        bracketed = re.match(r"(?:\\=|[^=\[])*+\[", body)
        found = bracketed_slots(body) if bracketed else assigned_slots(body, slots)
        pairs.setdefault(act, []).extend(found)
    whole = build([pair for found in pairs.values() for pair in found], calls[0][0])
    acts = tuple(build(found, act) for act, found in pairs.items())
    return replace(whole, acts=acts) if len(acts) > 1 else whole
