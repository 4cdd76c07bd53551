"""Slug2Slug's two methods for an induced domain, which takes values that no example had."""

from dataclasses import replace
from functools import partial

from mr2text.beyond.faithful.guard.judge import guard_judge
from mr2text.beyond.faithful.nameless import Nameless
from mr2text.beyond.faithful.pool import beams_only, insistent_beams
from mr2text.beyond.faithful.repair import repaired
from mr2text.data import MR
from mr2text.seams.candidates import Proposer
from mr2text.seams.method import Method
from mr2text.slug2slug.delex.lexicalising import delexicalise_mr
from mr2text.slug2slug.ensemble import Ensemble
from mr2text.slug2slug.fallback import domain_file_proposer
from mr2text.slug2slug.method import paper

from .completing import completed, mended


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
