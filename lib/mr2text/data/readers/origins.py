"""Where a row stands in the user's own table, so that we can write beside it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .headers import header_key, is_ours


class Sheet(NamedTuple):
    """What the rows of a table share."""

    above: Sequence[Sequence[str]] = ()  # the rows above the header
    separator: str = ""
    title: str = ""
    workbook: bytes = b""  # as it was read, since the user may change the file during a long run


class Origin(NamedTuple):
    """A row or a record, as the file has it."""

    names: Sequence[str]
    cells: Sequence[Any]
    text: int | None = None  # the place of its text among the cells
    number: int = 0  # of its row in the sheet
    sheet: Sheet = Sheet()

    def id(self) -> Any:
        keys = list(map(header_key, self.names))
        given = next((self.cells[keys.index(key)] for key in ("id", "gemid") if key in keys), None)
        return None if given == "" or isinstance(given, dict | list) else given

    def ours(self) -> dict[str, Any]:
        pairs = zip(self.names, self.cells, strict=False)
        return {name: cell for name, cell in pairs if is_ours(name) and cell not in ("", None)}
