"""Whether a system does well by every metric at once, which §5.2.1 claims for the ensemble."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mr2text.data import InputError, Item

from . import meteor as java
from .metrics import bleu_of, bleu_statistics, nist_of, nist_statistics, rouge_l
from .tokens import mteval_tokens, penn_tokens

Draw = NDArray[np.int64]  # the places of some items, which may repeat


def shortfalls(
    items: Sequence[Item], outputs: Mapping[str, Sequence[str]], resamples: int = 400, seed: int = 1
) -> dict[str, NDArray[np.float64]]:
    """How far each system falls below the best of them, as a share, on its worst metric.

    The metrics are BLEU, NIST, METEOR and ROUGE-L. A system's first figure is for the items as
    they are, and the rest are for redraws of them, the same for all systems.
    """
    if not java.meteor_is_available():
        raise InputError("METEOR needs Java and the extra `meteor`")
    redraws = np.random.default_rng(seed).integers(len(items), size=(resamples, len(items)))
    draws = [np.arange(len(items)), *redraws]
    scorers = (_scorer(items, texts) for texts in outputs.values())
    scores = np.array([list(map(scorer, draws)) for scorer in scorers])  # (system, draw, metric)
    return dict(zip(outputs, (1 - scores / scores.max(0)).max(-1), strict=True))


def _scorer(items: Sequence[Item], texts: Sequence[str]) -> Callable[[Draw], list[float]]:
    """Each item is counted once. A draw only adds up its items' counts."""
    references = [item.references for item in items]

    def tokenised(tokenise: Callable[[str], list[str]]) -> tuple[list[Any], list[Any]]:
        return list(map(tokenise, texts)), [list(map(tokenise, group)) for group in references]

    mteval, penn = tokenised(mteval_tokens), tokenised(penn_tokens)
    bleu, nist = np.array(list(map(bleu_statistics, *mteval))), np.array(nist_statistics(*mteval))
    meteor = np.array(java.meteor_statistics(texts, references))
    rouge = np.array([rouge_l([own], [theirs]) for own, theirs in zip(*penn, strict=True)])
    return lambda draw: [
        bleu_of(bleu[draw].sum(0).tolist()),
        nist_of(nist[draw].sum(0).tolist()),
        java.meteor_of(meteor[draw].sum(0).tolist()),
        rouge[draw].mean(),
    ]
