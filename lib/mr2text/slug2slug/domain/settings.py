"""The values of a domain file's settings: checking their types, and expanding their patterns."""

import re
from collections.abc import Mapping
from typing import Any

from mr2text.data.errors import InputError, unknown
from mr2text.english.words import Phrase, phrase_of

MAX_EXPANSIONS = 10_000


def typed(**names: str) -> dict[str, type]:
    types = {"integers": int, "texts": str, "flags": bool, "lists": list, "tables": dict}
    return {name: types[kind] for kind, listed in names.items() for name in listed.split()}


def check_keys(table: Any, types: Mapping[str, type]) -> None:
    if not isinstance(table, dict):
        raise InputError("it must be a table of settings")
    for key, value in table.items():
        if key not in types:
            raise unknown("setting", key, types)
        if not isinstance(value, types[key]):
            raise InputError(f"{key} must be of type {types[key].__name__}")


def strings(items: Any, what: str = "", allowed: tuple[str, ...] = ()) -> tuple[str, ...]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise InputError(f"{items!r} must be a list of quoted texts")
    for item in items:
        if what and item not in allowed:
            raise unknown(what, item, allowed)
    return tuple(items)


def texts(table: Any) -> dict[str, str]:
    if not isinstance(table, dict):
        raise InputError("it must be a table of quoted texts")
    return dict(zip(table, strings(list(table.values())), strict=True))


def phrases(patterns: Any) -> tuple[Phrase, ...]:
    found = (phrase_of(text) for pattern in strings(patterns) for text in expand(pattern))
    return tuple(dict.fromkeys(filter(None, found)))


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
