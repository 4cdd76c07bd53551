"""The checks for notebook 1."""

import re
from typing import Any

from mr2text import align
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.models import load_domain

from .drawing import Draw
from .expecting import Hint, call, expect, expect_text, expect_value

# No slot supports these words, and yet they tell a reader nothing about the pub.
_EMPTY = frozenset(
    "indeed really actually simply just truly certainly definitely basically literally course so "
    "very yes ok okay well hello hi thanks thank please i me my we know think say said name known "
    "kind sort type one only itself thing something real actual true fact all exists or".split()
)
_LEAD_IN = re.compile(
    r"(?i)\b(with|without|has|have|is|was|are|that|which|where|whose|and|but|it|its|they|umber|"
    r"in|on|at|by|for|from|since|near|to|of|serves|serving|offers|offering|sells)\b"
    r"(?![^.!?]*\bpub\b)[^.!?]*$"
)
_LEAD_OUT = re.compile(r"(?i)[^.!?]*\b(pub|umber|with|in|on|at|by|for|since|of|is|are)\b")
_ARTICLES = dict.fromkeys(["Thai", "French", "Yemeni", "Hungarian", "Chinese", "Swiss"], "a")
_ARTICLES |= dict.fromkeys(["Indian", "English", "Armenian", "Omani", "Uzbek", "Irish"], "an")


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
    spans = [each.span for each in objections(load_domain("e2e"), found) if hasattr(each, "span")]
    new = [(a, b) for a, b in spans if answer[a].isalnum() and answer[a:b].lower() not in _EMPTY]
    expect(new, "The aligner passes it, but it claims nothing new. What else might a pub have?")
    claims = any(_LEAD_IN.search(answer[:a]) or _LEAD_OUT.match(answer[b:]) for a, b in new)
    expect(claims, 'Make it a claim about the pub: "a … pub", or "a pub with …".')


def exercise_3(answer: Any) -> None:
    for area in ({}, {"area": "riverside"}, {"area": "city centre"}):
        for food, article in _ARTICLES.items():
            draw = Draw(f"{food} {area}", 1)
            name = draw.pick(["Fig", "Umber", "Alder", "The Zest"])
            kind = draw.pick(["pub", "restaurant", "coffee shop"])
            values = {"name": name, "food": food, "eatType": kind} | area
            text = expect_text(call(answer, dict(values)))
            _expect_template(values, text, f"{name} is {article} {food} {kind}")


def _expect_template(values: dict[str, str], text: str, opening: str) -> None:
    """The words that bring in the area are the student's own."""
    wanted = f"{opening}{' …' * ('area' in values)}."
    got = f"For {values}, expected {wanted!r}, but got {text!r}."
    if opening not in text:
        any_article = re.sub(r" is (a/an|an?) ", " is ", text)
        only_article = re.sub(" is an? ", " is ", opening) in any_article
        raise Hint(got + " Which word decides a or an?" * only_article)
    expect(text.endswith("."), f"{got} It has lost its full stop.")
    if "area" not in values:
        expect(text == wanted, f"{got} This MR has no area.")
    found = align("e2e", values, text)
    expect(not found.errors, f"{got} The aligner finds {found.verdict}.")
    placed = re.search(r"(?i)\b(in|by|on|at|near|beside|along) the \w", text)
    expect(placed or text == wanted, f'{got} The area needs words to bring it in, like "in the".')
