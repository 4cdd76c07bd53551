"""The checks for notebook 11."""

from typing import Any

from mr2text import align
from mr2text.models import load_domain

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect, expect_text, expect_value


def exercise_1(answer: Any) -> None:
    expect_value(answer, 0, 'The text is false, but ERR only counts the keyword "usb".')


def exercise_2(answer: Any) -> None:
    mr = load_domain("tv").check(expect_text(answer))
    expect(mr.act == "inform_count", "Which act gives the number of matches?")
    found = align("tv", mr, "There are 7 televisions if you do not care about the price range.")
    expect(
        not found.errors, f"The aligner finds {found.verdict}. Look at the table of special values."
    )


@compared("11.3")
def exercise_3(draw: Draw) -> Arguments:
    slots = draw.some(["name", "price", "color", "type"], 2)
    return draw.picks(slots), draw.picks(slots, 0)
