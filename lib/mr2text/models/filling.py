"""Filling the empty cells of a table's texts, so that no stop and no later run loses any work.

The output is the only record. Beside each text it says who wrote it, and for which data.
"""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mr2text.data import MR, InputError
from mr2text.data.errors import note
from mr2text.data.files import fingerprint
from mr2text.data.readers.columns import FileOptions, on_one_line
from mr2text.data.readers.entries import Entry, read_entries
from mr2text.data.readers.headers import OUR_PREFIX
from mr2text.data.readers.rows import Source, name_of
from mr2text.data.writing import write_table
from mr2text.seams.result import Result
from mr2text.seams.system import Names, System, note_unknown, without

from .review import why_look

REVIEW, STATE = f"{OUR_PREFIX}review", f"{OUR_PREFIX}state"
GIVEN, WRITTEN, EDITED, WAITING = "given", "written", "edited", "waiting"

_CHANGED = "the row has changed since this text was written"
_MOST_SAVING = 0.1  # of the time: a large workbook is saved less often


class Cell(NamedTuple):
    """A row's text, and what we know of it."""

    text: str
    origin: str
    data: str  # a hash of the row of the input that the text is for
    review: str = ""

    @classmethod
    def of(cls, entry: Entry) -> "Cell":
        """As an earlier run left it, unless someone has changed the text since."""
        origin, data, text = [*str(entry.earlier.get(STATE, "")).split(), "", "", ""][:3]
        if not entry.text.strip():
            return cls("", WAITING, data)
        if text != _hash(entry.text):
            return cls(entry.text, EDITED, data)
        return cls(entry.text, origin, data, str(entry.earlier.get(REVIEW, "")))

    def columns(self) -> dict[str, str]:
        return {REVIEW: self.review, STATE: f"{self.origin} {self.data} {_hash(self.text)}"}


class Filling:
    """The table is saved on entering, as it fills, and on leaving for whatever cause.

    A row that the model cannot take fails alone, and raises once the others are written.
    """

    def __init__(
        self, model: System, source: Source, out: Path, ignore: Names, options: FileOptions
    ) -> None:
        self._model, self._source, self._out, self._options = model, source, out, options
        self._entries = self._read(source, options)
        self._ignored = model.ignoring(ignore)
        note_unknown(ignore, (each.mr for each in self._entries if each.mr))
        self._own = list(map(self._as_in_input, self._entries))
        self._new: dict[int, Cell] = {}
        self._saved, self._due = b"", 0.0
        self._kept = self._from_output()
        self.waiting: list[tuple[int, MR]] = []
        self._refused: list[str] = []
        for number in (n for n, cell in enumerate(self._cells()) if not cell.text):
            self._admit(number)
        if self._refused and not self.waiting and not self._kept:
            raise InputError(self._refused[0])

    def __enter__(self) -> "Filling":
        self._save()
        return self

    def __exit__(self, stopped: object, *_: object) -> None:
        self._save()
        cells = self._cells()
        written = sum(cell.origin == WRITTEN for cell in self._new.values())
        texts = sum(bool(cell.text) for cell in cells)
        note(
            f"{self._out}: {written} written, {texts - written} kept, {len(cells) - texts} empty; "
            f"{sum(bool(cell.review) for cell in cells)} to look at, in the column {REVIEW!r}"
        )
        if self._refused and not stopped:
            more = len(self._refused) - 1
            raise InputError(self._refused[0] + f" (and {more} more were not written)" * bool(more))

    def place(self, number: int) -> str:
        return self._entries[number].place

    def put(self, number: int, result: Result) -> None:
        review = why_look(self._model, result)
        self._new[number] = Cell(result.text, WRITTEN, self._own[number].data, review)
        if time.monotonic() >= self._due:
            self._save()

    def _read(self, source: Source, options: FileOptions) -> list[Entry]:
        """One entry for each row, though its cell may have several texts."""
        entries = read_entries(source, need=("mr",), slots=self._model.slot_names, options=options)
        rows: dict[int, Entry] = {}
        for entry in entries:
            rows.setdefault(id(entry.origin), entry)
        return list(rows.values())

    def _as_in_input(self, entry: Entry) -> Cell:
        """The input may itself be an output, whose reasons for a look still hold."""
        mr = str(without(entry.mr, self._ignored).unordered()) if entry.mr else entry.written
        earlier = Cell.of(entry)
        is_stale = earlier.origin == WRITTEN and earlier.data != _hash(mr)
        origin, review = GIVEN if earlier.text else WAITING, earlier.review
        return Cell(
            earlier.text, origin, _hash(f"{mr} {entry.text}"), _CHANGED if is_stale else review
        )

    def _admit(self, number: int) -> None:
        entry = self._entries[number]
        try:
            if entry.mr is None:
                raise InputError(entry.error)
            self.waiting.append((number, self._model.taken(entry.mr, self._ignored)))
        except InputError as error:
            self._new[number] = self._own[number]._replace(review=f"not written: {error}")
            self._refused.append(f"{entry.place}: {error}")

    def _cells(self) -> list[Cell]:
        return [self._kept.get(n) or self._new.get(n) or own for n, own in enumerate(self._own)]

    def _from_output(self) -> dict[int, Cell]:
        """The texts that the output has and must keep, by the rows of the input."""
        if not self._out.exists() or not self._out.stat().st_size:
            return {}
        try:
            entries = self._read(self._out, self._options._replace(encoding=None))
        except InputError as error:
            raise InputError(f"{error}; it is in the way of --out, so move it") from None
        if not any(STATE in entry.earlier for entry in entries):
            raise InputError(
                f"--out {self._out}: it has no column {STATE!r}, so there is no telling which "
                "of its texts are yours; move it, or name another file"
            )
        cells, kept = list(map(Cell.of, entries)), {}
        numbers = _matched(self._entries, self._own, entries, cells)
        for entry, cell, number in zip(entries, cells, numbers, strict=True):
            if number is not None and cell.text and cell.data == self._own[number].data:
                kept[number] = cell
            elif number is not None and cell.origin == EDITED:
                is_copied = _hash(cell.text) == _hash(self._own[number].text)
                changed = cell._replace(data=self._own[number].data, review=_CHANGED)
                kept[number] = self._own[number] if is_copied else changed
            elif cell.origin == EDITED:
                raise InputError(
                    f"{entry.place} has an edited text, and {name_of(self._source)} has no such "
                    "row; so that it is not lost, move the text, or name another --out"
                )
        return kept

    def _save(self) -> None:
        started = time.monotonic()
        if self._saved and self._out.exists() and self._out.read_bytes() != self._saved:
            self._kept = self._from_output()  # it was edited while we wrote
        cells = self._cells()
        pairs = zip(cells, self._own, strict=True)
        texts = [None if cell.text == own.text else cell.text for cell, own in pairs]
        columns = [cell.columns() for cell in cells]
        name = self._options.text_column
        write_table(self._out, self._source, self._entries, columns, texts, name)
        self._saved = self._out.read_bytes()
        self._due = started + (time.monotonic() - started) / _MOST_SAVING


def _matched(
    given: Sequence[Entry], own: Sequence[Cell], saved: Sequence[Entry], cells: Sequence[Cell]
) -> list[int | None]:
    """For each row of the output, the input's with the same data, or else its first cell."""
    free: dict[str, list[int]] = {}
    for number, cell in reversed(list(enumerate(own))):
        free.setdefault(cell.data, []).append(number)
    numbers = [free[cell.data].pop() if free.get(cell.data) else None for cell in cells]
    keys, left = list(map(_key, given)), {number for each in free.values() for number in each}
    counts = Counter(keys)
    by_key = {keys[number]: number for number in left if counts[keys[number]] == 1}
    pairs = zip(saved, numbers, strict=True)
    return [by_key.pop(_key(entry), None) if n is None else n for entry, n in pairs]


def _key(entry: Entry) -> str:
    return str(entry.id if entry.id is not None else next(iter(entry.origin.cells), ""))


def _hash(text: str) -> str:
    return fingerprint(ascii(on_one_line(text)))[:8]
