"""The checks for notebook 8."""

import math
from typing import Any

from .expecting import expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (3, "The logarithm is the natural one."),
        (math.log2(1000), "That is in bits. Use the natural logarithm."),
        (-math.log(1000), "Mind the minus sign."),
    ]
    expect_value(answer, math.log(1000), "Every token has probability 1/1000.", traps)


def exercise_2(answer: Any) -> None:
    expect_call(answer, ([[0.5, 0.5]],), math.log(2), "Take the mean of −ln P, not the sum.")
    expect_call(
        answer,
        ([[0.1], [1, 1, 1]],),
        math.log(10) / 4,
        "Each token weighs the same, whatever its text's length.",
    )


def exercise_3(answer: Any) -> None:
    expect_call(
        answer,
        ([3, -4], 1),
        [0.6, -0.8],
        "Scale all the numbers by one factor. Clipping each would change the direction.",
    )
    expect_call(answer, ([0.3, 0.4], 1), [0.3, 0.4], "A short gradient stays as it is.")
