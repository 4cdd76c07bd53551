"""The shape of a nested record: which values share a row, and which share a column."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from mr2text.data.nesting import Steps, parse_json, path_of
from mr2text.english.dates import moments_in
from mr2text.english.words import spaced

Row = tuple[str, str]  # a table's path, and the row's place or key
Rows = tuple[Row, ...]  # from the outermost table in

_WRAPPERS = set(
    "data result results response attributes properties fields payload value values main".split()
)
_STEPS_SAID = 3


class Leaf(NamedTuple):
    path: str  # as the MR names its slot
    keys: tuple[str, ...]  # the path without the rows' places
    rows: Rows
    value: Any
    is_key: bool = False  # a date or day that names a row, as in {"sat": ...}
    is_empty: bool = False  # a list with no items, whose value is None

    @property
    def words(self) -> str:
        """The last few keys, as a property's name."""
        keys = [key for key in self.keys if key.lower() not in _WRAPPERS] or self.keys[-1:]
        words = " ".join(map(spaced, keys[-_STEPS_SAID:])).split()
        return " ".join(dict.fromkeys(words)) or "value"


def leaves_of(record: str) -> list[Leaf]:
    """In the order of the MR's slots, with the nulls and the rows' keys among them."""
    return list(_leaves(parse_json(record), (), (), ()))


def _leaves(value: Any, steps: Steps, keys: tuple[str, ...], rows: Rows) -> Iterator[Leaf]:
    if isinstance(value, dict):
        columns = _parallel(value)
        for key, each in value.items():
            here = (*steps, key)
            if key in columns:
                for place, cell in enumerate(each):
                    row = (*rows, (_table(steps), str(place)))
                    yield Leaf(path_of(here), (*keys, key), row, cell)
            elif len(value) > 1 and _is_a_time(key):
                row = (*rows, (_table(steps), key))
                yield Leaf(path_of(here), (*keys, "day"), row, key, is_key=True)
                yield from _leaves(each, here, keys, row)
            else:
                yield from _leaves(each, here, (*keys, key), rows)
    elif isinstance(value, list) and value:
        for place, each in enumerate(value):
            is_row = len(value) > 1 and isinstance(each, dict | list)
            row = (*rows, (_table(steps), str(place))) if is_row else rows
            yield from _leaves(each, (*steps, place), keys, row)
    else:
        yield Leaf(path_of(steps), keys, rows, None if value == [] else value, is_empty=value == [])


def _table(steps: Steps) -> str:
    return path_of((*steps, 0)) if steps else ""


def _parallel(fields: dict[str, Any]) -> set[str]:
    """Lists of one length are a table's columns, if one of them holds numbers."""
    lists: dict[int, list[str]] = {}
    for key, each in fields.items():
        if isinstance(each, list) and not any(isinstance(item, dict | list) for item in each):
            lists.setdefault(len(each), []).append(key)
    length = max(lists, key=lambda n: (len(lists[n]), n), default=0)
    keys = lists.get(length, [])
    numeric = length > 2 and any(isinstance(fields[key][0], int | float) for key in keys)
    return set(keys) if numeric and len(keys) > 1 else set()


def _is_a_time(key: str) -> bool:
    rest = key.title()
    for (start, end), _ in reversed(moments_in(rest)):
        rest = rest[:start] + rest[end:]
    return rest != key.title() and not re.search(r"\w", rest)
