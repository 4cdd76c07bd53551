"""Tables: finding the header, and reading the rows under it."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..errors import InputError
from . import headers
from .cells import as_before_export, unguarded
from .columns import Layout, RawRow, Wanted, empty_row, layout_of
from .lines import pair_in
from .origins import Origin, Sheet

Grid = list[list[str]]

_LINES_ABOVE_HEADER = 20
_MAX_HEADER_LENGTH = 20_000
_NO_NAME = re.compile(r"[:=|{]|\w\[")  # the signs of an MR's notations

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole nested record


class _Table(NamedTuple):
    layout: Layout
    rows: dict[int, list[str]]  # by their numbers, each as wide as the header
    uneven: dict[int, int]  # how many cells each row has that has too many or too few


def delimited_rows(lines: list[str], wanted: Wanted) -> list[RawRow] | None:
    """The rows of a CSV or TSV file, or None if no line near the top is a header."""
    found, wanted = [], _with_own_slots(wanted, _top_lines(lines))
    for number, line in enumerate(lines[:_LINES_ABOVE_HEADER], 1):
        if len(line) > _MAX_HEADER_LENGTH or re.search(r"\w\[|\{|[.!]\s*$", line):
            continue  # an MR or a sentence
        for separator in "\t;,|":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            names = [cell.strip() for cell in cells]
            if merit := _merit_as_header(names, wanted):
                found.append((merit, number, separator, names))
    if not found:
        return None
    _, number, separator, names = max(found, key=lambda header: header[0])
    try:
        table = _table(names, _cells(lines, number, separator), number, wanted)
    except InputError:
        if not (pairs := _pairs(names, lines, number, wanted)):
            raise
        table = pairs
    if table.uneven:
        table = _pairs(names, lines, number, wanted) or table
    above = [next(csv.reader([line], delimiter=separator), []) for line in lines[: number - 1]]
    return _rows(table, Sheet(above, separator))


def _pairs(names: list[str], lines: list[str], header: int, wanted: Wanted) -> _Table | None:
    """The official scorer skips the header, and minds neither its separator nor a lone quote."""
    names = list(filter(None, names))
    if len(names) != 2 or None in (pairs := list(map(_two_cells, lines[header:]))):
        return None
    return _table(names, (list(pair or ()) for pair in pairs), header, wanted)


def grid_rows(grid: Grid, wanted: Wanted, title: str) -> list[RawRow] | None:
    """The rows of a sheet, or None if no row near the top is a header."""
    wanted = _with_own_slots(wanted, grid[:_LINES_ABOVE_HEADER])
    merits = [_merit_as_header(names, wanted) for names in grid[:_LINES_ABOVE_HEADER]]
    if not any(merits):
        return None
    number = merits.index(max(merits)) + 1
    table = _table(grid[number - 1], grid[number:], number, wanted)
    return _rows(table, Sheet(grid[: number - 1], title=title))


def _with_own_slots(wanted: Wanted, candidates: Iterable[Sequence[str]]) -> Wanted:
    """A model that knows no slots takes those of the first row that could be a header."""
    if wanted.slots or tuple(wanted.fields) != ("mr",):
        return wanted
    rows = [names for cells in candidates if (names := list(filter(None, map(str.strip, cells))))]
    for names, below in pairwise([*rows, []]):
        is_title = 2 * len(names) <= len(below)  # which may hold a comma
        if len(names) > 1 and not is_title and not any(_NO_NAME.search(name) for name in names):
            texts = headers.ANY_TEXT_KEYS if wanted.takes_any_text() else frozenset()
            slots = (name for name in names if headers.header_key(name) not in texts)
            return wanted._replace(slots=[name for name in slots if not headers.has_role(name)])
    return wanted


def _top_lines(lines: list[str]) -> Iterator[list[str]]:
    """Each as cells, by whichever separator gives it the most."""
    for line in lines[:_LINES_ABOVE_HEADER]:
        if len(line) <= _MAX_HEADER_LENGTH:
            ways = (csv.reader([line], delimiter=each, skipinitialspace=True) for each in "\t;,")
            yield max((next(way, []) for way in ways), key=len)


def _merit_as_header(names: Sequence[str], wanted: Wanted) -> tuple[int, ...]:
    """Empty if these cannot be a header. A title such as "Output" loses to a real one."""
    keys, known = set(map(headers.header_key, names)), len(wanted.known(names))
    named = len(keys & set(map(headers.header_key, wanted.options.columns().values())))
    has_mr, has_text = bool(keys & headers.MR_KEYS), bool(keys & headers.TEXT_KEYS)
    other_text = any(k in headers.ANY_TEXT_KEYS or headers.is_further_reference(k) for k in keys)
    others = (wanted.takes_any_text() and other_text) + bool(keys & headers.INPUT_KEYS)
    if not has_mr and not named:
        # A line of prose may just happen to hold the word "text".
        most_words = 6 if known > 1 or "mr" in wanted.fields else 2
        if any(len(name.split()) > most_words or name.endswith(":") for name in names):
            return ()
        if not has_text and not others and not (known and "mr" in wanted.fields):
            return ()
    width = sum(map(bool, names))
    return named, has_mr, width > 1, has_text, known, bool(others), width


def _cells(lines: list[str], header: int, separator: str) -> Iterator[list[str]]:
    space_after_cell = re.compile(rf'(?<=[^"]") +(?={re.escape(separator)}|$)')
    body = (space_after_cell.sub("", line) + "\n" for line in lines[header:])
    number = header
    try:
        for cells in csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            yield [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InputError(f"row {number + 1} has a stray double quote ({error})") from None


def _two_cells(line: str) -> tuple[str, ...] | None:
    """An MR and a text, if no comma could be the start of a third cell."""
    if "\t" in line or re.fullmatch(r'\s*+"[^"]*+"[ ,;]++"[^"]*+"\s*+', line):
        return pair_in(line) if line.strip() else ()
    return None if line.strip() else ()


def _table(names: list[str], body: Iterable[list[str]], header: int, wanted: Wanted) -> _Table:
    given = {number: cells for number, cells in enumerate(body, header + 1) if cells != names}
    table = {number: cells + [""] * (len(names) - len(cells)) for number, cells in given.items()}
    layout = layout_of(names, list(table.values()), wanted)
    # With a column for each slot, a short row may have lost any one of its cells.
    last = max(i for i in (layout.mr, *layout.texts[:1], *layout.slots, 0) if i is not None)
    while last and not names[last]:
        last -= 1
    uneven = {
        number: len(cells)
        for number, cells in given.items()
        if any(cells[len(names) :]) or (any(cells) and len(cells) <= last)
    }
    return _Table(layout, table, uneven)


def _rows(table: _Table, sheet: Sheet) -> list[RawRow]:
    layout, rows = table.layout, []
    for number, count in table.uneven.items():
        if not layout.wanted.lenient:
            raise InputError(f"row {number} {_unevenness(count, layout, sheet)}")
    given = {number: _unquoted(cells, layout, sheet) for number, cells in table.rows.items()}
    read = _as_before_export(given, layout) if sheet.separator else given
    for number, cells in read.items():
        place, origin = f"row {number}", Origin(layout.names, given[number], None, number, sheet)
        if number in table.uneven:
            error = InputError(f"it {_unevenness(table.uneven[number], layout, sheet)}")
            rows.append(layout.wanted.failed(place, error, layout.placed(origin)))
        else:
            rows.append(layout.row(place, cells, origin) if any(cells) else empty_row(place))
    return rows


def _unevenness(count: int, layout: Layout, sheet: Sheet) -> str:
    hint = f"a cell that holds {sheet.separator!r} needs double quotes"
    return f"has {count} cells and the header {len(layout.names)}; {hint}"


def _unquoted(cells: list[str], layout: Layout, sheet: Sheet) -> list[str]:
    if layout.mr is not None and re.fullmatch("'.*'", cells[layout.mr]):
        return [re.sub(r"^'(.*)'$", r"\1", cell) for cell in cells]
    return list(map(unguarded, cells)) if sheet.separator else cells


def _as_before_export(given: dict[int, list[str]], layout: Layout) -> dict[int, list[str]]:
    rows = {number: list(cells) for number, cells in given.items()}
    filled = [cells for cells in rows.values() if any(cells)]
    for i in layout.slots:
        column = as_before_export(layout.names[i], [cells[i] for cells in filled])
        for cells, cell in zip(filled, column, strict=True):
            cells[i] = cell
    return rows
