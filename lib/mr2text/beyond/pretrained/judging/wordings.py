"""The examples' own phrases for the values that they do not copy: "toxic to pets", "full sun"."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from mr2text.beyond.checking.comparison import Comparison
from mr2text.beyond.checking.facts import Fact
from mr2text.english.grammar import FUNCTION_WORDS
from mr2text.english.sentences import JOINERS
from mr2text.english.terms import abbreviates

from .copies import copied_places, parts_of

_LONGEST = 4  # words
_DENIED = "not "  # before a phrase that is under a negation
_CHANCE = 0.05

Phrases = Mapping[str, Sequence[str]]  # by `key_of`


class Row(NamedTuple):
    """An example, as far as one slot goes."""

    found: Comparison
    keys: set[str]  # of the slot's values in it
    unsaid: set[str]  # those of them for which no words are known yet
    named: set[int]  # the places of the slot's own name
    cued: set[int]  # and of the words that are known to state its values


def key_of(fact: Fact, part: str) -> str:
    """`slot=value`, for one item of a list, and for a yes or a no however it is spelt."""
    polar = {True: "yes", False: "no", None: fact.value}[fact.polarity()]
    return f"{fact.slot.name}={part if parts_of(fact) else polar}"


def learnt(rows: Sequence[Row]) -> dict[str, list[str]]:
    """The phrase that explains most rows of one value and is in no others, and so on."""
    phrases: dict[str, list[str]] = {}
    while best := max(_candidates(rows, phrases), default=None):
        *_, key, phrase = best
        phrases.setdefault(key, []).append(phrase)
        for row in (row for row in rows if phrase in _phrases_in(row.found)):
            row.unsaid.discard(key)
    return phrases


def matches(found: Comparison, phrases: Phrases, cued: set[int]) -> list[tuple[str, range]]:
    """Each with its key. "Shade" is none inside a longer phrase, or beside the cue "partial"."""
    own = _phrases_in(found) if phrases else {}
    every = [(key, at) for key in phrases for each in phrases[key] for at in own.get(each, ())]
    return [(key, at) for key, at in every if not _is_part(at, every, cued)]


def _is_part(at: range, others: Sequence[tuple[str, range]], cued: set[int]) -> bool:
    beside = at.start - 1 in cued or at.stop in cued
    return beside or any(set(at) < set(other) for _, other in others)


def _candidates(rows: Sequence[Row], phrases: Phrases) -> Iterator[tuple[int, bool, int, str, str]]:
    """Each is led by its merits. One row is proof only of a phrase that has the slot's name."""
    hits, anchored = Counter[tuple[str, str]](), set[tuple[str, str]]()
    for row in (row for row in rows if row.unsaid):
        for phrase, places in _phrases_in(row.found).items():
            hits.update((key, phrase) for key in row.unsaid)
            named = any(row.named.intersection(at) for at in places)
            anchored |= {(key, phrase) for key in row.unsaid if named or _spells(key, phrase)}
    held = [matches(row.found, phrases, row.cued) for row in rows] if hits else []
    for (key, phrase), count in hits.items():
        sure = (key, phrase) in anchored
        if not sure and count < 2:
            continue
        having = [n for n, row in enumerate(rows) if phrase in _phrases_in(row.found)]
        right = sum(key in rows[n].keys for n in having)
        share = sum(key in row.keys for row in rows) / len(rows)
        wrong = (
            not _is_part(at, held[n], rows[n].cued)
            for n in having
            if key not in rows[n].keys
            for at in _phrases_in(rows[n].found)[phrase]
        )
        if (sure or (2 * count >= right and share**right < _CHANCE)) and not any(wrong):
            yield count, sure, phrase.count(" ") * (-1 if sure else 1), key, phrase


def _spells(key: str, phrase: str) -> bool:
    """Whether the phrase is the code in full, or the slot's name as one word."""
    name, _, code = key.lower().rpartition("=")
    words = phrase.removeprefix(_DENIED).split()
    if code in ("yes", "no"):
        return words == ["".join(filter(str.isalpha, name))]
    short = len(words) == 1 and code.isalpha() and words[0].startswith(code) and len(code) > 1
    initials = len(words) > 1 and "".join(word[0] for word in words) == code
    return short or initials or (len(words) == 1 and abbreviates(code, words[0]))


@lru_cache(maxsize=1024)
def _phrases_in(found: Comparison) -> dict[str, list[range]]:
    """No phrase crosses a copy, a sign or an "and", or has a small word at either end."""
    phrases: dict[str, list[range]] = {}
    words, copied = found.words, copied_places(found)
    for start in (place for place, word in enumerate(words) if word not in FUNCTION_WORDS):
        for last in range(start, min(start + _LONGEST, len(words))):
            kind = found.terms[last].kind
            if last in copied or kind in ("sign", "negator") or words[last] in JOINERS:
                break
            if words[last] not in FUNCTION_WORDS:
                denied = _DENIED * (found.negator(start, last) is not None)
                phrase = denied + " ".join(words[start : last + 1])
                phrases.setdefault(phrase, []).append(range(start, last + 1))
    return phrases
