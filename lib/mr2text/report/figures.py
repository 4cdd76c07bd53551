"""One look for all figures, and the pictures that several notebooks draw."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

# Okabe and Ito's colour-blind-safe palette. A system keeps its colour in every figure.
COLOURS = {
    "ours": "#0072B2",
    "published": "#E69F00",
    "others": "#999999",
    "lstm1": "#009E73",
    "lstm2": "#56B4E9",
    "cnn": "#CC79A7",
    "highlight": "#D55E00",
}


def use_house_style() -> None:
    """Set up matplotlib and pandas for a notebook."""
    sns.set_theme(style="ticks", palette=list(COLOURS.values()), font_scale=0.9)
    plt.rcParams |= {
        "figure.figsize": (6.4, 3.4),
        "figure.constrained_layout.use": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "text.parse_math": False,  # a name with dollars in it is not a formula
    }
    pd.set_option("display.max_colwidth", None, "display.html.use_mathjax", False)
    pd.set_option("display.width", 200, "display.max_columns", None)


def save_figure(figure: Figure, folder: str | Path, name: str) -> None:
    """Write `folder/figures/name` as PNG and PDF."""
    target = Path(folder) / "figures"
    target.mkdir(parents=True, exist_ok=True)
    figure.savefig(target / f"{name}.png", dpi=150)
    figure.savefig(target / f"{name}.pdf", metadata={"CreationDate": None})


def plot_attention(
    weights: ArrayLike, source: Sequence[str], target: Sequence[str], axes: Axes | None = None
) -> Axes:
    """A map of α, given as (target token, source token). Each column sums to one."""
    if axes is None:
        _, axes = plt.subplots(figsize=(3 + 0.24 * len(target), 1.9 + 0.26 * len(source)))
    sns.heatmap(
        np.asarray(weights).T,
        xticklabels=list(target),
        yticklabels=list(source),
        vmin=0,
        vmax=1,
        cmap="Blues",
        cbar_kws={"label": "attention α"},
        ax=axes,
    )
    axes.tick_params(axis="y", rotation=0)
    axes.set(xlabel="token written", ylabel="item of the MR")
    return axes
