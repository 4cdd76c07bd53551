"""The checks for notebook 4."""

from collections.abc import Mapping
from typing import Any

from mr2text import align
from mr2text.models import load_domain
from mr2text.slug2slug.domain.schema import Domain

from .expecting import Hint, expect, expect_call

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
    for text in ("Fig is downtown.", "Fig is in the town centre."):
        found = align(answer, "name[Fig], area[city centre]", text)
        expect(
            not found.errors,
            f"For {text!r} it says {found.verdict}. Add to the value's list of phrases.",
        )


def exercise_3(answer: Any) -> None:
    # Precision is 2/4 and recall 2/10, so that each likely slip gives a number of its own.
    traps = [
        (1 / 2, "That is the precision alone."),
        (1 / 5, "That is the recall alone."),
        (7 / 20, "That is the ordinary mean of precision and recall. F1 is 2PR / (P + R)."),
        (1 / 6, "That is the shared errors over all errors. F1 is 2PR / (P + R)."),
        (1 / 7, "That is half of F1. The harmonic mean of two numbers has a factor of 2."),
    ]
    hint = (
        "Divide the number of shared errors by each set's size, for P and R. F1 is 2PR / (P + R)."
    )
    expect_call(answer, ({1, 2, 3, 4}, set(range(3, 13))), 2 / 7, hint, traps)
    expect_call(answer, ({1}, {1, 2, 3}), 0.5, hint)
    try:
        expect_call(answer, ({1}, {2}), 0, "")
    except Hint as fault:
        raise Hint(f"{fault} With nothing in common P + R is zero, and F1 counts as 0.") from None
