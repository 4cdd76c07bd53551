"""Workbooks, as the text that their cells show."""

import datetime
import io
import re
import warnings
from collections.abc import Iterable
from typing import Any

from ..errors import InputError, note
from .cells import Faulty
from .frames import shown
from .number_formats import formatted
from .tables import Grid

_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_HIDDEN = re.compile(rb"""<(?:\w+:)?(?:row|col)\s[^<>]*?\shidden=["'](?:1|true)""")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F)_")  # how Excel saves a control character
_NOT_CODES = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')
# A cell beyond so many empty rows or columns is no part of the table.
_FAR_BELOW, _FAR_RIGHT = 10_000, 200


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def workbook_grids(content: bytes) -> dict[str, Grid]:
    """Each visible sheet of an xlsx file. A formula gives the value that was saved with it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            sheets = _visible_sheets(content, saved_values=True)
            return {title: _grid(sheet, content) for title, sheet in sheets.items()}
    except Exception as error:  # damage comes up as whatever zip, zlib or XML happens to raise
        raise InputError(
            f"not a text file, and damaged if it is an xlsx workbook ({error!s:.80}); "
            "save it again as xlsx or CSV"
        ) from None


def _visible_sheets(content: bytes, saved_values: bool) -> dict[str, Any]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=saved_values)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs save a wrong size
    return {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _grid(sheet: Any, content: bytes) -> Grid:
    from openpyxl.utils import get_column_letter

    # A read-only sheet keeps no merged ranges, and the other kind makes an object of every gap.
    with sheet._get_source() as source:
        xml = source.read()
    cells = {
        (cell.row, cell.column): _shown(cell)
        for row in sheet.rows
        for cell in row
        if cell.value is not None or cell.data_type == "str"  # that is a formula's result of ""
    }
    if _FORMULA.search(xml):
        formulas = _visible_sheets(content, saved_values=False)[sheet.title]
        for cell in (cell for row in formulas.rows for cell in row if cell.data_type == "f"):
            fault = Faulty(
                f"cell {cell.coordinate} has a formula that was never computed; "
                "open the workbook in a spreadsheet program, and save it"
            )
            cells.setdefault((cell.row, cell.column), fault)
    height = _extent((row for row, _ in cells), _FAR_BELOW)
    width = _extent((column for row, column in cells if row <= height), _FAR_RIGHT)
    if stray := [(r, c) for (r, c), cell in cells.items() if cell and (r > height or c > width)]:
        first = f"{get_column_letter(stray[0][1])}{stray[0][0]}"
        note(f"sheet {sheet.title!r}: what is far from the table is left out, from cell {first} on")
    if _HIDDEN.search(xml):
        note(f"sheet {sheet.title!r}: its hidden rows and columns are read too")
    grid = [[cells.get((r, c), "") for c in range(1, width + 1)] for r in range(1, height + 1)]
    for merged in _MERGED.findall(xml):
        _fill(grid, merged.decode())
    return grid


def _extent(places: Iterable[int], gap: int) -> int:
    last = 0
    for place in sorted(set(places)):
        if place - last > gap:
            break
        last = place
    return last


def _fill(grid: Grid, merged: str) -> None:
    """A merged cell's value is in all of its rows and columns. A title stays one cell."""
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = range_boundaries(merged)
    rows = grid[top - 1 : bottom]
    if rows and sum(map(bool, rows[0])) > (right > left):
        for row in rows:
            row[left - 1 : right] = rows[0][left - 1 : left] * len(row[left - 1 : right])


def _shown(cell: Any) -> str:
    if cell.data_type == "e" and cell.value not in (None, "#N/A"):
        fault = Faulty(f"cell {cell.coordinate} has the error {cell.value}; correct it or empty it")
        fault.shown = cell.value
        return fault
    if type(cell.value) in (int, float):
        return formatted(cell.value, cell.number_format or "General")
    if isinstance(cell.value, datetime.date):
        codes = _NOT_CODES.sub("", cell.number_format).casefold()
        if "y" in codes and "d" not in codes:  # "May 2020" is saved as its first day
            return shown(cell.value)[: 7 if "m" in codes else 4]
    if isinstance(cell.value, str):
        return shown(_ESCAPED.sub(lambda code: chr(int(code[1], 16)), cell.value))
    return shown(cell.value)
