"""Stylistic data selection (§4.3)."""

from collections.abc import Sequence
from statistics import median_high

from mr2text.data import MR, Example

from ..aligner.slots import align_slots
from ..domain.schema import Domain
from .pairs import check_examples
from .style import Parse, style_of


def select_elaborate(examples: Sequence[Example], parses: Sequence[Parse]) -> list[Example]:
    """The better half of each MR's references by their style's score, and at least one."""
    scores = [style_of(parse)["score"] for parse in parses]
    kept = []
    for group in _rivals(examples):
        kept += sorted(group, key=lambda i: -scores[i])[: max(1, len(group) // 2)]
    return [examples[i] for i in sorted(kept)]


def select_brief(domain: Domain, examples: Sequence[Example]) -> list[Example]:
    """§4.3's one criterion that needs no parser: no more sentences than is usual for the MR."""
    checked = check_examples(domain, examples)
    sentences = [len(align_slots(domain, each.mr, each.text).sentences) for each in checked]
    kept = []
    for group in _rivals(checked):
        usual = median_high(sentences[i] for i in group)
        kept += [i for i in group if sentences[i] <= usual]
    return [examples[i] for i in sorted(kept)]


def _rivals(examples: Sequence[Example]) -> list[list[int]]:
    """The places of each MR's references."""
    rivals: dict[MR, list[int]] = {}
    for i, example in enumerate(examples):
        rivals.setdefault(example.mr.unordered(), []).append(i)
    return list(rivals.values())
