"""The checks for notebook 2."""

from typing import Any

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (4, "A network sees neither the names nor the order of the slots."),
        (3, "That is the number of MRs. Now hide the names."),
    ]
    expect_value(answer, 2, "Hide the names, put the slots in one order, and count again.", traps)


@compared("2.2")
def exercise_2(draw: Draw) -> Arguments:
    return (draw.many(lambda: draw.whole(1, 7)),)


@compared("2.3")
def exercise_3(draw: Draw) -> Arguments:
    values = {"name": ["Fig", "Elm"], "near": ["Fig", "Elm"], "food": ["Thai", "Swiss"]}
    mrs = draw.many(lambda: [(slot, draw.pick(values[slot])) for slot in draw.some(values)])
    rows = draw.picks(mrs) + draw.picks(mrs, 0)
    return ([(draw.shuffled(slots), draw.pick("xyz")) for slots in rows],)
