"""A text with marked spans as HTML, for notebooks."""

from collections.abc import Iterable
from html import escape

# Pale tints of the Okabe-Ito palette. Each span is labelled too, so colour is never the only cue.
_TINTS = ("#bfe0f5", "#f7dfa6", "#b3e2d3", "#f0d0e2", "#faf6b8", "#f5c9a8", "#c4d3ea", "#dddddd")


def marked_html(
    above: str, text: str, marks: Iterable[tuple[int, int, str, int]], below: str
) -> str:
    """Each mark is a start, an end, a label and the number of its tint."""
    parts, position = [], 0
    for start, end, label, number in marks:
        tint = _TINTS[number % len(_TINTS)]
        parts += [
            as_html(text[position:start]),
            f'<mark style="background:{tint};color:#000;padding:2px;border-radius:3px">',
            f"{as_html(text[max(position, start) : end])} <sub>{as_html(label)}</sub></mark>",
        ]
        position = end
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="line-height:2">'
        f"<code>{as_html(above)}</code><br>{''.join(parts)}{as_html(text[position:])}<br>"
        f"<small><b>{as_html(below)}</b></small></div>"
    )


def as_html(text: str) -> str:
    """Text that stays text: no tags, and no pair of dollars for MathJax to find."""
    return escape(text).replace("$", "<span>$</span>")
