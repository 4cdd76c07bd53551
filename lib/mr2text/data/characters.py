"""Characters that cannot be stored, or that a terminal would obey."""

import re

_HALF = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def half_in(text: str) -> str:
    """The first lone surrogate, such as a text has that was cut inside an emoji."""
    return "".join(_HALF.findall(text)[:1])


def mended(text: str) -> str:
    """With the replacement character for each half of a character."""
    return _HALF.sub("\ufffd", text)


def printable(text: str, keep: str = "\n\t") -> str:
    """With each control character but those in `keep` spelt out, as JSON would: `\\u001b`."""
    return _CONTROL.sub(lambda c: c[0] if c[0] in keep else f"\\u{ord(c[0]):04x}", text)
