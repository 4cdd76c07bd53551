"""A table in which each row is read, or fails, by itself."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from ..characters import mended
from ..errors import InputError, located
from ..mr import MR
from ..nesting import as_json
from .columns import NO_OPTIONS, Field, FileOptions, RawRow, Wanted
from .headers import AbsentColumn, ColumnError, Purpose, no_column
from .origins import Origin
from .rows import MRReader, Source, checked_text, mr_reader, name_of, note_guesses, raw_rows


class Entry(NamedTuple):
    """A row. It has either an MR or an error."""

    mr: MR | None
    text: str  # as given, with its white space; empty if the row has none
    place: str  # the file and row, for messages
    error: str  # the cause, without the place
    id: Any  # the user's own, or None
    written: str  # the MR as the file has it, to show where it could not be read
    origin: Origin

    @property
    def earlier(self) -> dict[str, Any]:
        """What an earlier run wrote in our columns."""
        return self.origin.ours()


def read_entries(
    source: Source,
    *,
    need: Sequence[Field] = ("mr", "text"),
    slots: Collection[str] = (),
    options: FileOptions = NO_OPTIONS,
) -> list[Entry]:
    """Every row in its place. Only a fault of the whole file raises.

    If only MRs are needed, the texts are to be filled in, and the table may lack their column.
    """
    purpose: Purpose = "texts" if "text" in need else "filling"
    name, wanted = name_of(source), Wanted(need, tuple(slots), purpose, options, lenient=True)
    with located(name):
        rows = [raw for raw in _rows_of(source, wanted) if not raw.empty]
        _check_whole(rows, wanted)
    note_guesses(name, rows)
    read_mr = mr_reader(rows, wanted)
    return [each for raw in rows for each in _entries(raw, f"{name}, {raw.place}", read_mr)]


def _rows_of(source: Source, wanted: Wanted) -> list[RawRow]:
    try:
        return raw_rows(source, wanted)
    except AbsentColumn:
        if wanted.purpose != "filling" or not wanted.options.text_column:
            raise
    # The user has named a column that is still to be added.
    options = wanted.options._replace(text_column=None)
    rows = raw_rows(source, wanted._replace(purpose="texts", options=options))
    return [
        raw._replace(texts=(), origin=raw.origin and raw.origin._replace(text=None)) for raw in rows
    ]


def _check_whole(rows: list[RawRow], wanted: Wanted) -> None:
    if not rows:
        raise InputError("it holds no rows")
    read = [raw for raw in rows if not raw.error]
    if not read:
        for raw in rows:
            if isinstance(raw.error, ColumnError):
                raise raw.error
    elif all(raw.mr is None for raw in read):
        raise no_column("mr")
    elif "text" in wanted.fields and not any(map(_has_text_cell, rows)):
        raise no_column("text")


def _has_text_cell(raw: RawRow) -> bool:
    return bool(raw.texts) or (raw.origin is not None and raw.origin.text is not None)


def _as_table_row(mr: str, text: str | None) -> Origin:
    """For a line or an entry, which has no columns of its own."""
    return Origin(["mr"], [mr]) if text is None else Origin(["mr", "text"], [mr, text], 1)


def _as_written(record: Any) -> str:
    try:
        return "" if record is None else as_json(record)
    except RecursionError:
        return ""


def _entries(raw: RawRow, place: str, read_mr: MRReader) -> Iterator[Entry]:
    written = raw.mr if isinstance(raw.mr, str | MR) else _as_written(raw.mr)
    for text in raw.texts or [""]:
        mr, error = None, str(raw.error or "")
        try:
            if not error:
                checked_text(text)
                mr = read_mr(raw._replace(mr="") if raw.mr is None else raw)
        except InputError as fault:
            error = str(fault)
        shown = mended(text) if isinstance(text, str) else ""
        origin = raw.origin or _as_table_row(str(written), shown if raw.texts else None)
        given = origin.id()
        own_id = mended(given) if isinstance(given, str) else given
        yield Entry(mr, shown, place, mended(error), own_id, mended(str(written)), origin)
