"""Denoising (§3.3): a training MR keeps only the slots that its reference states."""

from mr2text.data import Example
from mr2text.seams.alignment import Alignment


def remove_unaligned(alignment: Alignment) -> Example:
    """The example without its missing and wrong slots, which would teach a model to drop them."""
    stated = (slot for slot in alignment.mr.slots if slot in alignment.support)
    return Example(alignment.mr.with_slots(stated), alignment.text)
