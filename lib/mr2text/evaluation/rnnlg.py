"""BLEU and ERR as the RNNLG toolkit computes them (§5.3), under two protocols."""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mr2text.data import parse_mr
from mr2text.data.corpus import split_path
from mr2text.data.errors import InputError, located
from mr2text.data.files import read_text
from mr2text.data.readers.rnnlg import is_rnnlg, parse_entries

from .metrics import bleu_statistics
from .rnnlg_text import (
    Act,
    delexicalise,
    from_ordinary_english,
    normalise,
    relexicalise,
    slot_errors,
)
from .settings import Scored, signature
from .significance import Gain, paired_bootstrap

RNNLG_SETTINGS = (
    "the RNNLG toolkit's BLEU and ERR, after detaching each output's final stop "
    "and writing 'watts' as 'watt -s'"
)


class Tally(NamedTuple):
    """The scores under one protocol."""

    bleu: float
    errors: int
    slots: int

    @property
    def slot_error_rate(self) -> float:
        return self.errors / max(1, self.slots)

    def to_json(self) -> dict[str, float]:
        return {"bleu": self.bleu, "slot_error_rate": self.slot_error_rate}


@dataclass(frozen=True)
class RnnlgScores(Scored):
    """`table8` is the protocol behind the paper's Table 8; `per_item` scores each output once."""

    table8: Tally
    per_item: Tally

    @property
    def bleu(self) -> float:
        return self.table8.bleu

    @property
    def slot_error_rate(self) -> float:
        return self.table8.slot_error_rate

    def to_json(self) -> dict[str, Any]:
        return {**self.table8.to_json(), "per_item": self.per_item.to_json()}


class RnnlgScorer:
    """Scores outputs, one for each entry, on one split of a corpus in RNNLG's JSON.

    Entries that differ only in their ordinary values form a group, and lend each other their texts.
    """

    def __init__(
        self, corpus: str | Path, split: str = "test", encoding: str | None = None
    ) -> None:
        path = split_path(corpus, split)
        with located(str(path)):
            if not is_rnnlg(content := read_text(path, encoding)):
                raise InputError("it is not in the JSON of the RNNLG toolkit")
            entries = parse_entries(content)
        self._acts = [Act.of(parse_mr(entry.act)) for entry in entries]
        self._groups = _groups(self._acts)
        lent = self._lent([normalise(entry.sentence) for entry in entries])
        self._references = [[text.split() for text in texts] for texts in lent]

    def only(self, places: Sequence[int]) -> "RnnlgScorer":
        """A scorer of these entries' outputs. Each keeps the references of its whole group."""
        part = copy(self)
        part._acts = [self._acts[place] for place in places]
        part._references = [self._references[place] for place in places]
        part._groups = _groups(part._acts)
        return part

    def score(self, outputs: Sequence[str]) -> RnnlgScores:
        """Score texts in ordinary English."""
        return self._scores(list(map(from_ordinary_english, outputs)), "detached")

    def score_as_given(self, outputs: Sequence[str]) -> RnnlgScores:
        """The toolkit proper, to which a final stop without a space before it is a word."""
        return self._scores(outputs, "as_given")

    def bleu_gain(self, outputs: Sequence[str], baseline: Sequence[str]) -> Gain:
        """The gain in `table8` BLEU. Whole groups are redrawn, since a group has one output."""

        def by_group(texts: Sequence[str]) -> list[list[int]]:
            rows = self._statistics(
                self._lent([normalise(from_ordinary_english(t)) for t in texts])
            )
            groups = (group for i, group in enumerate(self._groups) if i == group[0])
            return [_sums([rows[i] for i in group]) for group in groups]

        return paired_bootstrap(by_group(outputs), by_group(baseline), _bleu)

    def _scores(self, outputs: Sequence[str], stop: str) -> RnnlgScores:
        own = [normalise(text) for text in outputs]
        references = [list(map(" ".join, texts)) for texts in self._references]
        return RnnlgScores(
            self._tally(self._lent(own)),
            self._tally([[text] for text in own]),
            settings=signature(references, case="lc", tok="rnnlg", stop=stop, protocol="table8"),
        )

    def _lent(self, texts: Sequence[str]) -> list[list[str]]:
        """For each entry, the texts of its whole group, with its own values put in."""
        if len(texts) != len(self._acts):
            raise InputError(f"{len(texts)} texts for {len(self._acts)} entries; give one for each")
        forms = list(map(delexicalise, texts, self._acts))
        return [
            [relexicalise(forms[i], act) for i in group]
            for act, group in zip(self._acts, self._groups, strict=True)
        ]

    def _statistics(self, texts: list[list[str]]) -> list[list[int]]:
        rows = []
        for (first, *_), references in zip(texts, self._references, strict=True):
            tokens = first.split()
            # On a tie the toolkit takes the first reference's length, not the shorter.
            closest = min(map(len, references), key=lambda length: abs(length - len(tokens)))
            rows.append([*bleu_statistics(tokens, references)[:-1], closest])
        return rows

    def _tally(self, texts: list[list[str]]) -> Tally:
        errors_in = cache(slot_errors)
        counts = [
            errors_in(text, act) for act, own in zip(self._acts, texts, strict=True) for text in own
        ]
        return Tally(_bleu(_sums(self._statistics(texts))), *_sums(counts))


def _groups(acts: Sequence[Act]) -> list[list[int]]:
    groups: dict[tuple[object, ...], list[int]] = {}
    for i, act in enumerate(acts):
        groups.setdefault(act.group(), []).append(i)
    return [groups[act.group()] for act in acts]


def _sums(rows: Sequence[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def _bleu(sums: Sequence[int]) -> float:
    precisions = [sums[n] / (sums[4 + n] + 1e-7) + 1e-7 for n in range(4)]
    brevity = min(0, 1 - sums[9] / max(1, sums[8]))
    return math.exp(sum(map(math.log, precisions)) / 4 + brevity)
