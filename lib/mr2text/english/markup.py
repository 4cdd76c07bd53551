"""Markdown and list markers, which claim nothing."""

import re

_MARKS = re.compile(
    r"\*{1,3}|`+|(?<!\w)__?|__?(?!\w)|^ *(?:#{1,6}|[-+•>]) |(?<=\])\([^()\s]+\)", re.MULTILINE
)
_NUMBERED = re.compile(r"(?:^ *|(?<=[.!?:;] ))(\d\d?)[.)](?= +\D)", re.MULTILINE)


def without_markup(text: str) -> str:
    """With spaces in the marks' places, so that every word keeps its offset."""
    text, expected = _MARKS.sub(lambda mark: " " * len(mark[0]), text), 1
    for marker in _NUMBERED.finditer(text):
        if int(marker[1]) in (expected, 1) and (int(marker[1]) > 1 or "2" in text[marker.end() :]):
            text = f"{text[: marker.start()]}{' ' * len(marker[0])}{text[marker.end() :]}"
            expected = int(marker[1]) + 1
    return text
