"""The two figures of the planner and realiser, drawn from a live run."""

from collections.abc import Sequence
from itertools import pairwise

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mr2text.planner.chain import Step
from mr2text.planner.script import Sentence

from .figures import COLOURS

_CHARACTER = 0.068  # inches, in the monospaced font below
_LINE = 0.36


def draw_planning(steps: Sequence[Step]) -> Figure:
    """A line for each step: the plan so far, with its newest slot marked, and what remains."""
    taken = [step.slot for step in steps]
    left, right = _width(taken) + 0.2, _width(steps[0].remaining)
    figure, axes = _canvas(left + right, len(steps) + 1)
    axes.text(0, 0, "plan", weight="bold", va="center")
    axes.text(left, 0, "remaining", weight="bold", va="center")
    for number, step in enumerate(steps, 1):
        _boxes(axes, 0, number, taken[:number], ["ours"] * (number - 1) + ["highlight"])
        _boxes(axes, left, number, step.remaining, ["others"] * len(step.remaining))
    return figure


def draw_realising(sentence: Sentence) -> Figure:
    """A sentence's plan, the template that the realiser makes of it, and the finished text."""
    stages = {"plan": sentence.plan, "template": sentence.template, "text": [sentence.text]}
    figure, axes = _canvas(1 + max(map(_width, stages.values())), 5)
    for line, (stage, tokens) in zip((0, 2, 4), stages.items(), strict=True):
        axes.text(0, line, stage, weight="bold", va="center")
        colours = ["ours" if stage == "plan" or each[0] == "[" else "others" for each in tokens]
        _boxes(axes, 1, line, tokens, colours)
    for (top, bottom), step in zip(pairwise((0, 2, 4)), ("realise", "relexicalise"), strict=True):
        arrow = {"arrowstyle": "->", "color": "black"}
        axes.annotate("", (1.3, bottom - 0.45), (1.3, top + 0.45), arrowprops=arrow)
        axes.text(1.45, top + 1, step, style="italic", va="center")
    return figure


def _width(tokens: Sequence[str]) -> float:
    return sum((len(token) + 2) * _CHARACTER for token in tokens)


def _canvas(width: float, lines: int) -> tuple[Figure, Axes]:
    """One unit across is an inch, so that boxes can be placed by the length of their text."""
    figure, axes = plt.subplots(figsize=(width + 0.3, lines * _LINE), layout="constrained")
    axes.set(xlim=(-0.1, width + 0.1), ylim=(lines - 0.5, -0.5))
    axes.set_axis_off()
    return figure, axes


def _boxes(axes: Axes, x: float, line: int, tokens: Sequence[str], colours: Sequence[str]) -> None:
    for token, colour in zip(tokens, colours, strict=True):
        box = {"boxstyle": "round,pad=0.3", "fc": (COLOURS[colour], 0.2), "ec": COLOURS[colour]}
        axes.text(x, line, token, family="monospace", size=8, va="center", bbox=box)
        x += _width([token])
