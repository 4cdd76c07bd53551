"""What a cell can be besides a plain value: a list, a mark for no value, or a fault."""

import ast
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..errors import InputError
from ..nesting import parse_json

_NO_VALUE = {"N/A", "n/a", "N/a", "#N/A", "#NA", "<NA>", "NULL", "null", "NaN", "nan", "NaT", r"\N"}
_NO_VALUE |= {"-", "--", "–", "—"}
_SHEET_ERROR = re.compile(r"#(DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)")
_STRING = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_PRINTED_LIST = re.compile(rf"\[\s*+(?:(?:{_STRING})[\s,]*+)*+\]")
_LIKE_FORMULA = re.compile(r"'*[=+@-]")
_HARMLESS = re.compile(r"[+-][\d.,%£$€]*")
_JSON = re.compile(r'\{\s*+["}].*|\[\s*+[\[{].*', re.DOTALL)
_CODE = re.compile(r"[^\s\d]*+\d\S*(?<![.!?])(?: [^\s.!?]++)?")
_VERSIONS = re.compile(r"version|^release$|edition|firmware|revision|\b(ver|os)\b", re.IGNORECASE)


class Listed(str):
    """A list in a DataFrame. As a slot's value, it is its items with commas between them."""

    items: list[str]

    def __new__(cls, items: Iterable[str]) -> "Listed":
        cell = super().__new__(cls, ", ".join(items := list(items)))
        cell.items = items
        return cell


class Faulty(str):
    """A workbook's cell that has no usable value. As a string, it is the reason."""

    shown = ""  # what the spreadsheet shows


def guarded(cell: str) -> str:
    """For CSV: with an apostrophe before what a spreadsheet would run as a formula."""
    bare = cell.lstrip()
    return f"'{bare}" if _LIKE_FORMULA.match(bare) and not _HARMLESS.fullmatch(bare) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _LIKE_FORMULA.match(cell) else cell


def unpacked(cell: Any) -> Any:
    """The object, or the list of objects or lists, that a cell holds as JSON. Else the cell."""
    if isinstance(cell, str) and _JSON.fullmatch(cell):
        with suppress(InputError):
            return parse_json(cell)
    return cell


def usable(cell: Any) -> Any:
    """The cell. A fault matters only in a column that is read."""
    if isinstance(cell, Faulty):
        raise InputError(cell)
    if isinstance(cell, str) and _SHEET_ERROR.fullmatch(cell):
        raise InputError(f"a cell holds the error {cell}; correct it or empty it")
    return cell


def marks_no_value(cell: object) -> bool:
    """`none` is no such mark: it is what a house without parking has."""
    return isinstance(cell, str) and cell in _NO_VALUE


def is_code(cell: object) -> bool:
    """A number, an amount or a code, such as a `Ref` or a `Target` of an office's table."""
    return not isinstance(cell, list | dict) and bool(_CODE.fullmatch(str(cell)))


def texts_in(cell: Any) -> list[Any]:
    """The texts of a cell, which may be a list, or a list as Python or numpy prints it."""
    if isinstance(cell, Listed):
        return cell.items
    if isinstance(cell, str) and _PRINTED_LIST.fullmatch(cell):
        with suppress(InputError):
            return parse_json(cell)
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            return list(map(ast.literal_eval, re.findall(_STRING, cell)))
    if isinstance(cell, list):
        return cell
    return [] if cell is None else [cell]


def as_before_export(name: str, column: list[str]) -> list[str]:
    """Undo what pandas and R do to a column with a gap: 1999 becomes 1999.0, and the gap NA."""
    if not any(cell != "NA" and re.fullmatch("[A-Z]{2}", cell) for cell in column):
        column = ["N/A" if cell == "NA" else cell for cell in column]  # and not Namibia
    values = [cell for cell in column if cell and not marks_no_value(cell)]
    whole = r"-?\d+\.0" if len(values) < len(column) else r"\d{3,}\.0"
    if not _VERSIONS.search(name) and all(re.fullmatch(whole, cell) for cell in values):
        return [cell.removesuffix(".0") for cell in column]
    return column
