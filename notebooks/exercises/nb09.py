"""The checks for notebook 9."""

from typing import Any

from .expecting import expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (0.1, "Each of the two errors halves s_align."),
        (0.2 / 3, "The two counts are in separate factors."),
        (0.8, "The flawless text has the advantage."),
    ]
    expect_value(answer, 0.05, "N is the same for both, so compare the denominators.", traps)


def exercise_2(answer: Any) -> None:
    expect_call(
        answer, (-6, 7, 1), -3, "Divide by the length penalty, which is 2 for seven tokens."
    )
    expect_call(answer, (-6, 19, 0.5), -3, "The exponent applies to the penalty alone.")


def exercise_3(answer: Any) -> None:
    expect_call(
        answer, ([("a", 0.9, 1), ("b", 0.001, 0)],), "b", "Errors come first, whatever the odds."
    )
    expect_call(
        answer,
        ([("a", 0.1, 1), ("b", 0.3, 1), ("c", 0.9, 2)],),
        "b",
        "Among equals, the likelier wins.",
    )
