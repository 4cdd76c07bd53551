"""The checks for notebook 9."""

from typing import Any

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (0.1, "Each of the two errors halves s_align."),
        (0.2 / 3, "The two counts are in separate factors."),
        (0.8, "The flawless text has the advantage."),
    ]
    expect_value(answer, 0.05, "N is the same for both, so compare the denominators.", traps)


@compared("9.2")
def exercise_2(draw: Draw) -> Arguments:
    return -draw.whole(1, 9), draw.whole(1, 8 * draw.size), draw.pick([0, 1, 2, 0.5, 0.6])


@compared("9.3")
def exercise_3(draw: Draw) -> Arguments:
    # The probabilities differ, and some by so much that no weight on errors makes up for it.
    probabilities = draw.some([0.1, 0.2, 0.3, 0.5, 0.9, 0.001, 1e-12, 1e-30], 2)
    pairs = zip(draw.shuffled("abcdefgh"), probabilities, strict=False)
    return ([(text, probability, draw.pick([0, 1, 1, 2, 2, 3])) for text, probability in pairs],)
