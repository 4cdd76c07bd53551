"""The steps of assignment 4, with their marks."""

import re
from dataclasses import replace
from typing import Any

from mr2text import score
from mr2text.data import Example, group_by_mr, load_split, parse_mr
from mr2text.models import load_domain

from .expecting import call, expect, expect_call, expect_text, expect_value

_DOMAIN = load_domain("e2e")
_MOST_ERRORS, _LEAST_BLEU = 0.02, 0.6


def _learn_order(answer: Any) -> None:
    mr = parse_mr("name[Fig], eatType[pub], priceRange[cheap]")
    texts = ["Fig is a cheap pub.", "Fig is cheap. Fig is a pub.", "A pub is Fig."]
    counts = call(answer, _DOMAIN, [Example(mr, text) for text in texts])
    wanted = {
        "<start>": {"name": 2, "eatType": 1},
        "name": {"priceRange": 2},
        "priceRange": {"eatType": 2},
        "eatType": {"name": 1},
    }
    hint = "Follow the texts, not the MR, and count only a slot's first mention."
    expect_value(counts, wanted, f"For {texts} it gives {counts}. {hint}")


def _planned(answer: Any) -> None:
    counts = {"<start>": {"name": 9, "food": 1}, "name": {"area": 3, "near": 9, "food": 1}}
    slots = ["food", "area", "name"]
    hint = "Take the commonest follower of the last slot, among those that remain."
    expect_call(answer, (counts, slots), ["name", "area", "food"], hint)
    expect(slots == ["food", "area", "name"], "It has changed the list that it was given.")
    expect_call(answer, ({}, ["b", "c", "a"]), ["b", "c", "a"], "With no counts, keep the order.")


def _evaluate(answer: Any) -> None:
    def generate(mr: Any) -> str:
        return f"{mr.values('name')[0]} is a place that is in the city centre."

    examples = load_split("sample", "dev")
    texts = [generate(item.mr) for item in group_by_mr(examples)]
    scores = score("sample", texts, split="dev", domain="e2e", meteor=False).to_json()
    wanted = {name: scores[name] for name in ("bleu", "slot_error_rate")}
    given = call(answer, _DOMAIN, generate, examples)
    hint = (
        "Write one text for each MR, and score it against all that MR's references. Use fractions."
    )
    expect_value(given, wanted, f"It gives {given}. {hint}")


def _texts(build: Any, examples: list[Example]) -> list[str]:
    generate = call(build, _DOMAIN, examples)
    mrs = (item.mr for item in group_by_mr(load_split("sample", "test")))
    return [expect_text(call(generate, mr)) for mr in mrs]


def _scores_well(answer: Any) -> None:
    texts = _texts(answer, load_split("sample", "train"))
    scores = score("sample", texts, domain="e2e", meteor=False).to_json()
    errors, bleu = scores["slot_error_rate"], scores["bleu"]
    expect(errors <= _MOST_ERRORS, f"Its slot error rate is {errors:.1%}. Read its texts on dev.")
    expect(bleu >= _LEAST_BLEU, f"Its BLEU is {bleu:.3f}. Compare its texts with dev's references.")


def _learns(answer: Any) -> None:
    examples = load_split("sample", "train")
    reworded = [replace(each, text=re.sub(r"\bis\b", "remains", each.text)) for each in examples]
    words = " ".join(_texts(answer, reworded)).split()
    learnt = "remains" in words and "is" not in words
    expect(learnt, 'Trained on texts that have "remains" for "is", it should write "remains".')


STEPS = [
    ("learn_order", 3, _learn_order),
    ("planned", 2, _planned),
    ("evaluate", 2, _evaluate),
    ("build", 5, _scores_well),
    ("build", 3, _learns),
]
