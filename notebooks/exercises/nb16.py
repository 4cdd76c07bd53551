"""The checks for notebook 16."""

import re
from typing import Any

import mr2text

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect, expect_text, expect_value


def exercise_1(answer: Any) -> None:
    traps = [(0.3, "That is its precision."), (0.65, "The mean is harmonic: 2PR / (P + R).")]
    expect_value(answer, 0.6 / 1.3, "Find its precision and its recall first.", traps)


@compared("16.2")
def exercise_2(draw: Draw) -> Arguments:
    given = draw.picks(["2", "3", "12", "12.5", "120", "1200", "1,250"])
    said = draw.picks(["2", "3", "12", "12.50", "14", "1,200", "1250", "2.25", "3,000,000"])
    return ", ".join(f"size[{each}]" for each in given), f"It has {', and '.join(said)}."


def exercise_3(answer: Any) -> None:
    text = expect_text(answer)
    found = mr2text.check("name[Petrel], from[Alby], to[Skarn]", text, judge="words")
    expect(found.ok, f"It is refused. Use the data's own words.\n{found}")
    expect(
        re.search(r"(?i)\b(from skarn|to alby|(from|to) (the )?petrel)\b", text),
        "That one may be true. Let two names change places, after 'from' and 'to'.",
    )
