"""The checks for notebook 2."""

from typing import Any

from .expecting import expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (4, "A network sees neither the names nor the order of the slots."),
        (3, "That is the number of MRs. Now hide the names."),
    ]
    expect_value(answer, 2, "Hide the names, put the slots in one order, and count again.", traps)


def exercise_2(answer: Any) -> None:
    expect_call(answer, ([2],), 3, "A slot may also be absent.")
    expect_call(answer, ([3, 1, 2],), 24, "Each slot is chosen independently of the others.")


def exercise_3(answer: Any) -> None:
    a, b, c = ("name", "Fig"), ("food", "Thai"), ("food", "French")
    expect_call(
        answer,
        ([([a, c], "x"), ([a, b], "y"), ([a, b], "z")],),
        [2, 1],
        "Count the rows of each MR.",
    )
    expect_call(
        answer, ([([a, b], "x"), ([b, a], "y")],), [2], "The order of the slots does not matter."
    )
