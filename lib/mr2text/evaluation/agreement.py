"""How well a judge's marks and scores agree with people's."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from mr2text.english.sentences import sentences_of
from mr2text.english.words import Span

from .labelled import Labelled

_RESAMPLES = 2000

Table = NDArray[np.float64]


def span_agreement(texts: Sequence[Labelled], marks: Sequence[Iterable[Span]]) -> dict[str, float]:
    """Marks against those of people. A sentence or a word is marked if a span overlaps it."""
    sentences, words = [], []
    for each, spans in zip(texts, map(list, marks), strict=True):
        sentences.append(_counts(sentences_of(each.text), spans, each.labels["human"]))
        units_of_words = (word.span() for word in re.finditer(r"\S+", each.text))
        words.append(_counts(units_of_words, spans, each.labels["human"]))
    scores = {}
    for prefix, counts in (("", sentences), ("word ", words)):
        both, ours, theirs = np.sum(counts, axis=0).tolist()
        scores[f"{prefix}precision"] = both / max(1, ours)
        scores[f"{prefix}recall"] = both / max(1, theirs)
    return _with_interval("F1", texts, np.array(sentences), _f1) | scores


def mark_correlation(
    texts: Sequence[Labelled], marks: Sequence[Iterable[Span]]
) -> dict[str, float]:
    """Matthews' correlation between the sentences that are marked and those that people marked."""
    table = []
    for each, spans in zip(texts, map(list, marks), strict=True):
        sentences = sentences_of(each.text)
        table.append([*_counts(sentences, spans, each.labels["human"]), len(sentences)])
    return _with_interval("MCC", texts, np.array(table, dtype=float), _matthews)


def rating_agreement(
    texts: Sequence[Labelled], scores: Sequence[float], criterion: str
) -> dict[str, float]:
    """Pearson's r between scores and people's ratings, over single texts."""
    table = np.array([scores, [each.labels[criterion] for each in texts]]).T
    return _with_interval("r", texts, table, lambda rows: np.ravel(np.corrcoef(rows.T))[1])


def _counts(units: Iterable[Span], ours: list[Span], theirs: list[Span]) -> list[int]:
    """How many units both mark, we mark, and they mark."""
    marked = [
        [any(start < last and first < end for start, end in spans) for spans in (ours, theirs)]
        for first, last in units
    ]
    return [sum(map(all, marked)), sum(a for a, _ in marked), sum(b for _, b in marked)]


def _f1(counts: Table) -> float:
    both, ours, theirs = counts.sum(axis=0)
    return 2 * both / max(1, ours + theirs)


def _matthews(counts: Table) -> float:
    both, ours, theirs, n = counts.sum(axis=0)
    spread = ours * theirs * (n - ours) * (n - theirs)
    return (n * both - ours * theirs) / spread**0.5 if spread else 0.0


def _with_interval(
    name: str, texts: Sequence[Labelled], table: Table, measure: Callable[[Table], float]
) -> dict[str, float]:
    """The 95% interval redraws whole records, since the texts for one record are alike."""
    records = np.array([each.record for each in texts])
    groups = [table[records == record] for record in np.unique(records)]
    draws = np.random.default_rng(1).integers(len(groups), size=(_RESAMPLES, len(groups)))
    redrawn = [measure(np.concatenate([groups[i] for i in draw])) for draw in draws]
    low, high = np.nanpercentile(redrawn, [2.5, 97.5]).tolist()
    return {name: float(measure(table)), "low": low, "high": high}
