"""The log probability of each draft, taken down while transformers searches.

It gives the scores of beams only with `output_scores`, which keeps every step's whole vocabulary.
"""

from collections.abc import Sequence

from torch import Tensor

Key = tuple[int, ...]  # the number of a prompt, and then the tokens written for it


class Scores:
    """A logits processor that changes nothing, and holds one step at a time."""

    def __init__(self, beams: int, start: int, ends: Sequence[int]) -> None:
        self._beams, self._start, self._ends = beams, start, list(ends)
        self._open: dict[Key, tuple[int, float]] = {}  # each beam's row of the step, and its sum
        self._ended: dict[Key, float] = {}
        self._step: Tensor | None = None

    def __call__(self, sequences: Tensor, scores: Tensor) -> Tensor:
        rows = sequences[:, self._start :].tolist()
        keys = [(number // self._beams, *row) for number, row in enumerate(rows)]
        sums = [0.0] * len(keys)
        if self._step is not None:
            parents, before = zip(*(self._open[key[:-1]] for key in keys), strict=True)
            added = self._step[list(parents), sequences[:, -1]].tolist()
            sums = [a + b for a, b in zip(before, added, strict=True)]
        # A beam search gives log probabilities, and a greedy one logits.
        self._step = scores if self._beams > 1 else scores.log_softmax(-1)
        self._open = dict(zip(keys, enumerate(sums), strict=True))
        for key, total, own in zip(keys, sums, self._step[:, self._ends].tolist(), strict=True):
            self._ended |= {(*key, end): total + p for end, p in zip(self._ends, own, strict=True)}
        return scores

    def of(self, prompt: int, tokens: Sequence[int]) -> float:
        """For tokens that the search wrote, up to and with their end token."""
        return self._ended[(prompt, *tokens)]
