"""Finding a split's files in a user's folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from .errors import InputError, located
from .files import read_text
from .readers.columns import on_one_line
from .readers.rows import checked_text

SPLIT_PREFIXES = {"train": ("train",), "dev": ("dev", "val"), "test": ("test",)}

_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".jsonl", ".json", ".xlsx", ".xml")
# WebNLG's test folders hold the same entries several times over.
_WHOLE_TESTS = ("rdf-to-text-generation-test-data-with-refs-en.xml", "testdata_with_lex.xml")
_PARALLEL = re.compile(r"(.*ref(?:erence)?s?[._-]?)(\d+)(?:\.(?:txt|lex|en|tok))?", re.IGNORECASE)


def files_of_split(folder: Path, split: str) -> list[Path]:
    """A file that is named after the split, or else the files of a folder that is."""
    prefixes, paths = SPLIT_PREFIXES[split], _visible(folder.iterdir())
    tables = [path for path in paths if path.suffix.casefold() in _TABLE_SUFFIXES]
    word = rf"(?i:(?:{'|'.join(prefixes)})(?:id|idation|ing|elopment)?(?:[_-]?set)?)"
    found = (
        [path for path in tables if path.name.casefold().startswith(prefixes)]
        or [path for path in paths if path.is_dir() and re.fullmatch(word, path.name)]
        or [path for path in tables if re.fullmatch(f".*[._-]{word}", path.stem)]
    )
    if whole := [path for path in found if path.name in _WHOLE_TESTS]:
        return whole
    if len(found) > 1:
        listed = " and ".join(path.name for path in found)
        raise InputError(f"{folder}: both {listed} could be the {split} split; keep one")
    return files_under(found[0]) if found and found[0].is_dir() else found


def files_under(folder: Path) -> list[Path]:
    """Its XML files at any depth, in the order of their paths. Without any, its other tables."""
    paths = [path for path in _visible(folder.rglob("*")) if path.is_file()]
    return (
        [path for path in paths if path.name in _WHOLE_TESTS][:1]
        or [path for path in paths if path.suffix.casefold() == ".xml"]
        or [path for path in paths if path.suffix.casefold() in _TABLE_SUFFIXES]
    )


def _visible(paths: Iterator[Path]) -> list[Path]:
    """Without what systems and office programs leave beside a file."""
    return sorted(path for path in paths if not path.name.startswith((".", "~$")))


def parallel_files(location: Path) -> list[Path]:
    """`reference0`, `reference1` and so on: those of a folder, or those that begin as given."""
    folder = location if location.is_dir() else location.parent
    if location.is_file() or not folder.is_dir():
        return []
    sets: dict[str, list[tuple[int, Path]]] = {}
    for path in _visible(folder.iterdir()):
        if (name := _PARALLEL.fullmatch(path.name)) and (
            location.is_dir() or name[1] == location.name
        ):
            sets.setdefault(name[1], []).append((int(name[2]), path))
    if len(sets) > 1:
        raise InputError(
            f"{location}: it holds {len(sets)} sets of references; "
            f"give the start of one's names, such as {location / next(iter(sets))}"
        )
    return [path for found in sets.values() for _, path in sorted(found)]


def parallel_texts(files: list[Path], encoding: str | None) -> Iterator[tuple[str, str]]:
    """(text, place) for each reference. Line n of every file belongs to item n."""
    columns = [re.split(r"\r*\n|\r", read_text(path, encoding).lstrip("\ufeff")) for path in files]
    count = max(n for lines in columns for n, line in enumerate(["x", *lines]) if line.strip())
    for path, lines in zip(files, columns, strict=True):
        if len(lines) < count:
            raise InputError(
                f"{path}: it has fewer lines than the {count} of the file beside it; "
                "leave a line empty where an item has no such reference"
            )
    for number, texts in enumerate(zip(*(lines[:count] for lines in columns), strict=True), 1):
        with located(place := f"{files[0].parent}, line {number}"):
            filled = [on_one_line(checked_text(text)) for text in texts if text.strip()]
        yield from ((text, place) for text in filled or [""])
