"""The one reader of users' files: tables, JSON Lines, RNNLG's JSON, and one MR or text a line."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from .errors import InputError, located
from .files import read_text
from .mr import MR, name_key
from .notation import MRLike, parse_json, parse_mr
from .rnnlg import is_rnnlg, ordinary_english, parse_entries

MAX_TEXT_LENGTH = 5000

Field = Literal["mr", "text"]
_COLUMN_NAMES: dict[Field, tuple[str, ...]] = {
    "mr": ("mr", "meaning_representation"),
    "text": ("ref", "reference", "human_reference", "target", "output", "text"),
}
_LINES_ABOVE_HEADER = 20

_parse_cell = lru_cache(maxsize=4096)(parse_mr)  # a table repeats an MR for each reference


class Row(NamedTuple):
    mr: MR | None
    text: str | None
    place: str  # the file and row, for messages
    own_item: bool = False  # in RNNLG's JSON, entries with the same MR stay apart


class _RawRow(NamedTuple):
    number: int
    mr: MRLike | None
    text: object


def read_rows(path: str | Path, *, need: Sequence[Field]) -> list[Row]:
    """The rows of a file, each with the fields in `need`. A bare line is the first of these."""
    content = read_text(path)
    source = "standard input" if path == "-" else str(path)
    with located(source):
        lines = re.split(r"\r*\n|\r", content)
        if entries := is_rnnlg(content := "\n".join(lines)):
            raw_rows = list(_entry_rows(content))
        else:
            raw_rows = list(_table_rows(lines) or _line_rows(lines, need[0]))
        if not raw_rows:
            raise InputError("it holds no rows")
    rows = []
    for raw in raw_rows:
        place = f"{source}, {'entry' if entries else 'row'} {raw.number}"
        with located(place):
            rows.append(_checked(raw, need, place)._replace(own_item=entries))
    return rows


def check_text(text: object) -> str:
    """`text`, if it is a string within the limit."""
    if not isinstance(text, str):
        raise InputError(f"a text must be a string, not {type(text).__name__}")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the text has {len(text)} characters; the limit is {MAX_TEXT_LENGTH}")
    return text


def _checked(raw: _RawRow, need: Sequence[Field], place: str) -> Row:
    for field in need:
        if getattr(raw, field) is None:
            names = ", ".join(_COLUMN_NAMES[field])
            raise InputError(f"found no {field} column; a header must name it as one of: {names}")
    mr = None
    if raw.mr is not None:
        mr = _parse_cell(raw.mr) if isinstance(raw.mr, str) else parse_mr(raw.mr)
    text = None if raw.text is None else " ".join(check_text(raw.text).split())
    return Row(mr, text, place)


def _entry_rows(content: str) -> Iterator[_RawRow]:
    for number, (act, sentence) in enumerate(parse_entries(content), 1):
        with located(f"entry {number}"):
            check_text(sentence)
        yield _RawRow(number, act, ordinary_english(sentence))


def _columns(names: Sequence[str]) -> dict[Field, int]:
    columns = {}
    for field, known in _COLUMN_NAMES.items():
        keys = {name_key(name) for name in known}
        found = [i for i, name in enumerate(names) if name_key(name.strip("'\" ")) in keys]
        if len(found) > 1:
            listed = " and ".join(repr(names[i]) for i in found)
            raise InputError(f"both {listed} could be the {field} column; rename or remove one")
        if found:
            columns[field] = found[0]
    return columns


def _table_rows(lines: list[str]) -> Iterator[_RawRow] | None:
    """The rows under the header, or None if no line near the top is one."""
    headers = []
    for number, line in enumerate(lines[:_LINES_ABOVE_HEADER], 1):
        if re.search(r"[\[{]|[.!?]\s*$", line) or len(line) > MAX_TEXT_LENGTH:
            continue  # an MR or a sentence
        for separator in "\t;,|":
            names = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            columns = _columns(names)
            # Without an MR column, a line of prose may just happen to hold the word "text".
            if "mr" in columns or (columns and all(len(name.split()) < 3 for name in names)):
                headers.append((number, separator, [name.strip() for name in names], columns))
    if not headers:
        return None
    number, separator, names, columns = max(headers, key=lambda header: len(header[-1]))
    return _cells(lines, number, separator, names, columns)


def _cells(
    lines: list[str], header: int, separator: str, names: list[str], columns: dict[Field, int]
) -> Iterator[_RawRow]:
    space_after_cell = re.compile(rf'(?<=[^"]") +(?={re.escape(separator)}|$)')
    body = (space_after_cell.sub("", line) + "\n" for line in lines[header:])
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    number = header
    try:
        for number, cells in enumerate(reader, header + 1):
            cells = [cell.strip() for cell in cells]
            if not any(cells) or cells == names:
                continue
            if any(cells[len(names) :]) or len(cells) <= max(columns.values()):
                raise InputError(
                    f"row {number} has {len(cells)} cells and the header {len(names)}; "
                    f"a cell that holds {separator!r} needs double quotes"
                )
            row = {field: cells[column] for field, column in columns.items()}
            if row.get("mr", "").startswith("'"):
                row = {field: re.sub(r"^'(.*)'$", r"\1", cell) for field, cell in row.items()}
            yield _RawRow(number, row.get("mr"), row.get("text"))
    except csv.Error as error:
        raise InputError(f"row {number + 1} has a stray double quote ({error})") from None


def _line_rows(lines: list[str], bare: Field) -> Iterator[_RawRow]:
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line:
            continue
        with located(f"row {number}"):
            row = _line_row(number, line, bare)
        yield row


def _line_row(number: int, line: str, bare: Field) -> _RawRow:
    if line.startswith("{"):
        record = parse_json(line)
        values = list(record.values())
        if fields := {field: values[i] for field, i in _columns(list(record)).items()}:
            return _RawRow(number, fields.get("mr"), fields.get("text"))
        return _RawRow(number, line, None)
    if pair := re.fullmatch(r'"?([^\t]*[\])])"?\t([^\t\[]*)', line):
        return _RawRow(number, pair[1], pair[2])
    if bare == "mr":
        return _RawRow(
            number,
            next(csv.reader([line]))[0] if re.fullmatch(r'"([^"]|"")*"', line) else line,
            None,
        )
    if "\t" in line:
        raise InputError("it holds several texts, separated by tabs; give one a line")
    return _RawRow(number, None, line)
