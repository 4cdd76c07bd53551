"""The one reader of users' data: tables, records, RNNLG's JSON, and one MR or text a line."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..errors import InputError, located, note, whole
from ..files import decoded, read_bytes
from ..mr import MR
from ..nesting import plain_spaces
from ..notation import parse_mr
from ..notation.colons import names_among
from .columns import NO_OPTIONS, Field, FileOptions, RawRow, Wanted, on_one_line
from .frames import frame_grid
from .headers import AbsentColumn, ColumnError, Purpose, no_column
from .lines import line_rows
from .origins import Sheet
from .records import is_json_document, is_json_lines, json_rows
from .rnnlg import is_rnnlg, ordinary_english, parse_entries
from .sheets import is_workbook, workbook_grids
from .tables import Grid, delimited_rows, grid_rows
from .webnlg import is_xml, xml_rows

MAX_TEXT_LENGTH = 5000

_FENCED = re.compile(r"(\s*+```\w*+ *+\n)(.*\n)```", re.DOTALL)
_COMMENTS = re.compile(r"(?:\s*+(?://|#).*+)++")


@runtime_checkable
class Frame(Protocol):
    """A pandas DataFrame, without importing pandas."""

    def itertuples(self) -> Any: ...


Source = str | Path | Frame
MRReader = Callable[[RawRow], MR | None]


class Row(NamedTuple):
    mr: MR | None
    text: str | None
    place: str  # the file and row, for messages
    own_item: bool = False  # a benchmark's entries stay apart, even if they have the same MR


def name_of(source: Source) -> str:
    if not isinstance(source, str | Path):
        return "the DataFrame"
    return "standard input" if source == "-" else str(source)


def read_rows(
    source: Source,
    *,
    need: Sequence[Field],
    slots: Collection[str] = (),
    purpose: Purpose = "texts",
    options: FileOptions = NO_OPTIONS,
    tidy: Callable[[str], str] = on_one_line,
    keep_quotes: bool = False,
) -> list[Row]:
    """The rows of a file or DataFrame, each with the fields in `need`.

    A bare line is the first of these. `slots` names the columns that would show a table to have
    one for each slot. A list of references gives a row for each, and references may lack their
    MRs. Among outputs, an empty line gives a row with neither field.
    """
    name = name_of(source)
    wanted = Wanted(need, tuple(slots), purpose, options, tidy, keep_quotes=keep_quotes)
    with located(name):
        given = raw_rows(source, wanted)
        if all(raw.empty for raw in given):
            raise InputError("it holds no rows")
    read_mr = mr_reader(given, wanted)
    rows, lists = list[Row](), set[tuple[object, ...]]()
    for raw in given:
        place = f"{name}, {raw.place}"
        if raw.empty:
            rows += [Row(None, None, place)] if purpose == "outputs" else []
            continue
        with located(place):
            texts = _checked_texts(raw, wanted)
            mr = read_mr(raw)
        if mr and not raw.own_item and len(texts) > 1 and (mr, *texts) in lists:
            continue  # GEM may give each target a row, and every row the whole list
        lists.update([(mr, *texts)] if len(texts) > 1 else [])
        rows += [Row(mr, text, place, raw.own_item) for text in texts]
    note_guesses(name, given)
    return rows


def has_column(source: Source, name: str, encoding: str | None) -> bool:
    try:
        with located(name_of(source)):
            raw_rows(source, Wanted(("text",), options=FileOptions(None, name, encoding)))
    except AbsentColumn:
        return False
    except ColumnError:  # it has the column, and some other is in doubt
        pass
    return True


def check_text(text: object) -> str:
    """`text`, if it is a string within the limit."""
    if not isinstance(text, str):
        raise InputError(f"a text must be a string, not {type(text).__name__}")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the text has {len(text)} characters; the limit is {MAX_TEXT_LENGTH}")
    return text


def checked_text(text: object) -> str:
    """The same for a file's text."""
    return whole(check_text(text), "the text")


def mr_reader(rows: Sequence[RawRow], wanted: Wanted) -> MRReader:
    written = (raw.mr for raw in rows if isinstance(raw.mr, str))
    slots = wanted.slots or tuple(names_among(written))

    @cache  # a table repeats an MR for each reference
    def parse(text: str) -> MR:
        return _whole(parse_mr(text, slots))

    def read(raw: RawRow) -> MR | None:
        if raw.mr is None and "mr" in wanted.fields and wanted.purpose != "references":
            raise no_column("mr")
        if raw.mr is None:
            return None
        return parse(raw.mr) if isinstance(raw.mr, str) else _whole(parse_mr(raw.mr))

    return read


def _whole(mr: MR) -> MR:
    whole("".join(chain(mr.subjects, *mr.slots)), "the MR")
    return mr


def raw_rows(source: Source, wanted: Wanted) -> list[RawRow]:
    if not isinstance(source, str | Path):
        if not isinstance(source, Frame):
            raise InputError(f"give a file's name or a DataFrame, not a {type(source).__name__}")
        return _sheet_rows({"": frame_grid(source)}, wanted, b"")
    if is_workbook(saved := read_bytes(source)):
        return _sheet_rows(workbook_grids(saved), wanted, saved)
    content = decoded(saved, name_of(source), wanted.options.encoding)
    # Files that were joined end to end have a byte order mark each, and DOS ends one with ^Z.
    content = re.sub(r"\r+\n?", _line_ends, content.replace("\ufeff", "").removesuffix("\x1a"))
    content = _without_wrapping(content)
    lines = plain_spaces(content).removesuffix("\n").split("\n")
    if is_json_document(content) or (wanted.lenient and _has_bad_first_line(lines)):
        return json_rows(content, wanted)
    if is_xml(content):
        _refuse_named_columns(wanted)
        return xml_rows(content, wanted)
    if not is_rnnlg(content) and (rows := delimited_rows(lines, wanted)) is not None:
        return rows
    _refuse_named_columns(wanted)
    return list(_entry_rows(content, wanted)) if is_rnnlg(content) else line_rows(lines, wanted)


def _without_wrapping(content: str) -> str:
    """Less a Markdown fence round it all, and comments above JSON. Lines keep their numbers."""
    if fenced := _FENCED.fullmatch(content.rstrip()):
        content = "\n" * fenced[1].count("\n") + fenced[2]
    if (comments := _COMMENTS.match(content)) and is_json_document(content[comments.end() :]):
        content = "\n" * comments[0].count("\n") + content[comments.end() :]
    return content


def _has_bad_first_line(lines: list[str]) -> bool:
    """Lines of JSON may also be MRs with a text after a tab, or stand under a header."""
    return lines[0].startswith("{") and "\t" not in lines[0] and is_json_lines("\n".join(lines))


def _line_ends(found: re.Match[str]) -> str:
    """CR CR LF is one line's end, and CR CR two."""
    return "\n" if found[0].endswith("\n") else "\n" * len(found[0])


def _refuse_named_columns(wanted: Wanted) -> None:
    for field, name in wanted.options.columns().items():
        raise AbsentColumn(f"--{field}-column: it has no header with a column {name!r}")


def _checked_texts(raw: RawRow, wanted: Wanted) -> Sequence[str | None]:
    texts = [wanted.tidy(checked_text(text)) for text in raw.texts]
    if "text" not in wanted.fields:
        return texts[:1] or [None]
    if not texts:
        raise no_column("text")
    if len(texts) > 1 and wanted.purpose == "outputs":
        raise InputError(f"it holds {len(texts)} texts; give one output for each MR")
    return texts


def note_guesses(name: str, rows: list[RawRow]) -> None:
    places: dict[str, list[str]] = {}
    for raw in rows:
        for doubt in raw.doubts:
            places.setdefault(doubt, []).append(raw.place)
    for doubt, (first, *others) in places.items():
        note(f"{name}, {first}{f' and {len(others)} more' * bool(others)}: {doubt}")
    if marked := [(raw.place, *slot) for raw in rows for slot in raw.left_out]:
        place, slot, _ = marked[0]
        marks = " or ".join(dict.fromkeys(mark for *_, mark in marked))
        more = f", and so are {len(marked) - 1} more" * (len(marked) > 1)
        note(f"{name}: {marks} is read as no value: {slot!r} is absent in {place}{more}")


def _sheet_rows(grids: dict[str, Grid], wanted: Wanted, workbook: bytes) -> list[RawRow]:
    tables, errors = {}, []
    for title, grid in grids.items():
        try:
            rows = grid_rows(grid, wanted, Sheet(title=title, workbook=workbook)) or []
            if not all(row.empty for row in rows):
                tables[title] = rows
        except AbsentColumn as error:  # another sheet may have it
            errors.append(error)
    if len(tables) > 1:  # a sheet of notes may have a lone heading, such as "Description"
        tables = {t: rows for t, rows in tables.items() if any(row.mr for row in rows)} or tables
    if len(tables) > 1:
        listed = " and ".join(map(repr, tables))
        raise InputError(f"the sheets {listed} could each be the table; save one by itself")
    if not tables and sum(any(row) for grid in grids.values() for row in grid) > 1:
        if errors:
            raise errors[0]
        _refuse_named_columns(wanted)
        raise no_column(wanted.fields[-1])
    return next(iter(tables.values()), [])


def _entry_rows(content: str, wanted: Wanted) -> Iterator[RawRow]:
    for number, (act, sentence) in enumerate(parse_entries(content), 1):
        place = f"entry {number}"
        try:
            yield RawRow(place, act, [ordinary_english(check_text(sentence))], own_item=True)
        except InputError as error:
            yield wanted.failed(place, error)
