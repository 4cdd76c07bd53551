"""The checks for notebook 1."""

from typing import Any

from mr2text import align
from mr2text.text import load_domain, objections

from .expecting import call, expect, expect_text, expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        ("slot_vow_cuisine_food", '"French" does not start with a vowel.'),
        ("food=French", "A cuisine is copied, so it gets a placeholder."),
    ]
    expect_value(
        answer,
        "slot_con_cuisine_food",
        "Start from the item for Italian, and change one part.",
        traps,
    )


def exercise_2(answer: Any) -> None:
    found = align("e2e", "name[Umber], eatType[pub]", expect_text(answer))
    expect(
        not found.errors, f"The aligner objects ({found.verdict}). Claim something that is no slot."
    )
    invents = any("no slot supports" in each for each in objections(load_domain("e2e"), found))
    expect(invents, "The aligner passes it, but it claims nothing new. What else might a pub have?")


def exercise_3(answer: Any) -> None:
    for values in (
        {"name": "Umber", "food": "Thai", "eatType": "pub"},
        {"name": "Fig", "food": "Indian", "eatType": "restaurant", "area": "riverside"},
    ):
        text = expect_text(call(answer, values))
        found = align("e2e", values, text)
        expect(not found.errors, f"In {text!r} the aligner finds {found.verdict}.")
        expect("a Indian" not in text and "an Thai" not in text, f"Check the article in {text!r}.")
