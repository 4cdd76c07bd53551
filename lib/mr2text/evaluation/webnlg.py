"""The scores of the WebNLG 2020 challenge: its BLEU, and chrF++."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sacrebleu.metrics.chrf import CHRF

from mr2text.data import Item, data_file
from mr2text.data.corpus import split_name
from mr2text.data.nesting import parse_json

from .metrics import bleu_of, bleu_statistics
from .scoring import Scores, score_items
from .settings import signature
from .significance import Gain, paired_bootstrap
from .tokens import tokens_13a

_TYPES = "webnlg/test/rdf-to-text-generation-test-instance-types.json"
_PARTS = {"type1": "seen", "type2": "unseen_entities", "type3": "unseen_categories"}


class PartScores(NamedTuple):
    bleu: float
    chrf: float


@dataclass(frozen=True)
class WebnlgScores(Scores):
    """`bleu` and `chrf` are the challenge's. Only the test set has `parts`."""

    chrf: float
    parts: dict[str, PartScores]  # seen, unseen_entities and unseen_categories

    def to_json(self) -> dict[str, Any]:
        parts = {
            f"{metric}_{name}": value
            for name, part in self.parts.items()
            for metric, value in part._asdict().items()
        }
        return {"bleu": self.bleu, "chrf": self.chrf, **parts, **super().to_json()}


def parts_of(split: str) -> list[str]:
    """For each test entry, whether its category and its entities were seen in training."""
    if split_name(split) != "test":
        return []
    types = parse_json(data_file(_TYPES).read_bytes())
    return [_PARTS[types[f"Id{number}"]] for number in range(1, len(types) + 1)]


class WebnlgScorer:
    """Scores outputs for the entries at `places` among a split's `items`."""

    def __init__(self, items: Sequence[Item], parts: Sequence[str], places: Sequence[int]) -> None:
        self._items = [items[place] for place in places]
        self._parts = [parts[place] for place in places if place < len(parts)]
        self._most = max(len(item.references) for item in items)

    def score(self, outputs: Sequence[str], *, meteor: bool = False) -> WebnlgScores:
        chrf = CHRF(word_order=2, eps_smoothing=True)  # that smoothing is chrF++.py's
        streams: list[Any] = list(zip(*map(self._padded, self._items), strict=True))
        # These are the two halves of `corpus_score`, so that no entry is counted twice.
        counts = self._statistics(outputs), chrf._extract_corpus_statistics(outputs, streams)

        def scores(places: Sequence[int]) -> PartScores:
            of_bleu, of_chrf = (_sums([rows[place] for place in places]) for rows in counts)
            return PartScores(bleu_of(of_bleu), chrf._compute_score_from_stats(of_chrf).score / 100)

        parts = {
            name: scores([place for place, part in enumerate(self._parts) if part == name])
            for name in _PARTS.values()
            if name in self._parts
        }
        others = score_items(self._items, outputs, None, meteor=meteor, cased=True).to_json()
        settings = signature(
            [item.references for item in self._items],
            case="mixed(bleu,chrf,nist)",
            tok="13a(bleu,nist),ptb(meteor,rouge_l,cider)",
            smooth="exp",
            protocol="webnlg2020",
        )
        whole = scores(range(len(outputs)))
        return WebnlgScores(**others | whole._asdict(), parts=parts, settings=settings)

    def bleu_gain(self, outputs: Sequence[str], baseline: Sequence[str]) -> Gain:
        return paired_bootstrap(self._statistics(outputs), self._statistics(baseline), bleu_of)

    def _padded(self, item: Item) -> list[str | None]:
        return [*item.references, *[None] * (self._most - len(item.references))]

    def _statistics(self, outputs: Sequence[str]) -> list[list[int]]:
        """The challenge's files have an empty line where an entry has fewer references.

        Its script takes that for a reference of no words, which spares a very short output the
        brevity penalty. The published figures include this.
        """
        return [
            bleu_statistics(tokens_13a(text), [tokens_13a(r or "") for r in self._padded(item)])
            for item, text in zip(self._items, outputs, strict=True)
        ]


def _sums(rows: Sequence[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]
