"""What is to be written, whatever the format."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..nesting import as_json
from ..readers.cells import Faulty
from ..readers.entries import Entry
from ..readers.headers import OUR_PREFIX, is_ours
from ..readers.origins import Origin, Sheet

Column = tuple[str, int]  # a name, and how many columns before it have the same


class Change(NamedTuple):
    origin: Origin
    ours: dict[str, Any]
    text: str | None


class Changes(NamedTuple):
    rows: list[Change]
    names: list[str]  # of our columns
    text_column: str | None  # for the rows that have none, if texts are written


class Table(NamedTuple):
    columns: list[Column]
    rows: list[dict[Column, Any]]
    sheet: Sheet


def changes_of(
    entries: Sequence[Entry],
    columns: Sequence[Mapping[str, Any]],
    texts: Sequence[str | None] | None,
    text_column: str,
) -> Changes:
    """A cell with several texts gave several entries. Their values share its row, as a list."""
    groups: dict[int, list[Change]] = {}
    for entry, values, text in zip(entries, columns, texts or [None] * len(entries), strict=True):
        ours = {OUR_PREFIX + name.removeprefix(OUR_PREFIX): v for name, v in values.items()}
        groups.setdefault(id(entry.origin), []).append(Change(entry.origin, ours, text))
    names = list(dict.fromkeys(n for group in groups.values() for row in group for n in row.ours))
    rows = [
        first._replace(
            ours={name: [row.ours.get(name) for row in (first, *more)] for name in names}
        )
        if more
        else first
        for first, *more in groups.values()
    ]
    own = (row.origin.names[row.origin.text] for row in rows if row.origin.text is not None)
    return Changes(rows, names, None if texts is None else next(own, text_column))


def table_of(changes: Changes) -> Table:
    rows = [_cells(change, changes.text_column) for change in changes.rows]
    ours = [(name, 0) for name in changes.names]
    columns = [*dict.fromkeys(column for row in rows for column in row), *ours]
    for row, change in zip(rows, changes.rows, strict=True):
        row.update({column: change.ours.get(column[0]) for column in ours})
    return Table(columns, rows, changes.rows[0].origin.sheet)


def as_cell(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else as_json(value)


def _cells(change: Change, text_column: str | None) -> dict[Column, Any]:
    origin, seen, cells = change.origin, Counter[str](), dict[Column, Any]()
    for place, cell in enumerate(origin.cells):
        name = origin.names[place] if place < len(origin.names) else ""
        if place == origin.text and change.text is not None:
            cell = change.text
        if not is_ours(name):
            cells[name, seen[name]] = cell.shown if isinstance(cell, Faulty) else cell
            seen[name] += 1
    if text_column and origin.text is None:
        cells[text_column, 0] = change.text or ""
    return cells
