"""The checks for notebook 5."""

from typing import Any

from mr2text import align

from .expecting import call, expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [({"name", "food"}, "The name comes along only if the sentence has it, or a pronoun.")]
    expect_value(answer, {"food"}, "A sentence gets the slots that it states itself.", traps)


def exercise_2(answer: Any) -> None:
    expect_call(answer, ([3],), 4, "The whole reference is kept beside its sentences.")
    expect_call(answer, ([1, 2, 1],), 5, "A reference of one sentence has nothing to split.")


def exercise_3(answer: Any) -> None:
    for text, wanted, hint in (
        ("Fig is a cheap pub.", {("priceRange", "cheap")}, "Each span has a slot and a value."),
        ("Fig is a restaurant.", set(), "The MR has this slot, so it is wrong and not unasked."),
        ("Fig is a pub that is not cheap.", set(), "A negated span gives no value."),
    ):
        result = call(answer, align("e2e", "name[Fig], eatType[pub]", text))
        expect_value(result, wanted, f"For {text!r} it gives {result!r}. {hint}")
