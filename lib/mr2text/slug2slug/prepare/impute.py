"""Imputing the slots of a question (§2.2): TV's `?request` acts come without any."""

from mr2text.data import Example, Slot

from ..aligner.slots import align_slots
from ..domain.schema import Domain


def impute_slots(domain: Domain, example: Example) -> Example:
    """An act that asks, but for nothing, gets the slots that its reference asks about."""
    if example.mr.slots or not domain.acts[example.mr.act].asks:
        return example
    spans = align_slots(domain, example.mr, example.text).spans
    asked = (Slot(span.slot, span.value) for span in spans if span.rule == "special")
    return Example(example.mr.with_slots(dict.fromkeys(asked)), example.text)
