"""The checks for notebook 6."""

from typing import Any

from mr2text.slug2slug.prepare.parsing import example_parses

from .expecting import call, expect, expect_call, expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (0.16, "Give it as a percentage."),
        (8, "The others are thrown out first."),
        (100, "Half of the references remain, and only 8% had one."),
    ]
    expect_value(answer, 16, "In the best case every one of them is kept.", traps)


def exercise_2(answer: Any) -> None:
    # No list here has an odd length over one, so half may be rounded either way.
    traps = [
        ([4, 1, 3], "Those are the right places. Put them in the order of the corpus."),
        ([0, 2, 5], "That is the worse half: a higher score is better."),
        ([2, 4, 5], "Count the places from 0."),
    ]
    hint = "Return the places of the three highest scores, not the scores."
    expect_call(answer, ([0, 7, -2, 6, 9, -1],), [1, 3, 4], hint, traps)
    expect_call(answer, ([1, 5, 1, 1],), [0, 1], "Of equal scores, the earliest is kept.")
    expect_call(answer, ([2, 2],), [0], "Keep half, even if the scores are equal.")
    expect_call(answer, ([-4],), [0], "Keep at least one, or the MR would be lost.")


def exercise_3(answer: Any) -> None:
    parse = next(iter(example_parses().values()))
    for relation in ("acl", "relcl", "advcl"):
        changed = [*parse[:2], parse[2]._replace(relation=relation), *parse[3:]]
        right = bool(call(answer, changed)) == (relation == "acl")
        expect(right, f"It misjudges a parse with one {relation}. Test each word's `relation`.")
