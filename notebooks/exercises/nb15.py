"""The checks for notebook 15."""

from typing import Any

from mr2text import align
from mr2text.slug2slug.domain.schema import Domain

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect, expect_value


def exercise_1(answer: Any) -> None:
    traps = [("categorical", "That would need examples of each price, and could say no new one.")]
    expect_value(answer, "verbatim", "Does a text reword the value, or copy it?", traps)


@compared("15.2")
def exercise_2(draw: Draw) -> Arguments:
    values, words = ["hard", "easy", "hardest"], ["tough", "walk", "a", "toughness"]
    rows = draw.many(lambda: (draw.pick(values), draw.text(words)))
    return draw.pick(words[:3]), draw.pick(rows)[0], rows


def exercise_3(answer: Any) -> None:
    expect(isinstance(answer, Domain), "Give the domain that parse_domain returns.")
    hints = {"strenuous": "Add it to the phrases of `hard`.", "tough": "The old phrases must stay."}
    for word, hint in hints.items():
        found = align(answer, "Trail[Owl Gap], Difficulty[hard]", f"Owl Gap is a {word} walk.")
        expect(not found.errors, f"For {word!r} it says {found.verdict}. {hint}")
