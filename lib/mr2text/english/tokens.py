"""The tokens that a model reads and writes, and the way back to a text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from .words import STOPS

_TOKEN = re.compile(
    r"""(?:[£$€]?\d+(?:[.,/:-][£$€]?\d+)*%?|-(?=[^\W_])|[^\W_])     # £20-25, or a word's start
        (?:[^\W_]|-(?!-)|'(?!s\b)(?=[^\W_]))*                       # family-friendly, isn't
      | 's\b | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_ATTACH_LEFT = {*STOPS, ",", ";", ":", ")", "'s", "%", "/"}
_ATTACH_RIGHT = {"(", "£", "$", "€", "/"}
_QUOTES = {'"', "'"}


def tokenise(text: str) -> list[str]:
    """Split off punctuation and the possessive. Prices and hyphenated words stay whole."""
    return _TOKEN.findall(text.replace("’", "'"))


def detokenise(tokens: Sequence[str], fixed: Iterable[int] = ()) -> str:
    """Join tokens with ordinary spacing. Those at the positions in `fixed` are just words."""
    pieces: list[str] = []
    open_quotes: set[str] = set()
    glued, fixed = True, set(fixed)
    for i, token in enumerate(tokens):
        if i in fixed:
            left = right = False
        elif token == "." and i - 1 in fixed and tokens[i - 1].endswith("."):
            continue  # "Yum Inc." brings its own full stop
        elif token in _QUOTES:
            right = token not in open_quotes and token in tokens[i + 1 :]
            left = not right
            open_quotes = open_quotes | {token} if right else open_quotes - {token}
        else:
            left = token in _ATTACH_LEFT or (token.startswith("-") and token != "-")
            left |= token == "+" and i > 0 and tokens[i - 1][-1].isdigit()  # ages 10+
            right = token in _ATTACH_RIGHT or (token.endswith("-") and token != "-")
        pieces.append(token if glued or left else " " + token)
        glued = right
    return "".join(pieces)


def usual_case(texts: Iterable[Sequence[str]]) -> dict[str, str]:
    """For each lower-cased token, its commonest spelling away from the start of a sentence."""
    spellings = Counter(
        token for tokens in texts for before, token in pairwise(tokens) if before not in STOPS
    )
    return {token.lower(): token for token, _ in reversed(spellings.most_common())}


def in_usual_case(texts: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    case = usual_case(texts)
    spelt = cache(lambda token: case.get(token.lower(), token.lower()))
    return [tuple(map(spelt, tokens)) for tokens in texts]


Tokens = tuple[str, ...]
