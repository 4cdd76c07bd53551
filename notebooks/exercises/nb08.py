"""The checks for notebook 8."""

import math
from typing import Any

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (3, "The logarithm is the natural one."),
        (math.log2(1000), "That is in bits. Use the natural logarithm."),
        (-math.log(1000), "Mind the minus sign."),
    ]
    expect_value(answer, math.log(1000), "Every token has probability 1/1000.", traps)


@compared("8.2")
def exercise_2(draw: Draw) -> Arguments:
    return (draw.many(lambda: draw.picks([0.001, 0.1, 0.2, 0.5, 0.9, 1.0])),)


@compared("8.3")
def exercise_3(draw: Draw) -> Arguments:
    numbers = draw.pick([range(-6, 7), [-0.4, -0.1, 0.0, 0.2, 0.3], [0, 0, 0, 30]])
    return draw.picks(numbers), draw.pick([1, 2, 5, 10, 0.25, 0.5])
