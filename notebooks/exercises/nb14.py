"""The checks for notebook 14."""

import re
from typing import Any

from mr2text import align
from mr2text.text import load_domain, objections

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
