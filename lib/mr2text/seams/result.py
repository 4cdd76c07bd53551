"""What generation returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import tee
from typing import Any

from .alignment import Alignment
from .candidates import DOMAIN_FILE, Candidate


@dataclass(frozen=True)
class Result(Alignment):
    """The chosen text with its alignment, and the ranked candidates that it was chosen from."""

    texts: list[str] = field(repr=False)  # the chosen text, then any others that were asked for
    candidates: list[Candidate] = field(repr=False)
    objections: list[str] = field(repr=False)  # the guard's, if the faithful method has failed

    @classmethod
    def best_of(cls, candidates: Iterable[Candidate], texts: int) -> "Result":
        """Candidates are read only as far as the texts need, until `candidates` is looked at."""
        ranked, unread = tee(candidates)
        best = next(ranked)
        errors, objections = best.verdict.faults
        chosen = [best.text]
        while len(chosen) < texts and (each := next(ranked, None)):
            as_right = each.alignment.errors <= errors and len(each.objections) <= objections
            if as_right and each.text not in chosen:
                chosen.append(each.text)
        result = cls(
            **vars(best.alignment), texts=chosen, candidates=[], objections=list(best.objections)
        )
        del vars(result)["candidates"]
        vars(result).update(_best=best, _unread=unread)
        return result

    def __getattr__(self, name: str) -> Any:
        if name != "candidates" or "_unread" not in vars(self):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return vars(self).setdefault(name, list(vars(self).pop("_unread")))

    def __getstate__(self) -> dict[str, Any]:
        """What is unread cannot be pickled or copied, so it is read first."""
        return {"candidates": self.candidates, **vars(self)}

    @cached_property
    def _best(self) -> Candidate:
        return self.candidates[0]

    @property
    def from_domain_file(self) -> bool:
        """Whether the text is one of the domain file's sentences, and no network's."""
        return self._best.member == DOMAIN_FILE

    @property
    def plain(self) -> list[str]:
        """The slots that have a plain sentence, which no network wrote."""
        return list(self._best.plain)

    @property
    def verdict(self) -> str:
        errors = [super().verdict] if self.errors or not self.objections else []
        origin = ["a sentence from the domain file"] if self.from_domain_file else []
        origin += [f"a plain sentence for {', '.join(self.plain)}"] if self.plain else []
        return "; ".join([*errors, *self.objections, *origin])

    def to_json(self, *, texts: bool = False) -> dict[str, Any]:
        record = super().to_json()
        if texts:
            record["texts"] = self.texts
        if self.objections:
            record["objections"] = self.objections
        if self.from_domain_file:
            record["from_domain_file"] = True
        if self.plain:
            record["plain"] = self.plain
        return record
