"""The checks for notebook 5."""

from typing import Any

from mr2text import align

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect_value


def exercise_1(answer: Any) -> None:
    traps = [({"name", "food"}, "The name comes along only if the sentence has it, or a pronoun.")]
    expect_value(answer, {"food"}, "A sentence gets the slots that it states itself.", traps)


@compared("5.2")
def exercise_2(draw: Draw) -> Arguments:
    return (draw.many(lambda: draw.whole(1, 6)),)


def _aligned(answer: Any, mr: str, text: str) -> Any:
    return answer(align("e2e", mr, text))


@compared("5.3", run=_aligned, form="unasked(align('e2e', {}, {}))")
def exercise_3(draw: Draw) -> Arguments:
    slots = ["name[Fig]", *draw.some(["eatType[pub]", "priceRange[high]", "area[riverside]"], 0)]
    claims = ["a pub", "a restaurant", "cheap", "not cheap", "by the river", "in the city centre"]
    return ", ".join(slots), " ".join(f"Fig is {claim}." for claim in draw.some(claims))
