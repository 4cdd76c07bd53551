"""The ways to write an MR: `name[x], food[y]`, `inform(name=x;food=y)`, lines, JSON, a dict."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from .errors import InputError, located
from .mr import DEFAULT_ACT, MR, Slot

MAX_SLOTS = 500
MAX_VALUE_LENGTH = 300

MRLike = MR | str | Mapping[str, Any]

SLOT_LINE = re.compile(r"([^\[\]{}=:;\\]*\w[^\[\]{}=:;\\]*):(?![^\s\[]*\[)(.*)")

_ACT = re.compile(r"(\??[\w-]+)\s*\((.*)\)", re.DOTALL)
_SLOT_NAME = re.compile(r"(?:\\.|[^\[\](){}=,;\"\\])+|[^\[\](){}=,;\"]+")
_BRACKETED = re.compile(r"((?:\\.|[^\[\]\\])*)\[((?:\\.|[^\[\]\\])*)\][\s,;]*", re.DOTALL)
_EXAMPLE = "write it as name[The Heron], food[Italian]"


def parse_mr(written: MRLike) -> MR:
    """Read an MR in any of its notations. Raises InputError, with the cause, if it is malformed."""
    if isinstance(written, MR):
        return written
    if isinstance(written, Mapping):
        return from_fields(written.items())
    if not isinstance(written, str):
        raise InputError(f"an MR is a string or a dict, not {type(written).__name__}")
    text = written.strip()
    if not text:
        raise InputError(f"the MR is empty; {_EXAMPLE}")
    if text.startswith("{"):
        return from_fields(parse_json(text).items())
    if re.match(r"\[\s*(\{|$)", text):
        raise InputError("this is a JSON array; give one object a line (JSON Lines)")
    if SLOT_LINE.match(text):
        return _from_lines(text.splitlines())
    if call := _ACT.fullmatch(text):
        act, body = call[1].casefold(), call[2].strip()
        bracketed = re.match(r"(?:\\=|[^=])*\[", body)
        return _build(_bracketed_slots(body) if bracketed else _assigned_slots(body), act)
    return _build(_bracketed_slots(text), DEFAULT_ACT)


def slot_line(line: str) -> tuple[str, str]:
    """The two halves of "date of birth: 4 May 1950"."""
    if not (found := SLOT_LINE.match(line)):
        raise InputError(f"{line.strip()[:40]!r} is not of the form 'slot: value'")
    return found[1].strip(), found[2].strip()


def _from_lines(lines: list[str]) -> MR:
    fields = []
    for number, line in enumerate(lines, 1):
        with located(f"line {number}"):
            fields += [slot_line(line)] if line.strip() else []
    return from_fields(fields)


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text, object_pairs_hook=keep_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"malformed JSON: {error}") from None


def keep_repeats(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key gives a list, where the json module would keep only its last value."""
    values: dict[str, list[Any]] = {}
    for key, value in fields:
        values.setdefault(key, []).append(value)
    return {key: found if len(found) > 1 else found[0] for key, found in values.items()}


def _bracketed_slots(text: str) -> list[tuple[str, str]]:
    slots, position = [], 0
    while position < len(text):
        match = _BRACKETED.match(text, position)
        if not match:
            rest = text[position:]
            cause = "its brackets do not pair up" if set(rest) & set("[]") else "no [value] follows"
            raise InputError(f"malformed MR at {rest[:40]!r}: {cause}; {_EXAMPLE}")
        slots.append((_slot_name(match[1]), re.sub(r"\\([\[\]\\])", r"\1", match[2])))
        position = match.end()
    return slots


def _assigned_slots(text: str) -> list[tuple[str, str]]:
    slots = []
    for part in filter(str.strip, text.split(";")):
        name, _, value = part.partition("=")
        if re.search(r"[,\s]\w[\w -]*=", value):
            raise InputError(f"malformed MR at {part[:40]!r}: separate the slots with ';'")
        slots.append((_slot_name(name), re.sub(r"^(['\"])(.*)\1$", r"\2", value.strip())))
    return slots


def _slot_name(typed: str) -> str:
    """A sign in a typed name is a slip, unless a backslash says that it is meant."""
    if not _SLOT_NAME.fullmatch(typed):
        raise InputError(f"malformed MR: {typed.strip()[:40]!r} is not a slot name; {_EXAMPLE}")
    return re.sub(r"\\(\W)", r"\1", typed)


def from_fields(fields: Iterable[tuple[Any, Any]], act: str = DEFAULT_ACT) -> MR:
    """The MR of names and values, each a text, a number, or a list of them."""
    slots = []
    for name, given in fields:
        if name == "TEXT" and isinstance(given, list) and all(isinstance(s, list) for s in given):
            continue  # a WikiPerson record carries its biography
        for value in given if isinstance(given, list | tuple) and given else [given]:
            if isinstance(value, Mapping) and "mainsnak" in value:
                value = value["mainsnak"]  # Wikidata's word for a value without its qualifiers
            if isinstance(value, bool):
                value = "yes" if value else "no"
            if value is None or value == [] or value != value:  # the last is pandas's NaN
                value = ""
            if not isinstance(value, str | int | float):
                raise InputError(f"the value of {name!r} must be a text, a number or a list")
            slots.append((str(name), str(value)))
    if not slots and act == DEFAULT_ACT:
        raise InputError(f"the MR is empty; {_EXAMPLE}")
    if not _ACT.fullmatch(f"{act}()"):
        raise InputError(f"{act[:40]!r} is not the name of an act")
    return _build(slots, act)


def _build(pairs: list[tuple[str, str]], act: str) -> MR:
    if len(pairs) > MAX_SLOTS:
        raise InputError(f"the MR has {len(pairs)} slots; the limit is {MAX_SLOTS}")
    slots = tuple(Slot(" ".join(name.split()), " ".join(value.split())) for name, value in pairs)
    for name, value in slots:
        if not name or len(name) > MAX_VALUE_LENGTH:
            raise InputError(f"malformed MR: {name[:40]!r} is not a slot name; {_EXAMPLE}")
        if len(value) > MAX_VALUE_LENGTH:
            raise InputError(
                f"the value of {name!r} has {len(value)} characters; "
                f"the limit is {MAX_VALUE_LENGTH}"
            )
    return MR(slots, act)
