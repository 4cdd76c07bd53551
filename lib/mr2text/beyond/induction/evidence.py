"""Which rows hold which words and which values. A set of rows is the bits of one integer."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from mr2text.data import Example, Slot
from mr2text.english.finding import places_of
from mr2text.english.grammar import FUNCTION_WORDS
from mr2text.english.words import Phrase, split_words
from mr2text.slug2slug.aligner.copies import claim_copies
from mr2text.slug2slug.aligner.gazetteer import CLAIMED
from mr2text.slug2slug.domain.schema import Domain

Rows = int
Feature = TypeVar("Feature", bound=Hashable)

MIN_SUPPORT = 3  # rows; what is rarer may be chance
_LONGEST = 4
_NOT_IN_A_PHRASE = {CLAIMED, "and", "but", *'.,!?;:()|"'}


class Evidence:
    def __init__(self, domain: Domain, examples: Sequence[Example]) -> None:
        self.examples = examples
        # A name's words say nothing about any other slot.
        self.words = [
            claim_copies(domain, each.mr, each.text, split_words(each.text))[1] for each in examples
        ]
        self.everything: Rows = (1 << len(examples)) - 1
        mrs = [example.mr for example in examples]
        parts = (
            (
                Slot(name, part)
                for name, value in mr.slots
                for part in domain.slots[name].parts(value)
            )
            for mr in mrs
        )
        self.values = defaultdict(int, rows_by_feature(parts, 1))
        self.slots = defaultdict(int, rows_by_feature(((n for n, _ in mr.slots) for mr in mrs), 1))
        self.acts = rows_by_feature(([mr.act] for mr in mrs), 1)

    def rows_with(self, phrase: Phrase) -> Rows:
        found = ([True] * any(places_of(phrase, words)) for words in self.words)
        return rows_by_feature(found, 1).get(True, 0)

    def blank_out(self, phrase: Phrase) -> None:
        """Words that are accounted for are evidence for nothing else."""
        for words in self.words:
            for place in list(places_of(phrase, words)):
                words[place.start : place.stop] = [CLAIMED] * len(phrase)

    def phrases(self) -> dict[Phrase, Rows]:
        return rows_by_feature((phrase for _, phrase in phrases_in(w)) for w in self.words)


def phrases_in(words: list[str], any_edges: bool = False) -> Iterator[tuple[int, Phrase]]:
    """Each run of up to four words, with its place. Its first and last words have content."""
    for start, first in enumerate(words):
        if first in FUNCTION_WORDS and not any_edges:
            continue
        for end in range(start, min(len(words), start + _LONGEST)):
            if words[end] in _NOT_IN_A_PHRASE:
                break
            if any_edges or words[end] not in FUNCTION_WORDS:
                phrase = tuple(words[start : end + 1])
                if len(phrase) > 1 or first.isalnum() or "'" in first[1:]:
                    yield start, phrase


def rows_by_feature(
    rows: Iterable[Iterable[Feature]], at_least: int = MIN_SUPPORT
) -> dict[Feature, Rows]:
    numbers: dict[Feature, list[int]] = defaultdict(list)
    for number, features in enumerate(rows):
        for feature in dict.fromkeys(features):
            numbers[feature].append(number)
    return {feature: _bits(found) for feature, found in numbers.items() if len(found) >= at_least}


def numbers_in(rows: Rows) -> list[int]:
    return [number for number, bit in enumerate(reversed(f"{rows:b}")) if bit == "1"]


def share(part: Rows, whole: Rows) -> float:
    return (part & whole).bit_count() / max(1, whole.bit_count())


def _bits(numbers: list[int]) -> Rows:
    flags = np.zeros(numbers[-1] + 1, dtype=bool)
    flags[numbers] = True
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
