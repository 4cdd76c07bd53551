"""Words as the aligner compares them: without case, accents or hyphens, and with their places."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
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
_ABBREVIATIONS = {"st", "mr", "mrs", "dr", "approx", "vs"}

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


def holds(words: Sequence[str], phrases: Iterable[Phrase]) -> bool:
    """Whether any of the phrases occurs in the words."""
    return any(occurring(phrases, words))


def occurring(phrases: Iterable[Phrase], words: Sequence[str]) -> Iterator[Phrase]:
    text, present = f" {' '.join(words)} ", set(words)
    return (
        phrase for phrase in filter(present.issuperset, phrases) if f" {' '.join(phrase)} " in text
    )


def ends_sentence(keys: list[str], index: int) -> bool:
    """Whether the word at `index` is the last stop, question mark or exclamation mark of a run."""
    if keys[index] not in STOPS or (index and keys[index - 1] in _ABBREVIATIONS):
        return False
    return index + 1 == len(keys) or keys[index + 1] not in (*STOPS, ",")


@lru_cache(maxsize=65536)
def _key(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold().replace("’", "'"))
    return re.sub(rf"[{_ACCENTS}]|(?<=\d)\.00$", "", letters) or word


Span = tuple[int, int]
