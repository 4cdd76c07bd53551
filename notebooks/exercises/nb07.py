"""The checks for notebook 7."""

import math
from typing import Any

import torch

from .expecting import expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (1, "That is the sum for one step."),
        (5, "It is each step's weights that sum to one, not each item's."),
    ]
    expect_value(answer, 12, "Which way does the softmax run?", traps)


def exercise_2(answer: Any) -> None:
    h = torch.tensor([[2.0, 0.0, 1.0], [0.0, 4.0, 1.0]])
    expect_call(
        answer,
        (torch.zeros(2), h),
        [1, 2, 1],
        "Equal scores should give the mean of the vectors. Is the softmax there?",
    )
    expect_call(
        answer, (torch.tensor([math.log(3), 0]), h), [1.5, 1, 1], "Weigh each vector by its own α."
    )


def exercise_3(answer: Any) -> None:
    for sizes in ((1, 1), (128, 256)):
        wanted = sum(weights.numel() for weights in torch.nn.LSTM(*sizes).parameters())
        expect_call(
            answer, sizes, wanted, "One gate has cells × inputs, cells × cells, and 2 × cells."
        )
