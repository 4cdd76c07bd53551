"""The checks for notebook 14."""

import re
from itertools import pairwise
from typing import Any

from mr2text import align
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.models import load_domain

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect, expect_text, expect_value

_WORDS = ["a", "pub", "inn", "new", "by", "the"]


def exercise_1(answer: Any) -> None:
    expect_value(answer, "an inn", "Which one shares the fewest words with the others?")


@compared("14.2", count=200)
def exercise_2(draw: Draw) -> Arguments:
    texts = draw.many(lambda: draw.text(_WORDS), 3)
    return (draw.shuffled(texts + draw.picks(texts, 0)[:2]),)


@compared("14.3", count=60)
def exercise_3(draw: Draw) -> Arguments:
    words = draw.some(_WORDS, 2)[:3]
    return (draw.picks(draw.many(lambda: draw.text(words))),)


@compared("14.4")
def exercise_4(draw: Draw) -> Arguments:
    words = draw.picks(_WORDS[:4], 2)
    ngrams = [*((word,) for word in words), *pairwise(words), *draw.some([("the",), ("a", "b")], 0)]
    shares = {ngram: draw.decimal(0.1, 1) for ngram in ngrams if draw.chance(0.8)}
    return " ".join(words), shares, draw.pick([1, 2, 3, 4, 6, 9, 4.5])


def exercise_5(answer: Any) -> None:
    found = align("e2e", "name[Umber], eatType[pub]", expect_text(answer))
    faults = [found.verdict] if found.errors else objections(load_domain("e2e"), found)
    expect(
        not faults, f"It is refused: {'; '.join(faults)}. Fillers such as 'is' may stand anywhere."
    )
    name = "(called |named )?umber"
    ordinary = rf"(umber is a pub|there is a pub {name}|(the|this) pub is {name})\.?"
    expect(
        not re.fullmatch(ordinary, answer.lower().strip()),
        "That one is fine. Spoil it with words that state nothing.",
    )
