"""The spans that a chat model's reply quotes, however it has wrapped their JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_WORDS = ("text", "span", "quote", "claim", "phrase")
_KIND = ("kind", "type", "category", "label", "annotation_type", "error_type")
_LIST = re.compile("span|mark|error|annotation|issue|fault|claim|result|contradict|unverif|opinion")
_NO_FAULT = re.compile("supported|sound|correct|ok|none|missing|omitted|omission")
_STRING = r'"(?:[^"\\]|\\.)*"'
_OPENING = re.compile(r"""\{\s*["'}]|(?<![\w\]])\[\s*["'{\]]""")  # and not the `area[]` of an MR


class Quote(NamedTuple):
    text: str
    context: str = ""  # more of the text round it
    kind: str = ""
    field: str = ""
    reason: str = ""


def quotes_in(reply: str) -> list[Quote] | None:
    """None unless the reply can be read whole: what was left unread might be a fault."""
    try:
        values = list(_values(reply))
        if values and all(map(_is_item, values)):  # one object, or one to a line
            values = [values]
        lists = [items for value in values if (items := _items(value)) is not None]
    except (ValueError, RecursionError):
        return None
    if not lists:
        return None
    # A model may think aloud before its last list, or add what an empty one would have meant.
    quotes = [_quote(item) for item in next(filter(None, reversed(lists)), [])]
    faults = [quote for quote in quotes if not _NO_FAULT.fullmatch(quote.kind)]
    return faults if all(quote.text for quote in faults) else None


def _values(reply: str) -> Iterator[Any]:
    """The lists and objects in the reply. Raises a ValueError if one is broken."""
    decoder = json.JSONDecoder(strict=False)
    while opening := _OPENING.search(reply):
        # A comma before a closing bracket is the commonest slip.
        rest = re.sub(rf"({_STRING})|,(?=\s*[\]}}])", r"\1", reply[opening.start() :])
        value, end = decoder.raw_decode(rest)
        reply = rest[end:]
        if value or not re.match(r"[`\s]*?[ ,]+[a-z]", reply):  # or a sentence only speaks of []
            yield value


def _is_item(value: Any) -> bool:
    return isinstance(value, dict) and bool(_first(value, _WORDS)) and _items(value) is None


def _items(value: Any, kind: str = "") -> list[dict[str, Any]] | None:
    """A list's items, or those of the lists in an object, whose keys may be their kinds."""
    if isinstance(value, list):
        given = (item if isinstance(item, dict) else {"text": item} for item in value)
        return [item if _first(item, _KIND) else item | {"kind": kind} for item in given]
    if not isinstance(value, dict):
        return None
    meant = (key for key in value if len(value) == 1 or _LIST.search(key.lower()))
    lists = [items for key in meant if (items := _items(value[key], key)) is not None]
    return [item for items in lists for item in items] if lists else None


def _quote(item: dict[str, Any]) -> Quote:
    reason = _first(item, ("reason", "explanation"))
    return Quote(
        _first(item, _WORDS),
        _first(item, ("context",)),
        _first(item, _KIND).lower(),
        _first(item, ("field",)),
        " ".join("".join(char if char.isprintable() else " " for char in reason).split()),
    )


def _first(item: dict[str, Any], keys: tuple[str, ...]) -> str:
    given = {key.lower(): value for key, value in item.items() if type(value) in (str, int, float)}
    return next((str(given[key]).strip() for key in keys if key in given), "")
