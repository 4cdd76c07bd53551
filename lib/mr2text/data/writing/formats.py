"""A table as a new file: CSV, TSV, JSON Lines or a workbook."""

import csv
import io
from collections.abc import Callable
from functools import partial
from typing import Any

from ..characters import mended
from ..nesting import as_json, keep_repeats
from ..readers.cells import guarded
from .table import Table, as_cell
from .workbooks import WIDTH, cell_value


def _grid(table: Table) -> list[list[Any]]:
    body = ([row.get(column) for column in table.columns] for row in table.rows)
    return [*map(list, table.sheet.above), [name for name, _ in table.columns], *body]


def _delimited(table: Table, separator: str = "") -> bytes:
    """Semicolons stay, since the user's spreadsheet expects them."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator or (";" if table.sheet.separator == ";" else ","))
    writer.writerows([guarded(as_cell(cell)) for cell in row] for row in _grid(table))
    # Without a byte order mark, Excel would not read it as UTF-8.
    return mended(text.getvalue()).encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _json_lines(table: Table) -> bytes:
    records = (
        keep_repeats((name, cell) for (name, _), cell in row.items() if name or cell != "")
        for row in table.rows
    )
    return "".join(f"{as_json(record)}\n" for record in records).encode(errors="backslashreplace")


def _workbook(table: Table) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    for number, row in enumerate(_grid(table), 1):
        for column, value in enumerate(map(cell_value, row), 1):
            if value != "":
                cell = book.active.cell(number, column, value)
                if isinstance(value, str):
                    cell.data_type = "s"  # never a formula or an error
    book.active.sheet_format.defaultColWidth = WIDTH
    book.active.freeze_panes = f"A{len(table.sheet.above) + 2}"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


FORMATS: dict[str, Callable[[Table], bytes]] = {
    ".xlsx": _workbook,
    ".csv": _delimited,
    ".tsv": partial(_delimited, separator="\t"),
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
}
