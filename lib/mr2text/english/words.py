"""Words as the aligner compares them: without case, accents or hyphens, and with their places."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_ACCENTS = "\u0300-\u036f"
_WORD = re.compile(
    rf"""\d+(?:[.,]\d+)*                      # 20, 3.5
       | ['’](?<=\w.)s\b                      # the possessive
       | (?:[^\W\d_]+[{_ACCENTS}]*)++(?:['’](?!s\b)[^\W\d_]+)?   # café, isn't
       | [^\s\-‐‑–—]                          # any other sign but a hyphen""",
    re.VERBOSE | re.IGNORECASE,
)
STOPS = (".", "!", "?")

Phrase = tuple[str, ...]


class Words(NamedTuple):
    keys: list[str]
    spans: list[tuple[int, int]]


@lru_cache(maxsize=16)  # the aligner and then the guard read the same text
def split_words(text: str) -> Words:
    matches = list(_WORD.finditer(text))
    return Words([_key(match[0]) for match in matches], [match.span() for match in matches])


@lru_cache(maxsize=65536)
def phrase_of(text: str) -> Phrase:
    return tuple(split_words(text).keys)


def spaced(name: str) -> str:
    """A slot's name as words: `priceRange` and `price_range` are "price range"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_?]", " ", name).lower().strip() or name


@lru_cache(maxsize=65536)
def _key(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold().replace("’", "'"))
    return re.sub(rf"[{_ACCENTS}]|(?<=\d)\.00$", "", letters) or word


Span = tuple[int, int]
