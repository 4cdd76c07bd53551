"""The reranker of §3.4."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from mr2text.data import MR
from mr2text.neural import Hypothesis
from mr2text.seams.alignment import Alignment
from mr2text.seams.candidates import Candidate, Proposal, judged

from .aligner.slots import aligner_judge
from .delex.lexicalising import relexicalise
from .domain.schema import Domain

Beams = Mapping[str, Sequence[Hypothesis]]  # by member


def alignment_score(alignment: Alignment) -> float:
    """s_align = N / ((N_u + 1)(N_o + 1))."""
    n = max(1, len(alignment.mr.slots))
    unaligned = len(alignment.missing) + len(alignment.wrong)
    overgenerated = len(alignment.added) + len(alignment.repeated)
    return n / ((unaligned + 1) * (overgenerated + 1))


def reranked(candidates: Iterable[Candidate], texts: int = 1) -> list[Candidate]:
    """All the candidates, by their probability times s_align."""
    scored = []
    for each in candidates:
        probability = 1 if each.probability is None else each.probability
        scored.append(replace(each, score=probability * alignment_score(each.alignment)))
    return sorted(scored, key=lambda each: -each.score)


def pooled(domain: Domain, mr: MR, beams: Beams) -> Iterator[Proposal]:
    for member, hypotheses in beams.items():
        for tokens, _, normalised in hypotheses:
            # A log-probability is negative: a larger s_align would make it worse, not better.
            probability = math.exp(normalised)
            yield Proposal(relexicalise(domain, mr, tokens), member, tokens, 0, probability)


def rerank(domain: Domain, mr: MR, beams: Beams) -> list[Candidate]:
    """The pool of all members' beams, best first."""
    return reranked(judged(aligner_judge(domain), mr, pooled(domain, mr, beams)))
