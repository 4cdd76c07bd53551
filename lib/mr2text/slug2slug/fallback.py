"""The domain file's own sentences, for MRs that the networks cannot serve."""

from mr2text.data import MR
from mr2text.seams.candidates import DOMAIN_FILE, Proposal, Proposer

from .aligner.slots import align_slots
from .delex.lexicalising import relexicalise
from .domain.schema import Domain
from .domain.sentences import domain_sentences


def from_domain_file(domain: Domain, mr: MR) -> list[Proposal]:
    """The first of the act's sentences that has the fewest errors, if the MR can fill any."""
    proposals = [
        Proposal(relexicalise(domain, mr, tokens), DOMAIN_FILE, tokens)
        for tokens in domain_sentences(domain, mr)
    ]
    return sorted(proposals, key=lambda each: align_slots(domain, mr, each.text).errors)[:1]


def domain_file_proposer(domain: Domain) -> Proposer:
    return lambda mrs: (from_domain_file(domain, mr) for mr in mrs)


def is_rare(domain: Domain, mr: MR) -> bool:
    """Whether training has too few texts of the MR's act, and the domain file has a sentence."""
    return domain.acts[mr.act].rare and any(domain_sentences(domain, mr))
