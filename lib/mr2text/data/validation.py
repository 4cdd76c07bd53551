"""Values from TOML and JSON, checked by msgspec, with messages for whoever edits the file."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec

from .errors import InputError, unknown

Table = dict[str, Any]
_NAMES = {tuple: "list", dict: "table", Mapping: "table"}


def validated(given: Any, kind: Any, name: str = "it") -> Any:
    """`given` as a `kind`. An `Annotated[kind, function]` is then passed to the function."""
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if origin is Annotated:
        return inner[1](validated(given, inner[0], name))
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError:  # its message has neither a table's key nor the nearest names
        if origin is Literal:
            raise unknown(name, str(given), inner) from None
        if isinstance(given, dict) and origin in (dict, Mapping):
            for key, value in given.items():
                validated(value, inner[1], key)
        if isinstance(given, list) and origin in (list, tuple):
            for item in given:
                validated(item, inner[0], f"each of {name}")
        wanted = _NAMES.get(origin, getattr(kind, "__name__", kind))
        raise InputError(f"{name} must be of type {wanted}, not {given!r:.60}") from None


def settings(table: Any, kinds: Mapping[str, Any]) -> Table:
    """The settings that a table gives, each as its kind."""
    known("setting", validated(table, Table), kinds)
    return {name: validated(value, kinds[name], name) for name, value in table.items()}


def known(what: str, names: Iterable[str], allowed: Collection[str]) -> None:
    for name in names:
        if name not in allowed:
            raise unknown(what, name, allowed)
