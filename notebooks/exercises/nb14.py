"""The checks for notebook 14."""

import re
from typing import Any

from mr2text import align
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.models import load_domain

from .expecting import expect, expect_call, expect_text, expect_value


def exercise_1(answer: Any) -> None:
    expect_value(answer, "an inn", "Which one shares the fewest words with the others?")


def exercise_2(answer: Any) -> None:
    expect_call(
        answer,
        (["an inn", "a cheap pub", "a pub", "a good pub"],),
        "a pub",
        "Score each text against all of them.",
    )
    expect_call(
        answer,
        (["a b c d e f g h", "a b", "a b c", "a c"],),
        "a b c",
        "Divide by the union, or the longest text always wins.",
    )


def exercise_3(answer: Any) -> None:
    expect_call(
        answer,
        (["a pub", "a bar"],),
        {("a",): 1, ("pub",): 0.5, ("bar",): 0.5, ("a", "pub"): 0.5, ("a", "bar"): 0.5},
        'Give words and pairs, each as a tuple such as ("a",), over the number of samples.',
    )
    expect_call(
        answer,
        (["so so so", "so"],),
        {("so",): 1, ("so", "so"): 0.5},
        "A sample counts once for an n-gram, however often it has it.",
    )
    expect_call(
        answer,
        (["pub", "pub", "pub", "inn"],),
        {("pub",): 0.75, ("inn",): 0.25},
        "A text that was drawn again votes again.",
    )


def exercise_4(answer: Any) -> None:
    shares = {("a",): 1.0, ("pub",): 0.8, ("a", "pub"): 0.1}
    mean = "Take the geometric mean: the square root of the product."
    expect_call(answer, ("a pub", shares, 2), 0.3, mean)
    unseen = "An n-gram that no sample holds still counts in the mean, as 0."
    expect_call(answer, ("a pub too", shares, 3), 0.173, unseen)
    expect_call(answer, ("a pub", shares, 4), 0.110, "A short text pays the brevity penalty.")
    expect_call(answer, ("a pub", shares, 1), 0.3, "A long text gets no reward for its length.")


def exercise_5(answer: Any) -> None:
    found = align("e2e", "name[Umber], eatType[pub]", expect_text(answer))
    faults = [found.verdict] if found.errors else objections(load_domain("e2e"), found)
    expect(
        not faults, f"It is refused: {'; '.join(faults)}. Fillers such as 'is' may stand anywhere."
    )
    name = "(called |named )?umber"
    ordinary = rf"(umber is a pub|there is a pub {name}|(the|this) pub is {name})\.?"
    expect(
        not re.fullmatch(ordinary, answer.lower().strip()),
        "That one is fine. Spoil it with words that state nothing.",
    )
