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
    objections: list[str] = field(repr=False)  # the guard's, if the faithful method has failed

    @classmethod
    def best_of(cls, candidates: Sequence[Candidate], texts: int) -> "Result":
        best = candidates[0]
        as_right = (
            each.text
            for each in candidates
            if each.alignment.errors <= best.alignment.errors
            and len(each.objections) <= len(best.objections)
        )
        return cls(
            **vars(best.alignment),
            texts=list(dict.fromkeys(as_right))[:texts],
            candidates=list(candidates),
            objections=list(best.objections),
        )

    @property
    def verdict(self) -> str:
        errors = [super().verdict] if self.errors or not self.objections else []
        return "; ".join([*errors, *self.objections])

    def to_json(self, *, texts: bool = False) -> dict[str, Any]:
        record = super().to_json()
        if texts:
            record["texts"] = self.texts
        if self.objections:
            record["objections"] = self.objections
        return record
