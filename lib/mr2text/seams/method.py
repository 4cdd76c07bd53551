"""The one generator: propose many texts, judge each against the MR, choose the best."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

from mr2text.data import MR, InputError

from .candidates import Candidate, Proposal, Proposer, judged
from .result import Result
from .verdict import Judge

_KEPT = 5  # right candidates to show, when fewer texts are asked for

Choice = Callable[[Iterable[Candidate], int], Iterable[Candidate]]  # best first, for so many texts
Mender = Callable[[Judge, MR, Iterable[Candidate]], Iterable[Candidate]]


def right_ones(candidates: Iterable[Candidate], texts: int) -> Iterator[Candidate]:
    """The first few that are right. Failing that, all of them, least wrong first."""
    right: set[str] = set()
    wrong = []
    for candidate in candidates:
        if not candidate.verdict.ok:
            wrong.append(candidate)
        elif candidate.text not in right:
            right.add(candidate.text)
            yield candidate
            if len(right) == max(texts, _KEPT):
                return
    if not right:
        yield from _least_wrong_first(wrong)


def _least_wrong_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: each.verdict.faults)


@dataclass(frozen=True)
class Method:
    """A way from MRs to texts. Every system is a choice of these parts."""

    rounds: Sequence[Proposer]  # cheapest first; the next is asked only if no text is right yet
    judge: Judge
    choose: Choice = right_ones
    narrow: Callable[[MR], MR] = lambda mr: mr  # the part of an MR that the rounds are asked for
    mend: Mender = lambda judge, mr, candidates: candidates  # has the last word, on the whole MR
    result: type[Result] = Result

    def results(self, mrs: Sequence[MR], texts: int = 1) -> Iterator[Result]:
        """Each MR's result, as soon as it is ready."""
        parts = [self.narrow(mr) for mr in mrs]
        for mr, part, proposals in zip(mrs, parts, self.rounds[0](parts), strict=True):
            candidates = self._best(part, proposals, texts)
            yield self.result.best_of(self.mend(self.judge, mr, candidates), texts)

    def _best(self, mr: MR, proposals: Iterable[Proposal], texts: int) -> Iterable[Candidate]:
        """The first round whose best text is right; failing that, all rounds, least wrong first."""
        later = (found for propose in self.rounds[1:] for found in propose([mr]))
        judge = cache(self.judge)  # members and rounds often propose the same text
        earlier: list[Candidate] = []
        for found in chain([proposals], later):
            others = iter(self.choose(judged(judge, mr, found), texts))
            best = list(islice(others, 1))
            if best and best[0].verdict.ok:
                return chain(best, others)
            if new := [each for each in chain(best, others) if each not in earlier]:
                earlier = _least_wrong_first(earlier + new) if earlier else new
        if not earlier:
            raise InputError(f"no text was proposed for {mr}")
        return earlier
