"""The slot error rate, by this project's aligner."""

from collections.abc import Iterable

from mr2text.seams.alignment import ERROR_KINDS, Alignment


def slot_errors(alignments: Iterable[Alignment]) -> dict[str, int]:
    """How many slots are missing, wrong, added and repeated, and how many the MRs have."""
    counts = dict.fromkeys((*ERROR_KINDS, "slots"), 0)
    for alignment in alignments:
        counts["slots"] += len(alignment.mr.slots)
        for kind in ERROR_KINDS:
            counts[kind] += len(getattr(alignment, kind))
    return counts


def slot_error_rate(alignments: Iterable[Alignment]) -> float:
    counts = slot_errors(alignments)
    return sum(counts[kind] for kind in ERROR_KINDS) / max(1, counts["slots"])
