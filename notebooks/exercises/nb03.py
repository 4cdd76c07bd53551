"""The checks for notebook 3."""

from typing import Any

from mr2text.models import load_domain
from mr2text.slug2slug.delex.placeholders import placeholder

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect_value


def exercise_1(answer: Any) -> None:
    food = load_domain("e2e").slots["food"]
    wanted = {
        v for v in ("European", "Irish", "Swiss", "8-course") if "_vow_" in placeholder(food, v)
    }
    expect_value(
        answer, wanted, 'Say each aloud after "a" or "an". The sound decides, not the letter.'
    )


@compared("3.2")
def exercise_2(draw: Draw) -> Arguments:
    # A value lies at the start, the middle or the end of another, and never inside a word.
    nested = draw.pick(
        [
            ["Thai", "Thai Tide", "Old Thai Tide Inn"],
            ["Elm", "Big Elm", "Zoe's Big Elm"],
            ["Fig", "A Fig Tree", "A+B Grill"],
        ]
    )
    values = dict(zip(draw.some(["name", "food", "near"]), draw.shuffled(nested), strict=False))
    copies = draw.picks(list(values.values())) + draw.some(values.values(), 0)
    return values, draw.pick([" and ", ", ", " by "]).join(copies) + draw.pick([".", " is new."])


@compared("3.3")
def exercise_3(draw: Draw) -> Arguments:
    # The spellings' counts differ, so that there is no tie.
    spellings = draw.pick([["thai", "Thai", "THAI"], ["the", "The", "THE"], ["tv", "Tv", "TV"]])
    used = draw.some(spellings)
    tokens = [each for count, each in enumerate(used, 1) for _ in range(count)]
    others = ["pub", f"{spellings[0]}s", f"{spellings[1]}s"]
    sentences = draw.many(lambda: [draw.pick([used[0], used[0], *spellings, "A"])])
    for token in draw.shuffled(tokens + [draw.pick(others)] * draw.length(0)):
        draw.pick(sentences).append(token)
    return draw.pick(spellings), sentences
