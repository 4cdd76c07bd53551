"""Slug2Slug's two methods, put together from their parts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from mr2text.data import MR
from mr2text.seams.candidates import Proposal, Proposer
from mr2text.seams.method import Method
from mr2text.seams.verdict import aligner_judge
from mr2text.slug2slug.delex.lexicalising import delexicalise_mr
from mr2text.slug2slug.ensemble import Ensemble
from mr2text.slug2slug.fallback import completed, domain_file_proposer, from_domain_file, mended
from mr2text.slug2slug.reranker import reranked

from .guard.judge import guard_judge
from .nameless import Nameless
from .pool import beams_and_samples, beams_only, insistent_beams, wider_beams
from .repair import repaired


def paper(ensemble: Ensemble) -> Method:
    """§3.4: one round of beams, the aligner, and the reranker."""
    domain = ensemble.domain

    def if_unreadable(mrs: Sequence[MR]) -> Iterator[list[Proposal]]:
        return (from_domain_file(domain, mr) if ensemble.unreadable(mr) else [] for mr in mrs)

    return Method([ensemble.beams, if_unreadable], aligner_judge(domain), reranked)


def faithful(ensemble: Ensemble) -> Method:
    """The first text in which neither the aligner nor the guard finds a fault."""
    judge = guard_judge(ensemble.domain)
    pool = Nameless(beams_and_samples, ensemble, judge)
    rounds: list[Proposer] = [
        pool.for_any_names,
        pool.for_these_names,
        Nameless(wider_beams, ensemble, judge).for_any_names,
        Nameless(repaired, ensemble, judge).for_these_names,
        domain_file_proposer(ensemble.domain),
    ]
    return Method(rounds, judge)


def completing_paper(ensemble: Ensemble) -> Method:
    """For a domain that takes values which no example had. They get plain sentences."""
    narrow, mend = partial(_readable_part, ensemble), partial(completed, ensemble.domain)
    return replace(paper(ensemble), narrow=narrow, mend=mend)


def completing_faithful(ensemble: Ensemble) -> Method:
    """The same, with a second search, and plain sentences also for what every text gets wrong."""
    judge = guard_judge(ensemble.domain)
    pool = Nameless(beams_only, ensemble, judge)
    insisting = Nameless(insistent_beams, ensemble, judge)
    rounds: list[Proposer] = [
        pool.for_any_names,
        pool.for_these_names,
        insisting.for_any_names,
        insisting.for_these_names,
        Nameless(repaired, ensemble, judge).for_these_names,
        domain_file_proposer(ensemble.domain),
    ]
    narrow, mend = partial(_readable_part, ensemble), partial(mended, ensemble.domain)
    return Method(rounds, judge, narrow=narrow, mend=mend)


def _readable_part(ensemble: Ensemble, mr: MR) -> MR:
    if not ensemble.unreadable(mr):
        return mr
    part = mr.with_slots(s for s in mr.slots if not ensemble.unreadable(mr.with_slots([s])))
    return part if delexicalise_mr(ensemble.domain, part) else mr
