"""The user's own table, written again with our columns added."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files import write_atomically
from ..readers.entries import Entry
from ..readers.rows import Source
from .formats import FORMATS
from .table import changes_of, table_of
from .workbooks import patched


def check_output(path: str | Path, source: Source | None, other: Sequence[str] = ()) -> None:
    """Refuse, before any work, a path that cannot take the table. `other` lists more endings."""
    path, endings = Path(path), [*FORMATS, *other]
    if path.suffix.casefold() not in endings:
        raise InputError(f"--out {path}: its name must end in one of {', '.join(endings)}")
    if path.is_dir():
        raise InputError(f"--out {path}: that is a folder")
    if not next(folder for folder in path.absolute().parents if folder.exists()).is_dir():
        raise InputError(f"--out {path}: {path.parent} is not a folder")
    # `missing/../table.csv` does not exist until the folder is made, but it resolves.
    real, given = path.resolve(), source if isinstance(source, str | Path) else None
    if given and real.exists() and Path(given).exists() and real.samefile(given):
        raise InputError(f"--out {path}: that is the input, which is never written over")


def write_table(
    path: str | Path,
    source: Source,
    entries: Sequence[Entry],
    columns: Sequence[Mapping[str, Any]],
    texts: Sequence[str | None] | None = None,
    text_column: str | None = None,
) -> None:
    """Write the table of `source`, from which all of `entries` were read, in the path's format.

    For each entry, `columns` has our values by their names, which get the prefix `mr2text `. They
    replace all those of an earlier run. `texts` has a new text, or None to keep the cell. If the
    table has no column for them, `text_column` names the new one.
    """
    check_output(path, source)
    changes = changes_of(entries, columns, texts, text_column or "text")
    ending = Path(path).suffix.casefold()
    if ending == ".xlsx" and entries[0].origin.sheet.workbook:
        content = patched(changes)
    else:
        content = FORMATS[ending](table_of(changes))
    write_atomically(Path(path), content)
