"""The checks for notebook 3."""

from typing import Any

from mr2text.models import load_domain
from mr2text.slug2slug.delex.placeholders import placeholder

from .expecting import expect_call, expect_value


def exercise_1(answer: Any) -> None:
    food = load_domain("e2e").slots["food"]
    wanted = {
        v for v in ("European", "Irish", "Swiss", "8-course") if "_vow_" in placeholder(food, v)
    }
    expect_value(
        answer, wanted, 'Say each aloud after "a" or "an". The sound decides, not the letter.'
    )


def exercise_2(answer: Any) -> None:
    expect_call(
        answer,
        ({"name": "Fig"}, "Fig is a pub."),
        "slot_name is a pub.",
        "Write slot_ and the slot's name.",
    )
    inside = {"food": "Thai", "name": "Thai Tide"}, "Thai Tide is Thai."
    expect_call(answer, inside, "slot_name is slot_food.", "Which value should go first?")
    inside = {"name": "Noodle", "food": "Noodle soup"}, "Noodle has Noodle soup."
    expect_call(
        answer, inside, "slot_name has slot_food.", "It is not always the name that is longer."
    )


def exercise_3(answer: Any) -> None:
    expect_call(
        answer,
        ("thai", [["a", "Thai", "pub"], ["try", "Thai"], ["no", "thai"]]),
        "Thai",
        "Count each spelling.",
    )
    expect_call(
        answer,
        ("The", [["The", "pub"], ["The", "inn", "by", "the", "river"]]),
        "the",
        "A sentence's first word has a capital whatever it is.",
    )
