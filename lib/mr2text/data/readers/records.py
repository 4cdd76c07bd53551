"""Files of records: JSON objects, or blocks of "slot: value" lines."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from ..errors import InputError, located
from ..mr import name_key
from ..nesting import Written, keep_repeats, parse_json, too_deep
from ..notation.colons import SLOT_LINE, named_slots
from ..notation.fields import Pairs
from . import headers
from .columns import RawRow, Wanted, data_keys, holds_no_text, layout_of
from .origins import Origin
from .webnlg import json_entry_rows

Record = tuple[str, Sequence[tuple[str, Any]]]  # its place, and its names and values

_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")
_WRAPPERS = ("values", "data")  # GEM's files hold their rows under one of these keys


class _BadLine(NamedTuple):
    line: Any
    error: InputError


def is_json_document(content: str) -> bool:
    """An array, or objects: one a line, or running over several."""
    return bool(re.match(r'\s*+(\[\s*+[{"]|\[\s*+\Z|\{\s*+["}])', content))


def json_rows(content: str, wanted: Wanted) -> list[RawRow]:
    try:
        values = list(_json_values(content))
    except InputError:
        if not wanted.lenient or not is_json_lines(content):
            raise
        values = list(_line_values(content))
    if not all(isinstance(v, dict | str | _BadLine) for _, v in values) and is_json_lines(content):
        values = list(_line_values(content))  # so that a line that is a list is one bad row
    if not values:
        return []
    if entries := json_entry_rows([value for _, value in values], wanted):
        return entries
    doubts = []
    if len(values) == 1 and (wrapped := _wrapped(values[0][1], wanted)):
        if "mr" in wanted.fields and list(values[0][1]) not in [[key] for key in _WRAPPERS]:
            doubts += ["each item of its list is read as a row, and all else is left out"]
        values = [(f"entry {number}", value) for number, value in enumerate(wrapped, 1)]
    records: list[Record] = []
    failed = {}
    for number, (place, value) in enumerate(values):
        if isinstance(value, str):
            value = {wanted.fields[0] if wanted.fields else "text": value}
        if isinstance(value, dict):
            records.append((place, list(value.items())))
            continue
        if not isinstance(value, _BadLine):
            kind = "float" if isinstance(value, float) else type(value).__name__
            value = _BadLine(value, InputError(f"a record must be a JSON object, not {kind}"))
        failed[number] = wanted.failed(place, value.error, Origin(["line"], [value.line]))
    rows = iter(record_rows(records, wanted))
    first, *rest = (failed.get(number) or next(rows) for number in range(len(values)))
    return [first._replace(doubts=[*first.doubts, *doubts]), *rest]


def is_json_lines(content: str) -> bool:
    """Whether at least half of the lines are whole objects, and no array is round them."""
    lines = [line.rstrip() for line in content.split("\n") if line.strip()]
    objects = sum(line.startswith('{"') and line.endswith("}") for line in lines)
    return 2 * objects >= max(1, len(lines)) and lines[0].strip() != "["


def _line_values(content: str) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(content.split("\n"), 1):
        try:
            if line.strip():
                yield f"row {number}", parse_json(line)
        except InputError as error:
            yield f"row {number}", _BadLine(line, error)


def _json_values(content: str) -> Iterator[tuple[str, Any]]:
    decoder = json.JSONDecoder(object_pairs_hook=keep_repeats, parse_float=Written)
    end, line, depth = 0, 1, 0
    while gap := _BETWEEN_OBJECTS.match(content, end):
        line += gap[0].count("\n")
        depth += gap[0].count("[") - gap[0].count("]")
        if gap.end() == len(content):
            break
        try:
            value, end = decoder.raw_decode(content, gap.end())
        except RecursionError:
            raise InputError(f"line {line}: {too_deep()}") from None
        except ValueError as error:
            unended = "the array does not end, or has " * (depth > 0)
            raise InputError(f"line {line}: {unended}malformed JSON: {error}") from None
        more = content.count("\n", gap.end(), end)
        yield f"{'line' if more or depth else 'row'} {line}", value
        line += more
    if depth > 0:
        raise InputError("the JSON array does not end: it has no closing ]. Is the file cut short?")


def _wrapped(record: Any, wanted: Wanted) -> list[Any]:
    def is_row(value: Any) -> bool:
        is_text = isinstance(value, str) and "mr" not in wanted.fields
        return is_text or (isinstance(value, dict) and "mainsnak" not in value)

    # A record with a text of its own is the row. A file of outputs may have a `description`.
    own_texts = (
        headers.TEXT_KEYS if wanted.purpose in ("outputs", "references") else headers.ANY_TEXT_KEYS
    )
    if not isinstance(record, dict) or any(
        isinstance(value, str) and headers.header_key(name) in own_texts
        for name, value in record.items()
    ):
        return []
    lists = [record.get(key) for key in _WRAPPERS]
    lists += [value for value in record.values() if len(record) == 1 and _are_rows(value)]
    return next((rows for rows in lists if isinstance(rows, list) and all(map(is_row, rows))), [])


def _are_rows(value: Any) -> bool:
    """Under a key of any name, a list is the rows only if its first has a text or an MR."""
    first = value[0] if isinstance(value, list) and value else None
    keys = map(headers.header_key, first if isinstance(first, dict) else ())
    return not (headers.ANY_TEXT_KEYS | headers.MR_KEYS).isdisjoint(keys)


def _has_text_role(name: str, value: Any) -> bool:
    key = headers.header_key(name)
    return (
        key in headers.TEXT_KEYS and not isinstance(value, dict) and not holds_no_text(key, [value])
    )


def record_rows(records: Sequence[Record], wanted: Wanted) -> list[RawRow]:
    """Each record is read as a table of one row."""
    texts = [any(_has_text_role(*field) for field in fields) for _, fields in records]
    rows, any_text, data = [], any(texts), data_keys(fields for _, fields in records)
    for (place, fields), has_text in zip(records, texts, strict=True):
        names, values = [name for name, _ in fields], [value for _, value in fields]
        origin = Origin(names, values)
        if any_text and not has_text:  # its `description` must not stand in for what it lacks
            names, values = [*names, "text"], [*values, None]
        try:
            layout = layout_of(names, [values], wanted, data)
        except InputError as error:
            rows.append(wanted.failed(place, error, origin))
        else:
            rows.append(layout.row(place, values, origin))
    if "text" in wanted.fields and any(row.texts for row in rows):  # then null is an empty text
        return [row._replace(texts=row.texts or [""]) for row in rows]
    return rows


def has_slot_lines(lines: list[str]) -> bool:
    top = [line for line in lines if line.strip()][:20]
    other_notation = re.compile(r"[^:]*(\[|\{|=)")
    return any(map(SLOT_LINE.match, top)) and not any(map(other_notation.match, top))


def slot_line_records(lines: list[str], known: Collection[str]) -> list[Record]:
    """An empty line ends a record, as does its first slot again."""
    numbers = [number for number, line in enumerate(lines, 1) if line.strip()]
    gaps = [number - before for before, number in zip([0, *numbers], numbers, strict=False)]
    spacing = min(gaps[1:], default=1)  # a file may have an empty line after every line
    blocks: list[tuple[str, Pairs]] = []
    for number, gap in zip(numbers, gaps, strict=True):
        with located(place := f"line {number}"):
            slots = named_slots(lines[number - 1], known)
        if not blocks or gap > spacing or _starts_again(blocks[-1][1], slots[0][0], gap):
            blocks.append((place, []))
        blocks[-1][1].extend(slots)
    return list(blocks)


def _starts_again(fields: Pairs, name: str, gap: int) -> bool:
    first, last = name_key(fields[0][0]), name_key(fields[-1][0])
    return first == name_key(name) and (gap > 1 or last != first)
