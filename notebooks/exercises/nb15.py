"""The checks for notebook 15."""

from typing import Any

from mr2text import align
from mr2text.slug2slug.domain.schema import Domain

from .expecting import expect, expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [("categorical", "That would need examples of each price, and could say no new one.")]
    expect_value(answer, "verbatim", "Does a text reword the value, or copy it?", traps)


def exercise_2(answer: Any) -> None:
    rows = [
        ("hard", "a tough walk"),
        ("hard", "tough going"),
        ("easy", "a walk"),
        ("easy", "toughness unneeded"),
    ]
    expect_call(
        answer, ("walk", "hard", rows), 1 / 3, "Divide by all the rows with the word, plus one."
    )
    expect_call(answer, ("tough", "hard", rows), 2 / 3, "Match whole words.")


def exercise_3(answer: Any) -> None:
    expect(isinstance(answer, Domain), "Give the domain that parse_domain returns.")
    for word in ("strenuous", "tough"):
        found = align(answer, "Trail[Owl Gap], Difficulty[hard]", f"Owl Gap is a {word} walk.")
        expect(
            not found.errors, f"For {word!r} it says {found.verdict}. Add to the phrases of `hard`."
        )
