"""The checks for notebook 4."""

from typing import Any

from mr2text import align
from mr2text.text import Domain

from .expecting import expect, expect_call, expect_value


def exercise_1(answer: Any) -> None:
    found = align(
        "e2e", "name[Umber], priceRange[cheap], area[riverside]", "Umber is an expensive pub."
    )
    wanted = {slot: kind for kind in ("missing", "wrong", "added") for slot in getattr(found, kind)}
    traps = [
        (
            {"priceRange": "wrong", "area": "missing"},
            "Does the text state a slot that the MR lacks?",
        )
    ]
    expect_value(
        answer,
        wanted,
        "There are three. Another value in place of the MR's is wrong, not missing.",
        traps,
    )


def exercise_2(answer: Any) -> None:
    expect(isinstance(answer, Domain), "Give the domain that parse_domain returns.")
    for text in ("Fig is downtown.", "Fig is in the town centre."):
        found = align(answer, "name[Fig], area[city centre]", text)
        expect(
            not found.errors,
            f"For {text!r} it says {found.verdict}. Add to the value's list of phrases.",
        )


def exercise_3(answer: Any) -> None:
    expect_call(
        answer,
        ({1}, {1, 2, 3}),
        0.5,
        "Precision is 1 and recall a third. The harmonic mean is 2PR / (P + R).",
    )
    expect_call(
        answer,
        ({1, 2, 3, 4}, {3, 4, 5}),
        4 / 7,
        "Both shares count the errors that are in both sets.",
    )
    expect_call(answer, ({1}, {2}), 0, "With nothing in common, F1 is zero.")
