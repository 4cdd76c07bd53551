"""The paper's method, put together from its parts."""

from collections.abc import Iterator, Sequence

from mr2text.data import MR
from mr2text.seams.candidates import Proposal
from mr2text.seams.method import Method

from .aligner.slots import aligner_judge
from .ensemble import Ensemble
from .fallback import from_domain_file
from .reranker import reranked


def paper(ensemble: Ensemble) -> Method:
    """§3.4: one round of beams, the aligner, and the reranker."""
    domain = ensemble.domain

    def if_unreadable(mrs: Sequence[MR]) -> Iterator[list[Proposal]]:
        return (from_domain_file(domain, mr) if ensemble.unreadable(mr) else [] for mr in mrs)

    return Method([ensemble.beams, if_unreadable], aligner_judge(domain), reranked)
