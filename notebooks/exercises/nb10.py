"""The checks for notebook 10."""

from typing import Any

from mr2text.data import Item, parse_mr
from mr2text.evaluation import score_items

from .expecting import call, expect, expect_call, expect_text, expect_value


def exercise_1(answer: Any) -> None:
    item = Item(parse_mr("name[Umber]"), ("Umber is a pub that is family friendly.",))
    texts = {
        "A": "Umber is a pub that is not family friendly.",
        "B": "Umber is a family friendly pub.",
    }
    bleu = {
        key: score_items([item], [text], None, meteor=False).bleu for key, text in texts.items()
    }
    expect_value(
        expect_text(answer).upper(),
        max(bleu, key=bleu.__getitem__),
        "Count the shared runs of four words. BLEU does not know what is true.",
    )


def exercise_2(answer: Any) -> None:
    expect_call(
        answer, ("a cheap pub", ["a pub", "cheap food"]), 1, "A word may come from any reference."
    )
    expect_call(answer, ("pub pub pub pub", ["a pub"]), 0.25, "Repeating a word must not pay.")
    expect_call(
        answer,
        ("pub pub", ["a pub", "the pub"]),
        0.5,
        "Take the largest count in one reference, not the sum.",
    )


def exercise_3(answer: Any) -> None:
    found = call(answer, [0.0, 1.0] * 50)
    expect(
        hasattr(found, "__len__") and len(found) == 2,
        "Return two numbers: the low end and the high one.",
    )
    expect(found[0] < found[1], "Without replacement, every draw has the same mean.")
    near = abs(found[0] - 0.4) < 0.04 and abs(found[1] - 0.6) < 0.04
    expect(
        near,
        f"For fifty zeros and fifty ones it gives {found}. Each draw must be as long as the list.",
    )
