"""The checks for notebook 17."""

from typing import Any

import torch

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect_value


def exercise_1(answer: Any) -> None:
    traps = [(12288, "That is one of the two matrices."), (589824, "Those weights stay frozen.")]
    expect_value(answer, 24576, "A has 16 rows of 768, and B has 768 rows of 16.", traps)


@compared("17.2", count=50)
def exercise_2(draw: Draw) -> Arguments:
    side = min(draw.length(), 4)
    rows = [[draw.pick([0.0, draw.decimal(-4, 9)]) for _ in range(side)] for _ in range(side)]
    return (torch.tensor(rows),)


@compared("17.3", count=200)
def exercise_3(draw: Draw) -> Arguments:
    # No value lies inside another as a word of its own, for the exercise does not say which wins.
    values = ["Pip", "Moss", "2", "5", "£80", "1.5", "C++"]
    new = {old: draw.pick([each for each in values if each != old]) for old in draw.some(values)}
    others = ["Pippin", "McMoss", "pip", "12", "25", "2.5", "£800", "£80.50", "105", "is"]
    pieces = draw.shuffled(draw.picks(list(new)) + draw.picks(others + values, 0))
    return " ".join(each + draw.pick(["", "", "", ",", "."]) for each in pieces), new
