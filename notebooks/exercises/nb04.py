"""The checks for notebook 4."""

from collections.abc import Mapping
from typing import Any

from mr2text import align
from mr2text.models import load_domain
from mr2text.slug2slug.domain.schema import Domain

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect

_KINDS = ("missing", "wrong", "added", "repeated")
_QUESTIONS = {
    "priceRange": "Does the text say nothing of the price, or something other than the MR does?",
    "area": "Does the text say anything about the area?",
    "eatType": 'Which slot does "pub" state, and does the MR have that slot at all?',
}


def exercise_1(answer: Any) -> None:
    found = align(
        "e2e", "name[Umber], priceRange[cheap], area[riverside]", "Umber is an expensive pub."
    )
    wanted = {slot: kind for kind in _KINDS for slot in getattr(found, kind)}
    expect(isinstance(answer, Mapping), "Give a dict from slots' names to kinds of error.")
    slots = list(load_domain("e2e").slots)
    for slot, kind in answer.items():
        expect(slot in slots, f"E2E has no slot {slot!r}. It has {slots}.")
        expect(slot in wanted, f"The text makes no error in {slot}. Leave it out.")
        expect(kind in _KINDS, f"{kind!r} is none of the four kinds: {', '.join(_KINDS)}.")
    for slot, kind in wanted.items():
        expect(answer.get(slot) == kind, _QUESTIONS[slot])


def exercise_2(answer: Any) -> None:
    expect(isinstance(answer, Domain), "Give the domain that parse_domain returns.")
    new, kept = "Add the word to the value's list of phrases.", "The old phrases must stay."
    for area, place, hint in (
        ("city centre", "downtown", new),
        ("city centre", "in the town centre", kept),
        ("city centre", "in the centre", kept),
        ("riverside", "by the river", kept),
    ):
        text = f"Fig is {place}."
        found = align(answer, {"name": "Fig", "area": area}, text)
        expect(not found.errors, f"For {text!r} it says {found.verdict}. {hint}")


@compared("4.3")
def exercise_3(draw: Draw) -> Arguments:
    return set(draw.some(range(1, 8))), set(draw.some(range(1, 8)))
