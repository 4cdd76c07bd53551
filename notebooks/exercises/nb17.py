"""The checks for notebook 17."""

from typing import Any

import torch

from .expecting import expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [(12288, "That is one of the two matrices."), (589824, "Those weights stay frozen.")]
    expect_value(answer, 24576, "A has 16 rows of 768, and B has 768 rows of 16.", traps)


def exercise_2(answer: Any) -> None:
    scores = torch.tensor([[0.0, 5.0, 1.0], [1.0, 1.0, 9.0], [0.0, 1.0, 2.0]])
    wanted = [[1.0, 0.0, 0.0], [0.5, 0.5, 0.0], [0.09, 0.245, 0.665]]
    traps = [
        (
            scores.softmax(-1).tril().tolist(),
            "Hide the scores first: a row must sum to one.",
        ),
        (scores.tril().softmax(-1).tolist(), "A score of 0 still gets weight. Use minus infinity."),
    ]
    expect_call(answer, (scores,), wanted, "A token sees itself and those before it.", traps)


def exercise_3(answer: Any) -> None:
    expect_call(
        answer,
        ("Pip likes hay. Pip is 2.", {"Pip": "Moss", "2": "7"}),
        "Moss likes hay. Moss is 7.",
        "Replace every copy of each value.",
    )
    expect_call(
        answer,
        ("Pip has 2 beds and 3 bowls, at 12 Pippin Lane.", {"2": "3", "3": "5", "Pip": "Ivy"}),
        "Ivy has 3 beds and 5 bowls, at 12 Pippin Lane.",
        "Match whole words, and all in one pass: a new value must not be replaced again.",
    )
    expect_call(
        answer,
        ("Pip is 2, weighs 2.5 kg and costs £80.", {"2": "7", "5": "6", "£80": "£30"}),
        "Pip is 7, weighs 2.5 kg and costs £30.",
        "A value may begin with a sign, and a decimal point does not end a number.",
    )
