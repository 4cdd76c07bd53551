"""A text on its way to being chosen: first proposed, then judged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mr2text.data import MR

from .alignment import Alignment
from .verdict import Judge, Verdict

DOMAIN_FILE = "domain file"  # stands where a candidate names its member


class Proposal(NamedTuple):
    """A text, and how it came about. `Candidate` explains the fields."""

    text: str
    member: str = ""
    tokens: tuple[str, ...] = ()
    score: float = 0.0
    probability: float | None = None
    plain: Sequence[str] = ()
    plan: Sequence[Any] = ()


@dataclass(frozen=True)
class Candidate:
    """A proposal with its verdict."""

    member: str
    tokens: tuple[str, ...]  # as the member wrote them, with placeholders
    alignment: Alignment
    score: float  # what the candidates are ranked by
    probability: float | None = None  # the paper's method: exp of the normalised log-probability
    objections: Sequence[str] = ()  # the faithful method: what its guard holds against the text
    plain: Sequence[str] = ()  # the slots that a plain sentence was added for
    plan: Sequence[Any] = field(default=(), repr=False)  # a planner's sentences

    @property
    def text(self) -> str:
        return self.alignment.text

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.alignment, self.objections)


# For each MR in turn, its proposals, best first. Both are read only as far as they are needed.
Proposer = Callable[[Sequence[MR]], Iterable[Iterable[Proposal]]]


def judged(judge: Judge, mr: MR, proposals: Iterable[Proposal]) -> Iterator[Candidate]:
    """A text is judged only when its candidate is asked for."""
    for text, member, tokens, score, probability, plain, plan in proposals:
        found = judge(mr, text)
        yield Candidate(
            member, tokens, found.alignment, score, probability, found.objections, plain, plan
        )
