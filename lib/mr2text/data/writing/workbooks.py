"""Writing cells into a user's workbook.

The sheet's XML is changed in place. Saved by openpyxl, the workbook would lose its charts and
pictures, and the results of its formulas, without which we could not read it again.
"""

import io
import re
import warnings
import zipfile
from itertools import chain, count
from typing import Any
from xml.sax.saxutils import escape, unescape

from ..errors import note
from ..readers.headers import is_ours
from .table import Changes, as_cell

Cells = dict[int, Any]  # by their columns, from 1

WIDTH = 24  # of a new column, in characters
_LONGEST = 32_767  # characters in a cell
_EXACT = 10**15  # a spreadsheet rounds a number with more digits
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ELEMENT = (
    r"<(?P<prefix>(?:\w+:)?){0}(?P<attributes>\s[^>]*?|)(?:/>|>(?P<body>.*?)</(?P=prefix){0}>)"
)
_ROW, _CELL, _FORMULA, _COLUMN = (
    re.compile(_ELEMENT.format(name), re.DOTALL) for name in ("row", "c", "f", "col")
)
_CHAIN = re.compile(rb"<[^<>]*calcChain\.xml[^<>]*/>")


def cell_value(value: Any) -> str | float:
    """What a cell can hold of `value`."""
    if isinstance(value, int | float) and abs(value) < _EXACT:
        return value
    text = _NOT_IN_XML.sub("\ufffd", as_cell(value))
    if len(text) > _LONGEST:
        note(f"a workbook's cell holds {_LONGEST} characters, so {text[:30]!r} is cut short")
    return text[:_LONGEST]


def patched(changes: Changes) -> bytes:
    """The workbook with the changes made, and all else as it was."""
    from openpyxl import load_workbook

    sheet = changes.rows[0].origin.sheet
    content = sheet.workbook
    with warnings.catch_warnings(action="ignore"):
        part = load_workbook(io.BytesIO(content), read_only=True)[sheet.title]._worksheet_path
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == part:
                data = _sheet(data.decode(), _new_cells(changes), len(sheet.above) + 1).encode()
            elif name.endswith((".rels", "[Content_Types].xml")):
                data = _CHAIN.sub(b"", data)
            elif name.endswith("workbook.xml") and b"fullCalcOnLoad" not in data:
                data = data.replace(b"<calcPr", b'<calcPr fullCalcOnLoad="1"')
            # The order of calculation may name a cell that is text now. Spreadsheets rebuild it.
            if not name.endswith("calcChain.xml"):
                new.writestr(name, data, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def _new_cells(changes: Changes) -> dict[int, Cells]:
    """By their rows. Our columns take the places of an earlier run's, then those after the last."""
    first = changes.rows[0].origin
    earlier = [column for column, name in enumerate(first.names, 1) if is_ours(name)]
    free = chain(earlier, count(len(first.names) + 1))
    header: Cells = dict.fromkeys(earlier)
    text = 0 if first.text is None else first.text + 1
    if changes.text_column and not text:
        header[text := next(free)] = changes.text_column
    places = dict(zip(changes.names, free, strict=False))
    rows = {len(first.sheet.above) + 1: header | {place: name for name, place in places.items()}}
    for origin, ours, new_text in changes.rows:
        rows[origin.number] = dict.fromkeys(earlier) | {places[n]: v for n, v in ours.items()}
        if new_text is not None:
            rows[origin.number][text] = new_text
    return rows


def _sheet(xml: str, rows: dict[int, Cells], header: int) -> str:
    number = 0

    def changed(row: re.Match[str]) -> str:
        nonlocal number
        number = int(_attribute(row, "r") or number + 1)
        return _row(row, number, rows[number], number == header) if number in rows else row[0]

    # The size is optional, and would be too small now.
    xml = re.sub(_ELEMENT.format("dimension"), "", _unshared(xml, rows), count=1)
    return _widened(
        _ROW.sub(changed, xml), [column for column, name in rows[header].items() if name]
    )


def _unshared(xml: str, rows: dict[int, Cells]) -> str:
    """A formula that was filled down is saved in its first cell only, which we may write over."""
    from openpyxl.formula.translate import Translator
    from openpyxl.utils import coordinate_to_tuple

    sources: dict[str, Any] = {}

    def with_own_formula(cell: re.Match[str]) -> str:
        formula, place = _FORMULA.search(cell[0]), _attribute(cell, "r")
        if not formula or not place or _attribute(formula, "t") != "shared":
            return cell[0]
        key, (row, column) = _attribute(formula, "si"), coordinate_to_tuple(place)
        if formula["body"] and column in rows.get(row, ()):
            sources[key] = Translator(f"={unescape(formula['body'], {'&quot;': chr(34)})}", place)
        if key not in sources:
            return cell[0]
        own, tag = escape(sources[key].translate_formula(place)[1:]), f"{cell['prefix']}f"
        return cell[0].replace(formula[0], f"<{tag}>{own}</{tag}>")

    return _CELL.sub(with_own_formula, xml) if "shared" in xml else xml


def _widened(xml: str, columns: list[int]) -> str:
    """Our columns get a width at which they can be read, unless the user has set any that far."""
    last = max((int(_attribute(each, "max")) for each in _COLUMN.finditer(xml)), default=0)
    data = re.search(r"(</(?:\w+:)?cols>\s*)?<((?:\w+:)?)sheetData", xml)
    if not data or not (columns := sorted(column for column in columns if column > last)):
        return xml
    tag = f"{data[2]}col"
    added = "".join(
        f'<{tag} min="{n}" max="{n}" width="{WIDTH}" customWidth="1"/>' for n in columns
    )
    added = added if data[1] else f"<{tag}s>{added}</{tag}s>"
    return xml[: data.start()] + added + xml[data.start() :]


def _row(row: re.Match[str], number: int, values: Cells, is_header: bool) -> str:
    from openpyxl.utils import column_index_from_string, get_column_letter

    prefix, cells, styles, column = row["prefix"], dict[int, str](), dict[int, str](), 0
    for cell in _CELL.finditer(row["body"] or ""):
        letters = _attribute(cell, "r").rstrip("0123456789")
        column = column_index_from_string(letters) if letters else column + 1
        cells[column], styles[column] = cell[0], _attribute(cell, "s")
    for column, value in sorted(values.items()):
        if is_header:  # a new heading looks like the one before it
            styles[column] = styles.get(column) or styles.get(column - 1, "")
        style = f' s="{styles[column]}"' if styles.get(column) else ""
        kind, body = _content(cell_value(value), prefix)
        place = f"{get_column_letter(column)}{number}"
        cells[column] = f'<{prefix}c r="{place}"{style}{kind}>{body}</{prefix}c>'
    attributes = re.sub(r"""\sspans=["'][^"']*["']""", "", row["attributes"])
    return (
        f"<{prefix}row{attributes}>{''.join(map(cells.__getitem__, sorted(cells)))}</{prefix}row>"
    )


def _content(value: str | float, prefix: str) -> tuple[str, str]:
    """A cell's type and body. An inline string is text, whatever it begins with."""
    if isinstance(value, str):
        text = f'<{prefix}t xml:space="preserve">{escape(value)}</{prefix}t>'
        return (' t="inlineStr"', f"<{prefix}is>{text}</{prefix}is>") if value else ("", "")
    return ' t="b"' * isinstance(value, bool), f"<{prefix}v>{value + 0}</{prefix}v>"


def _attribute(element: re.Match[str], name: str) -> str:
    found = re.search(rf"""\s{name}=["']([^"']*)""", element["attributes"])
    return found[1] if found else ""
