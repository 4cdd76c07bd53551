"""The faithful method, put together from its parts."""

from mr2text.seams.candidates import Proposer
from mr2text.seams.method import Method
from mr2text.slug2slug.ensemble import Ensemble
from mr2text.slug2slug.fallback import domain_file_proposer

from .guard.judge import guard_judge
from .nameless import Nameless
from .pool import beams_and_samples, wider_beams
from .repair import repaired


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
