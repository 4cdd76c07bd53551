"""The checks for notebook 12."""

from typing import Any

from .expecting import expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (20, "Each pair counts once."),
        (4, "Every text is compared with every other, not only with its neighbour."),
    ]
    expect_value(answer, 10, "A judgement is about one pair of texts.", traps)


def exercise_2(answer: Any) -> None:
    expect_call(
        answer,
        ("a", [{"a": 5, "b": 900, "c": 1}]),
        0.5,
        "Only the order counts, and a system does not play itself.",
    )
    expect_call(
        answer,
        ("a", [{"a": 2, "b": 2}, {"a": 3, "c": 1}, {"b": 1, "c": 2}]),
        0.75,
        "A tie is half a win. Skip screens without the system.",
    )


def exercise_3(answer: Any) -> None:
    expect_call(answer, ([1, 2, 3], [1, 10, 1000]), 1, "Compare ranks, not values.")
    expect_call(
        answer,
        ([0.3, 0.1, 0.4, 0.2], [2, 3, 4, 1]),
        0.4,
        "An item's rank is its place in the sorted list.",
    )
