"""Whether a value is in a text, in two degrees of strictness. `terms` has the third and loosest.

`copies_of` wants it letter for letter. `places_of` and `holds` want its words, in any case.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from .numbers import spelt_out
from .units import unit_at
from .words import Phrase, Span


def copies_of(value: str, text: str) -> list[Span]:
    """Where the value stands whole. It may open a sentence with a capital, and "two" is a 2."""
    if not any(form[1:] in text for form in (value, spelt_out(value))):
        return []
    return [each.span() for each in _pattern(value).finditer(text) if _ends(each)]


def _ends(copy: re.Match[str]) -> bool:
    """Only a unit may be joined to a figure: "120cm" has a 120, and "1990s" no 1990."""
    if not re.match(r"\w", after := copy.string[copy.end() : copy.end() + 12]):
        return True
    return copy[0][-1].isdigit() and not re.match(r"s\b", after) and bool(unit_at(after, 0))


def places_of(phrase: Phrase, words: Sequence[str]) -> Iterator[range]:
    if phrase and phrase[0] in words:
        for start, word in enumerate(words):
            if word == phrase[0] and tuple(words[start : start + len(phrase)]) == phrase:
                yield range(start, start + len(phrase))


def occurring(phrases: Iterable[Phrase], words: Sequence[str]) -> Iterator[Phrase]:
    possible = filter(set(words).issuperset, phrases)
    return (phrase for phrase in possible if any(places_of(phrase, words)))


def holds(words: Sequence[str], phrases: Iterable[Phrase]) -> bool:
    """Whether any of the phrases occurs in the words."""
    return any(occurring(phrases, words))


def masked(text: str, spans: Iterable[Span]) -> str:
    """The text with these spans blanked, so that no word serves twice."""
    for start, end in spans:
        text = text[:start] + "\0" * (end - start) + text[end:]
    return text


@lru_cache(maxsize=4096)
def _pattern(value: str) -> re.Pattern[str]:
    forms = {value, spelt_out(value)}
    forms |= {form[0].upper() + form[1:] for form in forms}
    either = "|".join(map(re.escape, sorted(forms)))
    article = r"(?<!^)(?<![.!?] )" * (value == "A")
    return re.compile(rf"{article}(?<!\w)(?<!\d[.,:])(?:{either})(?![\d_]|[.,:]\d)")
