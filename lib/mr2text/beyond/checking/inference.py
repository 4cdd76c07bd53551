"""A natural-language-inference model: does one text follow from another?"""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from mr2text.data.errors import InputError
from mr2text.data.hub import model_folder, tokeniser_in

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MODEL_VARIABLE = "MR2TEXT_ENTAILMENT_MODEL"
_WINDOW = 384  # tokens
_OVERLAPS = {1: 12, 2: 48}  # by thirds of the window: a premise's parts must hold whole facts
_BATCH = 8


class Inference(NamedTuple):
    """Probabilities. What is left of 1 is for "cannot tell"."""

    entailed: float
    contradicted: float


Infer = Callable[[Sequence[tuple[str, str]]], list[Inference]]  # of premises with hypotheses


def model_name() -> str:
    return os.environ.get(MODEL_VARIABLE) or MODEL


def entailment_model(device: str = "cpu") -> Infer:
    """The model that `check` asks. It is downloaded on first use."""
    return load_model(model_name(), device)


@lru_cache(maxsize=1)
def load_model(name: str, device: str = "cpu") -> Infer:
    import torch

    from mr2text.neural.hardware import pick_device

    place = pick_device(device)
    try:
        folder = Path(str(model_folder(name)))
        from transformers import AutoModelForSequenceClassification
        from transformers.utils import logging

        logging.disable_progress_bar()
        network = AutoModelForSequenceClassification.from_pretrained(
            folder, dtype=torch.float32, use_safetensors=True, trust_remote_code=False
        )
        labels = {label.lower(): n for n, label in network.config.id2label.items()}
        columns = [labels["entailment"], labels["contradiction"]]
    except InputError:
        raise
    except Exception as error:  # the hub's client and the loaders raise many kinds
        raise InputError(
            f"cannot get the entailment model {name} ({type(error).__name__}). Try again, set "
            f"{MODEL_VARIABLE} to a folder that holds it, or use --judge words, which needs none"
        ) from None
    return _Model(tokeniser_in(folder), network.to(place).eval(), columns)


class _Model:
    """A hypothesis follows if each of its parts follows from some part of the premise."""

    def __init__(self, tokeniser: Any, network: Any, columns: list[int]) -> None:
        from .deberta import quick_pass

        self._tokeniser, self._network, self._columns = tokeniser, network, columns
        self._quick = quick_pass(network)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        grids = [
            [[(each, part) for each in self._parts(premise, 2)] for part in self._parts(claim, 1)]
            for premise, claim in pairs
        ]
        scores = self._scores([pair for grid in grids for row in grid for pair in row])
        return [min(max(scores[pair] for pair in row) for row in grid) for grid in grids]

    def _parts(self, text: str, thirds: int) -> list[str]:
        """Overlapping pieces, each of at most so many thirds of the window."""
        size, overlap = _WINDOW * thirds // 3, _OVERLAPS[thirds]
        found = self._tokeniser(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        if len(spans := found["offset_mapping"]) <= size:
            return [text]
        starts = range(0, len(spans) - overlap, size - overlap)
        return [text[spans[i][0] : spans[i : i + size][-1][1]] for i in starts]

    def _scores(self, pairs: list[tuple[str, str]]) -> dict[tuple[str, str], Inference]:
        import torch

        distinct = list(dict.fromkeys(pairs))
        scores: dict[tuple[str, str], Inference] = {}
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            with torch.inference_mode():
                rows = self._logits(batch).softmax(-1)[:, self._columns].tolist()
            scores |= {pair: Inference(*row) for pair, row in zip(batch, rows, strict=True)}
        return scores

    def _logits(self, pairs: list[tuple[str, str]]) -> Any:
        sides = list(map(list, zip(*pairs, strict=True)))
        if self._quick:
            return self._quick(self._tokeniser(*sides)["input_ids"])
        inputs = self._tokeniser(*sides, padding=True, return_tensors="pt")
        return self._network(**inputs.to(self._network.device)).logits
