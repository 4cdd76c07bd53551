"""The steps of assignment 4, with their marks."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from mr2text import score
from mr2text.data import Example, group_by_mr, load_split, parse_mr
from mr2text.models import load_domain

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import Hint, call, cut, expect, expect_function, expect_text
from .marking import Step

_DOMAIN = load_domain("e2e")
_MOST_ERRORS, _LEAST_BLEU = 0.02, 0.6
_CLAIMS = {
    "eatType[pub]": "a pub",
    "priceRange[cheap]": "cheap",
    "area[riverside]": "by the river",
    "familyFriendly[no]": "not family friendly",
}


def _mr(draw: Draw, name: str) -> str:
    return ", ".join([f"name[{name}]", *sorted(draw.some(_CLAIMS))])


def _text(draw: Draw, name: str) -> str:
    """It may leave out a slot of its MR, add one, or state one twice."""
    claims = draw.picks(list(_CLAIMS.values()))[:4]
    return " ".join(f"{draw.pick([name, name, 'It'])} is {claim}." for claim in claims)


def _examples(rows: list[tuple[str, str]]) -> list[Example]:
    return [Example(parse_mr(mr), text) for mr, text in rows]


def _learn(answer: Any, rows: list[tuple[str, str]]) -> Any:
    return answer(_DOMAIN, _examples(rows))


@compared("assignment4.learn_order", count=30, run=_learn, form="the MRs and texts {}")
def _learn_order(draw: Draw) -> Arguments:
    return (draw.many(lambda: (_mr(draw, "Fig"), _text(draw, "Fig"))),)


def _plan(answer: Any, counts: dict[str, dict[str, int]], slots: list[str]) -> Any:
    before = repr((counts, slots))
    plan = answer(counts, slots)
    expect(repr((counts, slots)) == before, "it changes an argument.")
    return plan


@compared("assignment4.planned", run=_plan)
def _planned(draw: Draw) -> Arguments:
    slots = draw.some(["name", "food", "area", "near", "eatType"], 2)
    known = [slot for slot in ["<start>", *slots] if draw.chance(0.8)]
    counts = {slot: {each: draw.whole(1, 3) for each in draw.some(slots)} for slot in known}
    return counts, draw.shuffled(slots)[draw.whole(0, 1) :]


def _score(answer: Any, outputs: dict[str, str], rows: list[tuple[str, str]]) -> Any:
    return answer(_DOMAIN, lambda mr: outputs[mr.values("name")[0]], _examples(rows))


@compared(
    "assignment4.evaluate",
    count=12,
    run=_score,
    form="a system that writes {}, by name, and the MRs and references {}",
)
def _evaluate(draw: Draw) -> Arguments:
    mrs = {name: _mr(draw, name) for name in draw.some(["Fig", "Elm", "Umber"])}
    names = draw.shuffled([*mrs, *draw.picks(list(mrs), 0)])
    rows = [(mrs[name], _text(draw, name)) for name in names]
    return {name: _text(draw, name) for name in mrs}, rows


def _texts(build: Any, examples: list[Example]) -> list[str]:
    torch.manual_seed(0)  # so that a network gets the same marks each time
    np.random.seed(0)
    expect_function(build)
    try:
        generate = build(_DOMAIN, examples)
    except Exception as error:
        raise Hint(f"On the training split it raises {error!r}.") from None
    expect(callable(generate), f"It gives {cut(repr(generate))}. Return a function of an MR.")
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
    Step("learn_order", 3, _learn_order),
    Step("planned", 2, _planned),
    Step("evaluate", 2, _evaluate),
    Step("build", 5, _scores_well, patience=10),
    Step("build", 3, _learns, patience=10),
]
