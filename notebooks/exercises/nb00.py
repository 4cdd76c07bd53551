"""The checks for notebook 0."""

import re
from typing import Any

from mr2text import align

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import call, expect, expect_text

_TASKS = {
    "lexicali": "The first change keeps the fact, and picks another word for it.",
    "content": "After the second change, the text tells fewer facts.",
    "aggregation": "The third change keeps the facts, their words and their subject.",
}
_NEWS = {"low": -1, "1 out of 5": -1, "average": 0, "3 out of 5": 0, "high": 1, "5 out of 5": 1}


def exercise_1(answer: Any) -> None:
    expect(isinstance(answer, list | tuple) and len(answer) == 3, "Give a list of three names.")
    for given, (task, hint) in zip(answer, _TASKS.items(), strict=True):
        expect(task in expect_text(given).lower(), hint)


@compared("0.2")
def exercise_2(draw: Draw) -> Arguments:
    subjects = draw.some(["Fig", "Umber", "Fig Tree", "The Elm"], 2)
    predicates = ["is new", "is a pub", "serves Thai food", "is near Fig"]
    return (draw.many(lambda: (draw.pick(subjects), draw.pick(predicates))),)


def exercise_3(answer: Any) -> None:
    for rating, news in _NEWS.items():
        for family, welcome in {"yes": 1, "no": -1}.items():
            text = expect_text(call(answer, rating, family))
            got = f"For {rating!r}, {family!r} it gives {text!r}."
            mr = {"name": "Fig", "customer rating": rating, "familyFriendly": family}
            found = align("e2e", mr, text)
            expect(not found.errors, f"{got} The aligner finds {found.verdict}.")
            expect(re.fullmatch(r"[^.!]+[.!]\s*", text), f"{got} Write one sentence, with a stop.")
            expect(not re.search(r"  |[a-z]\d|\d[a-z]", text), f"{got} Check the spaces.")
            article = re.search(r"(?i)\b(a average|an (low|high|[135]))\b", text)
            expect(not article, f"{got} Check the article.")
            wanted = "but" if news == -welcome else "and"
            joined = re.findall(r"\b(?:and|but)\b", text)
            other = "but" if wanted == "and" else "and"
            why = " Is each fact good or bad news?" if joined == [other] else ""
            expect(joined == [wanted], f'{got} Expected one "{wanted}", and no "{other}".{why}')
