"""The checks for notebook 13."""

from typing import Any

from mr2text import align

from .expecting import expect, expect_call, expect_text, expect_value


def exercise_1(answer: Any) -> None:
    traps = [("Kai Moor is", "What does a place of death imply?")]
    expect_value(
        answer, "Kai Moor was", "A text starts with the name, and then needs a tense.", traps
    )


def exercise_2(answer: Any) -> None:
    counts = {
        ("name", "born"): {"died": 9, "sport": 2, "job": 4},
        ("born",): {"sport": 8, "town": 5},
    }
    expect_call(
        answer,
        (counts, ["name", "born"], ["sport", "job"]),
        "job",
        "Use two slots of context first, and only slots that remain.",
    )
    expect_call(
        answer,
        (counts, ["name", "born"], ["spouse", "town"]),
        "town",
        "Back off when no follower is usable, not only when the context is unseen.",
    )
    expect_call(
        answer,
        (counts, ["name", "job"], ["spouse"]),
        "spouse",
        "An unseen slot must be placed too.",
    )


def exercise_3(answer: Any) -> None:
    record = {"name": "Ada Quill", "place of birth": "Lune", "place of death": "Arden"}
    found = align("wikiperson", record, expect_text(answer))
    expect(
        not found.missing and not found.added,
        f"Use the three values and no others ({found.verdict}).",
    )
    expect(found.wrong, "Each value stands in its own relation. Put one in another's.")
