"""The checks for notebook 6."""

from typing import Any

from mr2text.prepare import example_parses

from .expecting import call, expect, expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (0.16, "Give it as a percentage."),
        (8, "The others are thrown out first."),
        (100, "Half of the references remain, and only 8% had one."),
    ]
    expect_value(answer, 16, "In the best case every one of them is kept.", traps)


def exercise_2(answer: Any) -> None:
    expect_call(answer, ([0, 1, -2, 3],), [1, 3], "Return places, counted from 0, in rising order.")
    expect_call(answer, ([-4],), [0], "Rounding up is what keeps every MR.")
    expect_call(answer, ([1, 1, 1],), [0, 1], "A stable sort keeps ties in their order.")


def exercise_3(answer: Any) -> None:
    parse = next(iter(example_parses().values()))
    for relation in ("acl", "relcl", "advcl"):
        changed = [*parse[:2], parse[2]._replace(relation=relation), *parse[3:]]
        right = bool(call(answer, changed)) == (relation == "acl")
        expect(right, f"It misjudges a parse with one {relation}. Test each word's `relation`.")
