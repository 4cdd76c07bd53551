"""What generation returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..text import Alignment
from .reranker import Candidate


@dataclass(frozen=True)
class Result(Alignment):
    """The chosen text with its alignment, and the ranked candidates that it was chosen from."""

    texts: list[str] = field(repr=False)  # the chosen text, then any others that were asked for
    candidates: list[Candidate] = field(repr=False)

    @classmethod
    def best_of(cls, candidates: Sequence[Candidate], texts: int) -> "Result":
        best = candidates[0].alignment
        as_right = (each.text for each in candidates if each.alignment.errors <= best.errors)
        different = list(dict.fromkeys(as_right))[:texts]
        return cls(**vars(best), texts=different, candidates=list(candidates))

    def to_json(self, *, texts: bool = False) -> dict[str, Any]:
        return super().to_json() | ({"texts": self.texts} if texts else {})
