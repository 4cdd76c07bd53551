"""The 95% intervals that the claims need and no table has, from the stored outputs and scores."""

from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean, stdev

import numpy as np

import mr2text
from mr2text.data import Item, group_by_mr, load_split
from mr2text.evaluation import paired_bootstrap, rnnlg_text, slot_errors
from mr2text.evaluation.tokens import ngrams
from mr2text.models import load_domain
from mr2text.slug2slug.delex.lexicalising import delexicalise
from verdicts import Interval

Texts = Sequence[str]
Rate = Callable[[Texts], list[tuple[int, int]]]  # for each text, a count and what it is out of

_STUDENTS_T = {2: 12.706, 3: 4.303, 4: 3.182, 5: 2.776}  # by the number of seeds


def over_seeds(differences: Sequence[float]) -> Interval:
    seeds = len(differences)
    half = _STUDENTS_T[seeds] * stdev(differences) / seeds**0.5
    return fmean(differences) - half, fmean(differences) + half


def wilson(count: int, n: int, z: float = 1.96) -> Interval:
    """In per cent."""
    middle, half = count + z * z / 2, z * (count * (n - count) / n + z * z / 4) ** 0.5
    return 100 * (middle - half) / (n + z * z), 100 * (middle + half) / (n + z * z)


def more_in_100(rate: Rate, texts: Texts, baseline: Texts) -> Interval:
    gain = paired_bootstrap(rate(texts), rate(baseline), lambda sums: 100 * sums[0] / sums[1])
    return gain.low, gain.high


@cache
def e2e_items(split: str) -> list[Item]:
    return group_by_mr(load_split("e2e", split))


def slot_faults(split: str, *kinds: str) -> Rate:
    def rate(texts: Texts) -> list[tuple[int, int]]:
        pairs = zip(e2e_items(split), texts, strict=True)
        found = (slot_errors([mr2text.align(domain, item.mr, text)]) for item, text in pairs)
        return [(sum(each[kind] for kind in kinds), each["slots"]) for each in found]

    domain = load_domain("e2e")
    return rate


def sentences(texts: Texts) -> list[tuple[int, int]]:
    domain, pairs = load_domain("e2e"), zip(e2e_items("test"), texts, strict=True)
    return [(len(mr2text.align(domain, item.mr, text).sentences), 1) for item, text in pairs]


def contrasts(texts: Texts) -> list[tuple[int, int]]:
    return [("but" in text.lower().split(), 1) for text in texts]


def laptop_errors(texts: Texts) -> list[tuple[int, int]]:
    """ERR, by the `per_item` protocol."""
    plain = (rnnlg_text.normalise(rnnlg_text.from_ordinary_english(text)) for text in texts)
    acts = (rnnlg_text.Act.of(example.mr) for example in load_split("laptop", "test"))
    return [rnnlg_text.slot_errors(text, act) for text, act in zip(plain, acts, strict=True)]


def more_trigrams(texts: Texts, baseline: Texts) -> Interval:
    """Different ones in the whole test set, counted without the names."""
    domain = load_domain("e2e")
    systems = [
        [
            set(ngrams([token.lower() for token in delexicalise(domain, item.mr, text)], 3))
            for item, text in zip(e2e_items("test"), system, strict=True)
        ]
        for system in (texts, baseline)
    ]
    known = list({trigram for system in systems for own in system for trigram in own})
    ours, theirs = ([[each in own for each in known] for own in system] for system in systems)
    gain = paired_bootstrap(ours, theirs, lambda sums: int(np.count_nonzero(sums)), resamples=500)
    return gain.low, gain.high
