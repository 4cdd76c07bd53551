"""Stylistic data selection (§4.3)."""

from collections.abc import Sequence

from ..data import MR, Example
from .parsing import Parse
from .style import style_of


def select_elaborate(examples: Sequence[Example], parses: Sequence[Parse]) -> list[Example]:
    """The better half of each MR's references by their style's score, and at least one."""
    scores = [style_of(parse)["score"] for parse in parses]
    rivals: dict[MR, list[int]] = {}
    for i, example in enumerate(examples):
        rivals.setdefault(example.mr.unordered(), []).append(i)
    kept = []
    for group in rivals.values():
        kept += sorted(group, key=lambda i: -scores[i])[: max(1, len(group) // 2)]
    return [examples[i] for i in sorted(kept)]
