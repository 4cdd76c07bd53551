"""The checks for notebook 6."""

from typing import Any

from mr2text.slug2slug.prepare.style import Word

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect_value


def exercise_1(answer: Any) -> None:
    traps = [
        (0.16, "Give it as a percentage."),
        (8, "The others are thrown out first."),
        (100, "Half of the references remain, and only 8% had one."),
    ]
    expect_value(answer, 16, "In the best case every one of them is kept.", traps)


@compared("6.2")
def exercise_2(draw: Draw) -> Arguments:
    # No list has an odd length over one, so half may be rounded either way.
    return ([draw.whole(-3, 5) for _ in range(draw.pick([1, *[2 * draw.length()] * 5]))],)


def _parsed(answer: Any, rows: list[tuple[str, str, str, int]]) -> bool | None:
    found = answer([Word(*row) for row in rows])
    return None if found is None else bool(found)


@compared("6.3", run=_parsed, form="participle([Word(*row) for row in {}])")
def exercise_3(draw: Draw) -> Arguments:
    # A participle's tag is no evidence: a passive has it too.
    relations = ["acl", "relcl", "advcl", "ROOT", "amod", "acomp", "nsubj"]
    words = [("located", "VBN"), ("serving", "VBG"), ("pub", "NN")]
    return (draw.many(lambda: (*draw.pick(words), draw.pick(relations), 0)),)
