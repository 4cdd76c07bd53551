"""A text as terms that can be compared in any spelling: "seven" is 7, and "£89k" is £89,000."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from .grammar import FUNCTION_WORDS
from .negation import is_negator
from .numbers import NUMBER, number_of
from .words import phrase_of

Kind = Literal["number", "name", "word", "plain", "negator", "sign"]

_ENGLISH = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_ENDINGS = _ENGLISH["endings"].split()
GRADES = {grade: words.split() for grade, words in _ENGLISH["grades"].items()}
OPINIONS = frozenset(_ENGLISH["opinions"].split())
_UNMARKED = str.maketrans("øłđı", "oldi")  # Unicode does not take these apart
PERSONAL = {"he", "his", "she", "her"}  # they state a gender
_TERM = re.compile(
    rf"""(?P<number>{NUMBER})
       | (?P<word>(?:[A-Z]\.){{2,}} | ['’]s\b | [£$€¥₹%°]
           | (?:[^\W\d_]++[\u0300-\u036f]*+)++ (?:['’](?:t|re|ve|ll|d|m)\b)? )
       | [^\s_\-‐‑"“”'’*]""",
    re.VERBOSE,
)


_NAME_GOES_ON = re.compile(r" [A-Z][a-z]+ (?:is|was|has|had)\b")  # as in "Erik Berg is"


class Term(NamedTuple):
    start: int
    end: int
    kind: Kind
    keys: frozenset[str]  # two terms are the same if they share one
    word: str = ""  # without case or accents

    @property
    def states(self) -> bool:
        return self.kind in ("number", "name", "word")


def terms_of(text: str) -> list[Term]:
    return list(_terms(text))


def _terms(text: str) -> Iterator[Term]:
    opening = True  # a capital at the start of a sentence shows no name
    for match in _TERM.finditer(text):
        written, (start, end) = match[0], match.span()
        if match["number"]:
            # "One of the", "the first" and "a second" seldom count anything.
            kind: Kind = "plain" if written.lower() == "one" else "number"
            kind = "word" if written.lower() in ("first", "second") else kind
            yield Term(start, end, kind, _number_keys(written), written.lower())
        elif match["word"]:
            yield Term(start, end, *_read(written, opening and not _NAME_GOES_ON.match(text, end)))
        else:
            yield Term(start, end, "sign", frozenset(), written)
        opening = written in ".!?:•" or text[end : end + 1] == "\n"


@lru_cache(maxsize=65536)
def _read(written: str, opening: bool) -> tuple[Kind, frozenset[str], str]:
    word = "".join(phrase_of(written.replace(".", ""))).translate(_UNMARKED)
    keys = _keys(word)
    named = (written[0].isupper() and not opening) or (written.isupper() and len(word) > 1)
    if is_negator(word):
        return "negator", frozenset([word]), word
    if word in FUNCTION_WORDS or word == "'s":
        return "plain", keys if word in PERSONAL else frozenset([word]), word
    named |= (
        written.isalpha()
        and not (written.islower() or written[0].isupper())
        and not written.isascii()
    )  # another script
    if (named and word not in ("i'm", "i'd", "i've")) or written in "£$€¥₹":
        return "name", keys, word
    return "plain" if _is_plain(word) else "word", keys, word


def _number_keys(written: str) -> frozenset[str]:
    """More digits than a float has are compared as they are written."""
    return frozenset(
        [
            written
            if len(written) > 20 or (written.isdigit() and len(written) > 15)
            else f"{number_of(written).value:.15g}"
        ]
    )


def abbreviates(short: str, word: str, loosely: bool = False) -> bool:
    """ "Temp" is short for "temperature", and "amt" for "amount"; loosely, "ID" for "Idaho"."""
    if len(short) < 2 or len(word) < len(short) + 2 or not short.isalpha():
        return False
    if len(short) > 2 and word.startswith(short):
        return len(short) > 3 or not _is_plain(word)
    letters = iter(word[1:])
    skeleton = loosely or not re.search("[aeiou]", short[1:])
    return skeleton and short[0] == word[0] and all(letter in letters for letter in short[1:])


def _stems(word: str) -> set[str]:
    """The word without each ending that it could have."""
    cut = {word.removesuffix(ending) for ending in _ENDINGS}
    if re.search(r"(.)\1(ing|ed|er)s?$", word):
        cut |= {stem[:-1] for stem in cut - {word} if stem[-2:-1] == stem[-1:]}  # "starring"
    return {word, *(stem for stem in cut if len(stem) > 3), *_inflected_from(word)}


def _inflected_from(word: str) -> set[str]:
    found = re.fullmatch(r"(.{3,}?)(s|es|ed|ing|ly)", word) or re.fullmatch("(us)(ed|ing)", word)
    if not found:
        return {word}
    stem = found[1]
    return {word, stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)}


_PLAIN = frozenset(_ENGLISH["plain"].split())
_ALIKE = [set(line.split()) for line in _ENGLISH["alike"].splitlines()]


def _is_plain(word: str) -> bool:
    return not _PLAIN.isdisjoint(_inflected_from(word))


def _keys(word: str) -> frozenset[str]:
    forms = _inflected_from(word)
    groups = (f"group {n}" for n, group in enumerate(_ALIKE) if not forms.isdisjoint(group))
    return frozenset([*_stems(word), *groups])
