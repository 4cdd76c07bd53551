"""The checks for notebook 12."""

from typing import Any

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (20, "Each pair counts once."),
        (4, "Every text is compared with every other, not only with its neighbour."),
    ]
    expect_value(answer, 10, "A judgement is about one pair of texts.", traps)


@compared("12.2")
def exercise_2(draw: Draw) -> Arguments:
    ratings = draw.many(
        lambda: {each: draw.pick([0, 1, 2, 2, 90]) for each in draw.some("abcd", 2)}
    )
    return draw.pick(list(draw.pick(ratings))), ratings


@compared("12.3")
def exercise_3(draw: Draw) -> Arguments:
    x = draw.some([-2, 0, 1, 2, 3, 5, 40, 0.5, 0.7], 2)
    return x, draw.shuffled([-7, 1, 2, 3, 4, 9, 100, 0.1, 0.2])[: len(x)]
