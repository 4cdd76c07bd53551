"""Which row of a table is its header."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from . import headers
from .columns import Wanted

Cells = Sequence[str]

_TOP = 20  # rows, among which the header must be
_MAX_HEADER_LENGTH = 20_000
# How an MR begins. A heading such as `area[m2]` does too, but the cells under it do not.
_NOTATION = re.compile(
    r"""['"]?\??[^\W\d][\w ?-]*+(?:\([\w -]*+)?(?:\[|=|: *+(?!//|\w*\))\S)|['"]?\[?\{|.*\|"""
)


class Header(NamedTuple):
    number: int  # of its row, from 1
    names: list[str]
    separator: str
    wanted: Wanted  # with the header's own slots, if the caller knows none


def delimited_header(lines: Sequence[str], wanted: Wanted) -> Header | None:
    top = [line if len(line) <= _MAX_HEADER_LENGTH else "{" for line in lines[: _TOP + 1]]
    ways = {separator: [_cells(line, separator) for line in top] for separator in "\t;,|"}
    return _best(ways, _with_own_slots(wanted, _widest(top)))


def sheet_header(grid: Sequence[list[str]], wanted: Wanted) -> Header | None:
    top = list(grid[: _TOP + 1])
    return _best({"": top}, _with_own_slots(wanted, top))


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _widest(lines: Sequence[str]) -> list[list[str]]:
    """Each line by whichever separator gives it the most cells."""
    return [max((_cells(line, each) for each in "\t;,"), key=len) for line in lines]


def _with_rows_below(rows: Sequence[list[str]]) -> Iterator[tuple[int, list[str], list[list[str]]]]:
    for number, cells in enumerate(rows[:_TOP], 1):
        if any(cells):
            yield number, cells, [row for row in rows[number:] if any(row)]


def _best(ways: dict[str, list[list[str]]], wanted: Wanted) -> Header | None:
    found = [
        ((*merit, -number), Header(number, names, separator, wanted))
        for separator, rows in ways.items()
        for number, names, below in _with_rows_below(rows)
        if (merit := _merit(names, below, wanted)) and not _is_data(names, below)
    ]
    return max(found, key=lambda each: each[0])[1] if found else None


def _is_data(cells: Cells, below: Sequence[Cells]) -> bool:
    """Whether the row holds an MR, or ends in a sentence."""
    filled = list(filter(None, cells))
    if filled[-1].endswith((".", "!")):
        is_short = len(filled[-1].split()) <= 4 and len(filled) > 1
        if not is_short or not below or len(below[0]) != len(cells):
            return True
    signed = [i for i, cell in enumerate(cells) if _NOTATION.match(cell)]
    if signed and (len(signed) == len(filled) or not below):
        return True
    if cells[0].replace(" ", "").isalpha():  # `slot: value` would begin the line
        signed = [i for i in signed if re.search(r"[\[{|]", cells[i])]
    columns = ([row[i] for row in below if row[i:] and row[i]] for i in signed)
    return any(2 * sum(map(_has_notation, each)) >= max(1, len(each)) for each in columns)


def _has_notation(cell: str) -> bool:
    return bool(_NOTATION.match(cell))


def _with_own_slots(wanted: Wanted, rows: Sequence[list[str]]) -> Wanted:
    """A model that knows no slots takes those of the first row that is no title."""
    if wanted.slots or tuple(wanted.fields) != ("mr",):
        return wanted
    for number, cells, below in _with_rows_below(rows):
        if len(set(filter(None, cells))) < 2 or _is_title(cells, rows[number:]):
            continue
        if _is_data(cells, below):
            break  # and no row under it can be the header
        texts = headers.ANY_TEXT_KEYS if wanted.takes_any_text() else frozenset()
        names = (name for name in cells if name and headers.header_key(name) not in texts)
        return wanted._replace(slots=[name for name in names if not headers.has_role(name)])
    return wanted


def _is_title(cells: Cells, after: Sequence[Cells]) -> bool:
    """It may hold a comma, or be a label and its value. The table is much wider, or set apart."""
    block = list(takewhile(any, after))
    width, *others = (sum(map(bool, row)) for row in (cells, *after) if any(row))
    apart = others[len(block) :]
    is_set_apart = len(apart) > 1 and apart[0] > max([width, *others[: len(block)]])
    return is_set_apart or (bool(others) and 2 * width <= others[0])


def _merit(names: Cells, below: Sequence[Cells], wanted: Wanted) -> tuple[int, ...]:
    """Empty if these cannot be a header. A title such as "Output" loses to a real one."""
    keys, known = set(map(headers.header_key, names)), len(wanted.known(names))
    named = len(keys & set(map(headers.header_key, wanted.options.columns().values())))
    has_mr, has_text = bool(keys & headers.MR_KEYS), bool(keys & headers.TEXT_KEYS)
    other_text = any(k in headers.ANY_TEXT_KEYS or headers.is_further_reference(k) for k in keys)
    others = (wanted.takes_any_text() and other_text) or bool(keys & headers.INPUT_KEYS)
    width = sum(map(bool, names))
    if not has_mr and not named:
        if not has_text and not others and not (known and "mr" in wanted.fields):
            return ()
        if _is_prose(list(filter(None, names)), known, wanted):
            return ()
    # Of two rows as wide as each other, the second is data that happens to hold the word "text".
    return named, has_mr, width > 1, known, width, has_text and width < 3


def _is_prose(names: Cells, known: int, wanted: Wanted) -> bool:
    """A sentence, or a label with its value, may just happen to hold the word "text"."""
    if [name.endswith(":") for name in names] in ([True], [True, False]):
        return True
    if known < 2 and "mr" not in wanted.fields:
        return any(len(name.split()) > 2 for name in names)
    may_be_texts = wanted.purpose in ("references", "outputs")
    return (may_be_texts or len(names) < 2) and any(len(name.split()) > 6 for name in names)
