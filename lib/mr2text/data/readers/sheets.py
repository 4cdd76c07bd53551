"""Workbooks, as the text that their cells show."""

import io
import re
import warnings
from typing import Any

from ..errors import InputError
from .cells import Faulty
from .frames import shown
from .number_formats import formatted
from .tables import Grid

_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")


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
    # A read-only sheet keeps no merged ranges, and the other kind makes an object of every gap.
    with sheet._get_source() as source:
        xml = source.read()
    rows = list(sheet.rows)
    grid = [list(map(_shown, row)) for row in rows]
    if _FORMULA.search(xml):
        formulas = _visible_sheets(content, saved_values=False)[sheet.title]
        for cell in (cell for row in formulas.rows for cell in row if cell.data_type == "f"):
            saved = rows[cell.row - 1][cell.column - 1]
            if saved.value is None and saved.data_type != "str":  # that is a result of ""
                grid[cell.row - 1][cell.column - 1] = Faulty(
                    f"cell {cell.coordinate} has a formula that was never computed; "
                    "open the workbook in a spreadsheet program, and save it"
                )
    width = max((i for row in grid for i, cell in enumerate(row, 1) if cell), default=0)
    grid = [(row + [""] * width)[:width] for row in grid]
    for merged in _MERGED.findall(xml):
        _fill(grid, merged.decode())
    return grid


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
    return shown(cell.value)
