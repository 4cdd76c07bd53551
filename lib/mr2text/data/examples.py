"""An MR with its texts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from .mr import MR


@dataclass(frozen=True)
class Example:
    """An MR and one text for it."""

    mr: MR
    text: str
    place: str = field(default="", compare=False, repr=False)
    own_item: bool = field(default=False, compare=False, repr=False)  # grouped only by its place


class Item(NamedTuple):
    """An MR and all of its references: what is generated for, and scored, once."""

    mr: MR
    references: tuple[str, ...]


def group_by_mr(examples: Iterable[Example]) -> list[Item]:
    """One item for each distinct MR, whatever its slots' order, in order of first appearance.

    Each entry of RNNLG, WebNLG or DART is an item of its own.
    """
    groups: dict[MR | tuple[str | int, MR], list[Example]] = {}
    for number, example in enumerate(examples):
        entry = (example.place or number, example.mr)
        key = entry if example.own_item else example.mr.unordered()
        groups.setdefault(key, []).append(example)
    return [Item(group[0].mr, tuple(each.text for each in group)) for group in groups.values()]
