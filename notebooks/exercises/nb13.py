"""The checks for notebook 13."""

from typing import Any

from mr2text import align

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect, expect_text, expect_value

_SLOTS = ["born", "job", "team", "died"]


def exercise_1(answer: Any) -> None:
    traps = [("Kai Moor is", "What does a place of death imply?")]
    expect_value(
        answer, "Kai Moor was", "A text starts with the name, and then needs a tense.", traps
    )


@compared("13.2", count=50)
def exercise_2(draw: Draw) -> Arguments:
    slots = draw.some(_SLOTS)
    return ([draw.many(lambda: draw.picks(slots)[:3])[:3] for _ in range(draw.length() // 3 + 1)],)


@compared("13.3", count=200)
def exercise_3(draw: Draw) -> Arguments:
    slots = draw.some(_SLOTS, 2)
    plan = ["<start>", *draw.picks(slots, 0)]
    contexts = [tuple(plan[-2:]), tuple(plan[-1:]), tuple(plan[:2]), (draw.pick(plan),)]
    counts = {
        # The counts differ, so that there is no tie.
        context: dict(zip(draw.some(slots), draw.shuffled(range(1, 10)), strict=False))
        for context in draw.shuffled(contexts)
        if draw.chance(0.7)
    }
    return counts, plan, draw.some(slots)


def _planned(answer: Any, liking: list[str], slots: list[str]) -> Any:
    row, given = ["<start>"], list(slots)

    def choose(plan: list[str], allowed: list[str]) -> str:
        expect(len(row) < 4 * len(slots) + 9, f"it never ends: {' '.join(row[:7])} …")
        expect(list(plan) == row, f"`choose` was given {plan}, when the row so far was {row}.")
        spare = [slot for slot in allowed if slot not in liking]
        expect(not spare, f"after {row} it allows {spare}.")
        expect(allowed, f"after {row} it allows nothing.")
        row.append(next(slot for slot in liking if slot in allowed))
        return row[-1]

    found = answer(choose, given)
    expect(given == slots, "it changes the caller's list. Strike slots out of a copy.")
    return found


@compared(
    "13.4",
    run=_planned,
    form="sentence_plans(choose, {1}), where `choose` takes the first allowed of {0}",
)
def exercise_4(draw: Draw) -> Arguments:
    slots = draw.picks(_SLOTS)
    return draw.shuffled([*dict.fromkeys(slots), "Name_ID", "<end>"]), slots


def exercise_5(answer: Any) -> None:
    record = {"name": "Ada Quill", "place of birth": "Lune", "place of death": "Arden"}
    found = align("wikiperson", record, expect_text(answer))
    expect(
        not found.missing and not found.added,
        f"Use the three values and no others ({found.verdict}).",
    )
    expect(found.wrong, "Each value stands in its own relation. Put one in another's.")
