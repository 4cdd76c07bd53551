"""Tables: finding the header, and reading the rows under it."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import InputError
from .cells import as_before_export, unguarded
from .columns import Layout, RawRow, Wanted, data_keys, empty_row, layout_of
from .doubts import doubts_in
from .header_rows import delimited_header, sheet_header
from .lines import pair_in
from .origins import Origin, Sheet

Grid = list[list[str]]

_RULE = re.compile(r":?-{3,}:?|:-+:?|-+:")

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole nested record


class _Table(NamedTuple):
    layout: Layout
    rows: dict[int, list[str]]  # by their numbers, each as wide as the header
    uneven: dict[int, int]  # how many cells each row has that has too many or too few


def delimited_rows(lines: list[str], wanted: Wanted) -> list[RawRow] | None:
    """The rows of a CSV or TSV file, or None if no line near the top is a header."""
    if not (header := delimited_header(lines, wanted)):
        return None
    number, names, separator, wanted = header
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


def grid_rows(grid: Grid, wanted: Wanted, sheet: Sheet) -> list[RawRow] | None:
    """The rows of a sheet, or None if no row near the top is a header."""
    if not (header := sheet_header(grid, wanted)):
        return None
    number, names, _, wanted = header
    table = _table(names, grid[number:], number, wanted)
    return _rows(table, sheet._replace(above=grid[: number - 1]))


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
    given = {n: cells for n, cells in enumerate(body, header + 1) if _is_row(cells, names)}
    table = {number: cells + [""] * (len(names) - len(cells)) for number, cells in given.items()}
    data = data_keys(zip(names, cells, strict=False) for cells in table.values())
    layout = layout_of(names, list(table.values()), wanted, data)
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


def _is_row(cells: list[str], names: list[str]) -> bool:
    """Neither the header again, nor the line that Markdown draws under it."""
    filled = list(filter(None, cells))
    return cells != names and not (filled[1:] and all(map(_RULE.fullmatch, filled)))


def _rows(table: _Table, sheet: Sheet) -> list[RawRow]:
    layout, rows = table.layout, []
    for number, count in table.uneven.items():
        if not layout.wanted.lenient:
            raise InputError(f"row {number} {_unevenness(count, layout, sheet)}")
    given = {number: _unquoted(cells, layout, sheet) for number, cells in table.rows.items()}
    read = _as_before_export(given, layout) if sheet.separator else given
    doubts: dict[int, list[str]] = {}
    for number, doubt in doubts_in(layout, read, sheet.above):
        doubts.setdefault(number, []).append(doubt)
    for number, cells in read.items():
        place, origin = f"row {number}", Origin(layout.names, given[number], None, number, sheet)
        if number in table.uneven:
            error = InputError(f"it {_unevenness(table.uneven[number], layout, sheet)}")
            rows.append(layout.wanted.failed(place, error, layout.placed(origin)))
        else:
            rows.append(layout.row(place, cells, origin) if any(cells) else empty_row(place))
        if number in doubts:
            rows[-1] = rows[-1]._replace(doubts=[*rows[-1].doubts, *doubts[number]])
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
