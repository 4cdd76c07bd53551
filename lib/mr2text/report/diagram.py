"""The paper's Figure 3: an encoder-decoder with attention, at one step of a real text."""

import re
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Text

from .figures import COLOURS

# The height of each row of the drawing. Columns are one unit apart.
_TOKENS, _STATES, _SOFTMAX, _WRITTEN = 0.0, 1.0, 2.9, 3.7
_TOKEN_WIDTH = 14  # characters


def draw_encoder_decoder(
    source: Sequence[str], written: Sequence[str], alpha: Sequence[float], axes: Axes
) -> None:
    """The network as it writes the last token of `written`, with attention `alpha` on `source`."""
    t, first = len(written), len(source) + 0.5
    middle = (len(source) - 1) / 2

    def node(x: float, y: float, label: str, colour: str, shape: str = "round") -> Text:
        box = {"boxstyle": f"{shape},pad=0.45", "fc": (COLOURS[colour], 0.25), "ec": "0.3"}
        return axes.text(x, y, label, bbox=box, size=12, ha="center", va="center", parse_math=True)

    def token(x: float, y: float, text: str) -> Text:
        box = {"fc": "white", "ec": "none", "pad": 2}
        wrapped = (
            text if len(text) <= _TOKEN_WIDTH else re.sub(r"(.{5,}?[_=])", r"\1\n", text, count=1)
        )
        return axes.text(x, y, wrapped, bbox=box, size=9, ha="center", va="center")

    def arrow(start: Text, end: Text, **style: Any) -> None:
        ends = {"patchA": start.get_bbox_patch(), "patchB": end.get_bbox_patch()}
        look = {"arrowstyle": "-|>", "color": "0.3", **ends, **style}
        axes.annotate("", end.get_position(), start.get_position(), arrowprops=look)

    context = node(middle, _SOFTMAX, f"$q_{{{t}}}$", "highlight", "circle")
    encoder = [node(i, _STATES, f"$h_{{{i + 1}}}$", "ours") for i in range(len(source))]
    for i, (state, item, weight) in enumerate(zip(encoder, source, alpha, strict=True)):
        arrow(token(i, _TOKENS, item), state)
        arrow(state, context, color=COLOURS["highlight"], lw=0.5 + 5 * weight)
        label = rf"$\alpha_{{{t},{i + 1}}}$" + f"\n{weight:.2f}"
        token(0.68 * i + 0.32 * middle, 1.6, "").set(text=label, parse_math=True, zorder=4)
        if i:
            arrow(encoder[i - 1], state, arrowstyle="<|-|>")

    decoder = [node(first + i, _STATES, f"$s_{{{i + 1}}}$", "lstm1") for i in range(t)]
    for i, (state, before) in enumerate(zip(decoder, ["<s>", *written], strict=False)):
        arrow(token(first + i, _TOKENS, before), state)
        if i:
            arrow(decoder[i - 1], state)
    softmax = node(first + t - 1, _SOFTMAX, "$g$", "others")
    arrow(decoder[-1], softmax)
    arrow(decoder[-1], context, linestyle="--")
    arrow(context, softmax, color=COLOURS["highlight"], lw=2)
    arrow(softmax, token(first + t - 1, _WRITTEN, written[-1]))
    axes.text(middle, -0.6, "encoder: a bidirectional LSTM over the MR", ha="center")
    axes.text(first + (t - 1) / 2, -0.6, "decoder: an LSTM over the text so far", ha="center")
    axes.set(xlim=(-0.6, first + t - 0.4), ylim=(-0.8, _WRITTEN + 0.2))
    axes.set_axis_off()
