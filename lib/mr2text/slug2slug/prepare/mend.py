"""Two other ways to bring a training MR into line with its reference, to set beside §3.3's."""

from collections.abc import Iterable

from mr2text.data import Example, Slot
from mr2text.seams.alignment import Alignment

from ..aligner.slots import align_slots
from ..domain.schema import Domain, SlotType
from .pairs import check_examples


def without_unmentioned(alignment: Alignment) -> list[Slot]:
    """A slot stays if the text gives it any value, as with the authors' more lenient aligner."""
    return [slot for slot in alignment.mr.slots if slot.name not in alignment.missing]


def as_stated(alignment: Alignment) -> list[Slot]:
    """What the text says, asked for or not (Dušek, Howcroft and Rieser 2019)."""
    firm = [span for span in alignment.spans if not span.negated and span.rule != "related"]
    said = [Slot(span.slot, span.value) for span in firm]
    # Of several values for a slot, the later in this list wins: the MR's own, if it is stated.
    ranked = [*alignment.support, *reversed(said), *(s for s in alignment.support if s in said)]
    return list({slot.name: slot for slot in ranked}.values())


_WAYS = {"lenient": without_unmentioned, "repair": as_stated}


def mended(domain: Domain, examples: Iterable[Example], way: str) -> list[Example]:
    """The examples with mended MRs, but for any that is left without a slot."""
    checked = check_examples(domain, examples)
    slots = (_WAYS[way](align_slots(domain, each.mr, each.text)) for each in checked)
    # A text may give a value that no MR can have, such as "4 stars".
    sayable = ([s for s in found if _can_take(domain.slots[s.name], s.value)] for found in slots)
    pairs = zip(checked, sayable, strict=True)
    return [Example(each.mr.with_slots(found), each.text) for each, found in pairs if found]


def _can_take(slot: SlotType, value: str) -> bool:
    return slot.copied or slot.open or value in slot.values
