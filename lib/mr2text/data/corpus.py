"""Corpora: the named ones, a folder of splits, or one file."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from .download import data_file, data_folder
from .errors import InputError, unknown
from .mr import MR
from .rows import read_rows

_SPLIT_PREFIXES = {"train": ("train",), "dev": ("dev", "val"), "test": ("test",)}
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".jsonl", ".json")
_RNNLG_FILES = {"train": "train.json", "dev": "valid.json", "test": "test.json"}
_DOWNLOADS = {
    "e2e": {"train": "trainset.csv", "dev": "devset.csv", "test": "testset_w_refs.csv"},
    "tv": _RNNLG_FILES,
    "laptop": _RNNLG_FILES,
}

CORPUS_DOMAINS = {"e2e": "e2e", "tv": "tv", "laptop": "laptop", "sample": "e2e"}


@dataclass(frozen=True)
class Example:
    """An MR and one text for it."""

    mr: MR
    text: str
    place: str = field(default="", compare=False, repr=False)
    own_item: bool = field(default=False, compare=False, repr=False)  # never grouped with others


class Item(NamedTuple):
    """An MR and all of its references: what is generated for, and scored, once."""

    mr: MR
    references: tuple[str, ...]


def read_examples(path: str | Path) -> list[Example]:
    """The rows of a file that has both MRs and texts."""
    rows = read_rows(path, need=("mr", "text"))
    return [Example(row.mr, row.text or "", row.place, row.own_item) for row in rows if row.mr]


def load_split(corpus: str | Path, split: str) -> list[Example]:
    """One split of a corpus. A single file stands for whichever split is asked of it."""
    examples = read_examples(split_path(corpus, split))
    for example in examples:
        if not example.text:
            raise InputError(f"{example.place}: the reference is empty")
    return examples


def split_path(corpus: str | Path, split: str) -> Path:
    if corpus in _DOWNLOADS:
        return data_file(f"{corpus}/{_DOWNLOADS[str(corpus)][_split_name(split)]}")
    if found := _split_file(corpus, split):
        return found
    start = " or ".join(map(repr, _SPLIT_PREFIXES[_split_name(split)]))
    raise InputError(f"{corpus}: no table there has a name that starts with {start}")


def has_dev_split(corpus: str | Path) -> bool:
    return corpus in _DOWNLOADS or (_location(corpus).is_dir() and bool(_split_file(corpus, "dev")))


def is_downloaded(corpus: str) -> bool:
    """Whether e2e, tv or laptop can be read without the network."""
    if corpus not in _DOWNLOADS:
        raise unknown("corpus", corpus, _DOWNLOADS)
    return all((data_folder() / corpus / name).exists() for name in _DOWNLOADS[corpus].values())


def group_by_mr(examples: Iterable[Example]) -> list[Item]:
    """One item for each distinct MR, whatever its slots' order, in order of first appearance.

    Each entry of RNNLG's JSON is an item of its own.
    """
    groups: dict[MR | int, list[Example]] = {}
    for number, example in enumerate(examples):
        key = number if example.own_item else example.mr.unordered()
        groups.setdefault(key, []).append(example)
    return [Item(group[0].mr, tuple(each.text for each in group)) for group in groups.values()]


def _split_name(split: str) -> str:
    for name, prefixes in _SPLIT_PREFIXES.items():
        if split.casefold().startswith(prefixes):
            return name
    raise unknown("split", split, _SPLIT_PREFIXES)


def _location(corpus: str | Path) -> Path:
    path = Path(__file__).with_name("sample") if corpus == "sample" else Path(corpus)
    if not path.exists():
        names = ", ".join(CORPUS_DOMAINS)
        raise InputError(f"{corpus}: no such file or folder, and not a named corpus ({names})")
    return path


def _split_file(corpus: str | Path, split: str) -> Path | None:
    name, location = _split_name(split), _location(corpus)
    if not location.is_dir():
        return location
    found = [
        path
        for path in sorted(location.iterdir())
        if path.name.casefold().startswith(_SPLIT_PREFIXES[name])
        and path.suffix.casefold() in _TABLE_SUFFIXES
    ]
    if len(found) > 1:
        listed = " and ".join(path.name for path in found)
        raise InputError(f"{corpus}: both {listed} could be the {name} split; keep one")
    return found[0] if found else None
