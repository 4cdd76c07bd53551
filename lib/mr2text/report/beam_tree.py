"""Beam search as a tree."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from .figures import COLOURS

Tokens = tuple[str, ...]


def draw_beam_tree(steps: Sequence[Mapping[Tokens, float]], width: int) -> Figure:
    """A column for each step's best beginnings and their probabilities. `width` of them go on."""
    rows = max(map(len, steps))
    figure, axes = plt.subplots(figsize=(1.45 * len(steps), 0.55 * rows + 0.6))
    places: dict[Tokens, tuple[int, int]] = {}
    for step, beginnings in enumerate(steps, 1):
        for rank, tokens in enumerate(sorted(beginnings, key=lambda t: -beginnings[t]), 1):
            places[tokens] = step, rank
            colour = COLOURS["ours" if rank <= width else "others"]
            box = {"boxstyle": "round,pad=0.25", "fc": "white", "ec": colour}
            label = f"{tokens[-1]}\n{beginnings[tokens]:.3f}"
            axes.text(step, rank, label, ha="center", va="center", size=7, bbox=box)
            if parent := places.get(tokens[:-1]):
                axes.plot([parent[0], step], [parent[1], rank], color=colour, zorder=0)
    axes.axhline(width + 0.5, color=COLOURS["highlight"], linestyle=":")
    axes.set(xlim=(0.5, len(steps) + 0.6), ylim=(rows + 0.5, 0.5), xlabel="step", ylabel="rank")
    axes.set(xticks=range(1, len(steps) + 1), yticks=range(1, rows + 1))
    return figure
