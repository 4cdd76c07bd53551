"""What in a table with a column for each slot may not be the data that it seems to be."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..errors import InputError
from . import headers
from .cells import marks_no_value
from .columns import Layout

Rows = Mapping[int, Sequence[str]]  # by their numbers

_NUMBER = re.compile(r"[-+(]?[£$€]? ?-?\d[\d.,: /-]*+[%£$€)]?")
_TOTAL = re.compile(r"(grand |sub-? ?)?(totals?|sum)\W*|average\W*|mean\W*|total \(.*", re.I)
_HEADINGS = ("name", "title", "id", "unit", "units")


def doubts_in(
    layout: Layout, rows: Rows, above: Sequence[Sequence[str]]
) -> Iterator[tuple[int, str]]:
    """Each doubt with the number of its row. Two headers are refused, where that is clear."""
    header, filled = len(above) + 1, {n: cells for n, cells in rows.items() if any(cells)}
    if not layout.slots or not filled:
        return
    first, *_ = numbers = list(filled)
    if above and len(above[-1]) == len(layout.names) and len(set(filter(None, above[-1]))) > 1:
        yield first, f"the header is read from row {header}, and row {header - 1} is left out"
    if any(_NUMBER.fullmatch(layout.names[i]) for i in _of_numbers(layout, list(filled.values()))):
        yield first, f"row {header} is read as the header, though it holds a number"
    if _is_second_header(layout, filled, header):
        yield first, "this row looks like a second header, and is read as data"
    numeric = _of_numbers(layout, [filled[first]])
    for number, cells in filled.items():
        label = next(filter(None, cells))
        if _TOTAL.fullmatch(label) and number != first:
            which = "the last row" if number == numbers[-1] else "this row"
            yield (
                number,
                f"{which} looks like a total, and is read as data; if it is one, delete it",
            )
        elif number - 1 in filled or number == first:
            continue
        elif _is_remark(cells, layout):
            yield number, "this row looks like a remark under the table, and is read as data"
        elif _is_another_header(cells, layout, numeric):
            yield number, "this row looks like the header of another table, and is read as data"


def _of_numbers(layout: Layout, rows: Sequence[Sequence[str]]) -> list[int]:
    values = {i: [r[i] for r in rows if r[i] and not marks_no_value(r[i])] for i in layout.slots}
    return [i for i, cells in values.items() if cells and all(map(_NUMBER.fullmatch, cells))]


def _is_second_header(layout: Layout, filled: Rows, header: int) -> bool:
    """Whether the first row may be one. It raises if it must be."""
    (number, cells), *rest = filled.items()
    above_numbers = [cells[i] for i in _of_numbers(layout, [row for _, row in rest])]
    words = {cell for cell in above_numbers if cell and not marks_no_value(cell)}
    label = headers.header_key(cells[layout.slots[0]])
    if any(map(_NUMBER.fullmatch, cells)) or any(len(cells[i].split()) > 2 for i in layout.texts):
        return False
    # A heading that is merged over both rows stands in each.
    is_merged = bool(rest and cells[0]) and cells[0] == layout.names[0]
    if is_merged or (words and label in ("", *_HEADINGS)):
        raise InputError(
            f"rows {header} and {number} both look like headers; "
            "give each column one name, with its unit, in one row"
        )
    return bool(words) or label in _HEADINGS


def _is_another_header(cells: Sequence[str], layout: Layout, numeric: Sequence[int]) -> bool:
    has_words = any(cells[i] and not marks_no_value(cells[i]) for i in numeric)
    return cells[0] == layout.names[0] != "" or (
        has_words and not any(map(_NUMBER.fullmatch, cells))
    )


def _is_remark(cells: Sequence[str], layout: Layout) -> bool:
    return len(layout.slots) > 1 and not any(cells[1:])
