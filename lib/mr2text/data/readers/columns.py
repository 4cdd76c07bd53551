"""What the columns of a table, or the keys of a record, stand for."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain
from string import digits
from typing import Any, Literal, NamedTuple

from ..errors import InputError, located
from ..mr import DEFAULT_ACT, name_key
from ..nesting import is_nested, keep_repeats
from ..notation import MRLike
from ..notation.colons import SLOT_LINE
from ..notation.fields import from_fields, from_record, needs_nesting
from ..notation.lookalikes import check_value, could_be_mr, is_whole_mr
from ..notation.triples import triples_in
from . import headers
from .cells import is_code, marks_no_value, texts_in, unpacked, usable
from .headers import AbsentColumn, ColumnError, Purpose, header_key, is_ours, only_column
from .origins import Origin
from .people import as_text

Field = Literal["mr", "text"]
Cells = Sequence[Any]

_SAMPLE = 50  # rows that show what a column holds
_NO_ACT = re.compile(r"\b\d|^[IVX]+$|\w Act\b")  # a play's, or a parliament's
_ALSO_FIELDS = ("data", "source")  # names of an MR column that an API gives to a part of a record


class RawRow(NamedTuple):
    place: str  # "row 3"
    mr: MRLike | None
    texts: Sequence[object] = ()
    own_item: bool = False
    left_out: Sequence[tuple[str, str]] = ()  # slots with a mark such as N/A for a value
    empty: bool = False  # among outputs without MRs, an empty row may be an empty output
    doubts: Sequence[str] = ()  # guesses that the user should hear of
    error: InputError | None = None
    origin: Origin | None = None


def empty_row(place: str) -> RawRow:
    return RawRow(place, None, empty=True)


class FileOptions(NamedTuple):
    """What a user may say about a file, where the reader could not tell."""

    mr_column: str | None = None
    text_column: str | None = None
    encoding: str | None = None

    def columns(self) -> dict[Field, str]:
        given: dict[Field, str | None] = {"mr": self.mr_column, "text": self.text_column}
        return {field: name for field, name in given.items() if name}


NO_OPTIONS = FileOptions()


def on_one_line(text: str) -> str:
    return " ".join(text.split())


class Wanted(NamedTuple):
    """What the caller needs of each row, the slots that it knows, and the columns that it names."""

    fields: Sequence[Field]
    slots: Collection[str] = ()
    purpose: Purpose = "texts"
    options: FileOptions = NO_OPTIONS
    tidy: Callable[[str], str] = on_one_line  # what is done to each text
    lenient: bool = False  # whether a row may fail alone
    keep_quotes: bool = False  # round a text that has a line to itself

    def failed(self, place: str, error: InputError, origin: Origin | None = None) -> RawRow:
        """The row that stands for one that cannot be read, if the others are still wanted."""
        if not self.lenient:
            with located(place):
                raise error
        text = origin.cells[origin.text] if origin and origin.text is not None else None
        return RawRow(place, None, texts_in(text)[:1], error=error, origin=origin)

    def takes_any_text(self) -> bool:
        """Whether a column such as `description` may be the text."""
        return "text" in self.fields or self.purpose == "filling"

    def known(self, names: Sequence[str]) -> list[int]:
        keys = set(map(name_key, self.slots))
        return [i for i, name in enumerate(names) if name_key(name) in keys and not is_ours(name)]


class Layout(NamedTuple):
    """The places of the columns that matter."""

    names: Sequence[str]
    wanted: Wanted
    mr: int | None
    texts: Sequence[int]
    lists: Sequence[int] = ()  # of all references, which GEM gives beside one target
    act: int | None = None
    slots: Sequence[int] = ()  # if there is a column for each slot
    doubts: Sequence[str] = ()

    def row(self, place: str, cells: Cells, origin: Origin) -> RawRow:
        origin = self.placed(origin)
        try:
            return self._row(place, cells)._replace(origin=origin, doubts=self.doubts)
        except InputError as error:
            return self.wanted.failed(place, error, origin)

    def placed(self, origin: Origin) -> Origin:
        return origin._replace(text=next((i for i in self.texts if i < len(origin.cells)), None))

    def _row(self, place: str, cells: Cells) -> RawRow:
        texts = self._texts(cells, self.lists) or self._texts(cells, self.texts)
        if not texts and any(cells[i] == "" for i in self.texts):
            texts = [""]
        if self.mr is not None or not self.slots:
            return RawRow(place, None if self.mr is None else usable(cells[self.mr]), texts)
        places = sorted(i for i in (*self.slots, self.act) if i is not None)
        fields = [(self.names[i], unpacked(usable(cells[i]))) for i in places]
        if needs_nesting(fields):
            record = keep_repeats((name, None if v == "" else v) for name, v in fields if name or v)
            return RawRow(place, from_record(record), texts)
        for i in places:
            if isinstance(cell := cells[i], str) and is_whole_mr(cell):
                name = self.names[i]
                raise InputError(f"the column {name!r} seems to hold MRs; give --mr-column")
        given = [(self.names[i], cells[i]) for i in self.slots if cells[i] not in ("", None, [])]
        filled = [(name, cell) for name, cell in given if not marks_no_value(cell)]
        if any(not name for name, _ in filled):
            raise InputError("it has a value in a column with no name")
        if len(filled) == 1 and isinstance(filled[0][1], str):
            check_value(*filled[0], self.wanted.slots)
        act = DEFAULT_ACT if self.act is None else str(cells[self.act] or DEFAULT_ACT)
        mr = from_fields(filled, "_".join(act.casefold().split()))
        return RawRow(place, mr, texts, left_out=[p for p in given if marks_no_value(p[1])])

    def _texts(self, cells: Cells, columns: Sequence[int]) -> list[object]:
        texts = [text for i in columns for text in texts_in(usable(cells[i])) if text != ""]
        if texts and all(isinstance(text, list) for text in texts):  # WikiPerson's sentences
            return [as_text(texts)] if "text" in self.wanted.fields else []
        return texts


def layout_of(
    names: Sequence[str], rows: Sequence[Cells], wanted: Wanted, data: Collection[str] = ()
) -> Layout:
    """Without an MR column, every column but the texts, the act and a counter is a slot.

    `data` has the keys of the columns that are named like counters or acts, and are none.
    """
    keys, known = list(map(header_key, names)), set(wanted.known(names))
    named = {field: _named(names, field, name) for field, name in wanted.options.columns().items()}
    free = [i for i in range(len(names)) if i not in named.values() and not is_ours(names[i])]
    mr = named["mr"] if "mr" in named else _mr_column(names, rows, free, known)
    # A column that the domain knows as a slot stays one.
    free = [i for i in free if i != mr and (i not in known or keys[i] in headers.TEXT_KEYS)]
    if mr is None and "mr" in wanted.fields:
        known |= (codes := {i for i in free if holds_no_text(keys[i], [r[i] for r in rows])})
        free = [i for i in free if i not in codes]
    if "text" in named:
        texts, lists = [named["text"]], list[int]()
    else:
        texts, lists = _text_columns(names, rows, free, wanted)
    known -= {*texts, *lists}
    if mr is not None or ("mr" not in wanted.fields and len(known) < 2):
        beside = [i for i in free if i not in (*texts, *lists) and not headers.has_role(names[i])]
        if mr is not None and beside and keys[mr] in _ALSO_FIELDS and "mr" not in named:
            doubt = f"{names[mr]!r} is read as the MR, so {names[beside[0]]!r} is left out"
            return Layout(names, wanted, mr, texts, lists, doubts=[doubt])
        return Layout(names, wanted, mr, texts, lists)
    others = [i for i in free if i not in (*texts, *lists) and i not in known]
    doubts = []
    act = next(
        (i for i in others if headers.ACT_KEY.fullmatch(keys[i]) and keys[i] not in data), None
    )
    for i in others if "mr" in wanted.fields else ():
        is_text = keys[i].rstrip("0123456789.") in headers.TEXT_KEYS
        if texts and is_text and not _mostly(rows, i, is_nested):
            if "text" in named or wanted.purpose == "references":
                continue  # the texts that were not chosen
            raise InputError(
                f"both {names[texts[0]]!r} and {names[i]!r} hold texts; give one a row"
            )
        if keys[i] in headers.NUMBERING_KEYS and keys[i] not in data:
            doubts += [f"{names[i]!r} counts the rows, and is left out; rename it if it is data"]
        elif (not keys[i] and not i) or keys[i].startswith("unnamed:"):
            if any(row[i] and not str(row[i]).isdigit() for row in rows):
                doubts += [f"column {i + 1} has no name, and is left out; name it if it is data"]
        elif i != act and (keys[i] in data or not headers.COUNTER_KEY.fullmatch(keys[i])):
            known.add(i)
    return Layout(names, wanted, None, texts, lists, act, sorted(known), doubts)


def holds_no_text(key: str, cells: Sequence[Any]) -> bool:
    """Whether a column is only named like one of references or outputs."""
    named_so = key != "text" and (key in headers.TEXT_KEYS or headers.is_further_reference(key))
    return named_so and _mostly([[cell] for cell in cells], 0, is_code)


def data_keys(rows: Iterable[Iterable[tuple[str, Any]]]) -> set[str]:
    """The columns such as `index` and `act` that hold no count of the rows, or no dialogue act."""
    columns: dict[str, list[str]] = {}
    for name, cell in chain.from_iterable(rows):
        key = header_key(name)
        if (key in headers.NUMBERING_KEYS or key == "act") and cell not in ("", None):
            columns.setdefault(key, []).append(str(cell))
    acts = columns.pop("act", [])
    of_acts = {"act"} if 2 * sum(bool(_NO_ACT.search(act)) for act in acts) > len(acts) else set()
    return of_acts | {key for key, cells in columns.items() if not _is_count(cells)}


def _is_count(cells: list[str]) -> bool:
    """A run of whole numbers, which may be shuffled; or what a filter has left of 0, 1, 2..."""
    if not all(re.fullmatch(r"[0-9]{1,9}", cell) for cell in cells):
        return False
    numbers = list(map(int, cells))
    is_run = sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))
    return is_run or (numbers[0] == 0 and numbers == sorted(numbers))


def _named(names: Sequence[str], field: Field, name: str) -> int:
    alike = [i for i, each in enumerate(names) if header_key(each) == header_key(name)]
    found = [i for i in alike if names[i] == name] or alike
    if not found:
        listed = ", ".join(repr(each[:40]) for each in names[:20])
        raise AbsentColumn(f"--{field}-column: it has no column {name!r}, only {listed}")
    if len(found) > 1:
        raise ColumnError(f"it has {len(found)} columns {name!r}; rename all but one")
    return found[0]


def _mr_column(
    names: Sequence[str], rows: Sequence[Cells], free: list[int], known: set[int]
) -> int | None:
    """`source` is the MR column only if it holds MRs: it may be where a river rises."""
    keys = {i: header_key(names[i]) for i in free}
    others = [key for key in keys.values() if not headers.is_text_or_counter(key)]

    def is_mr(cell: object) -> bool:  # `name: x` is one, unless it stands beside slots
        return _is_mr(cell) or (len(others) == 1 and bool(SLOT_LINE.match(str(cell))))

    found = [i for i in free if keys[i] in headers.MR_KEYS] or [
        i
        for i in free
        if i not in known and keys[i] in headers.INPUT_KEYS and _mostly(rows, i, is_mr)
    ]
    if len(others) > 1:  # a nested `data` beside other fields is one of them
        found = [i for i in found if keys[i] not in _ALSO_FIELDS or not _mostly(rows, i, _is_deep)]
    return only_column(names, found, "mr")


def _is_deep(cell: object) -> bool:
    value = unpacked(cell)
    if isinstance(value, dict):
        return needs_nesting(list(value.items()))
    return isinstance(value, list) and not triples_in(value)


def _text_columns(
    names: Sequence[str], rows: Sequence[Cells], free: list[int], wanted: Wanted
) -> tuple[list[int], list[int]]:
    keys, purpose = list(map(header_key, names)), wanted.purpose
    lists = [i for i in free if keys[i] in headers.REFERENCE_LISTS]
    # A column of references that are no sentences, such as citations' numbers, is a slot.
    lists = [i for i in lists if _mostly(rows, i, _is_list_of_texts)]
    free = [i for i in free if not _mostly(rows, i, lambda cell: isinstance(cell, dict))]
    if not wanted.takes_any_text():
        free = [i for i in free if keys[i] in headers.TEXT_KEYS]
    found = headers.text_columns(keys, purpose, free)
    if purpose == "outputs" and all(headers.is_reference(keys[i]) for i in found):
        # The outputs may be under any name, such as their system's.
        unnamed = (i for i in free if i not in found and keys[i] not in headers.INPUT_KEYS)
        others = (i for i in unnamed if _mostly(rows, i, _is_sentence))
        found += [i for i in others if found or not headers.is_reference(keys[i].rstrip(digits))]
    further = [i for i in free if headers.is_further_reference(keys[i])]
    further = [i for i in further if _mostly(rows, i, _is_sentence)]
    if further and purpose == "references":
        found = [i for i in found if headers.is_reference(keys[i]) or keys[i] == "text"]
    texts = [] if (text := only_column(names, found, "text")) is None else [text]
    if purpose in ("examples", "references"):
        return texts + further, lists
    return texts, [] if "text" in wanted.fields else lists


def _mostly(rows: Sequence[Cells], column: int, test: Callable[[Any], bool]) -> bool:
    filled = [row[column] for row in rows if row[column] not in ("", None)][:_SAMPLE]
    return 2 * sum(map(test, filled)) >= max(1, len(filled))


def _is_mr(cell: object) -> bool:
    if isinstance(cell, str):
        return could_be_mr(cell.strip("'"))
    return isinstance(cell, dict) or bool(triples_in(cell))


def _is_sentence(cell: object) -> bool:
    texts = (text for text in texts_in(cell) if isinstance(text, str) and not _is_mr(text))
    return any(text.count(" ") + text.endswith(".") > 1 for text in texts)


def _is_list_of_texts(cell: object) -> bool:
    texts = texts_in(cell)
    return texts != [cell] and (not texts or any(isinstance(t, str) and " " in t for t in texts))
