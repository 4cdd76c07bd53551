"""A text from the domain file's own sentences, for an MR that the networks cannot serve."""

from ..data import MR
from ..text import Domain, align_slots, relexicalise
from ..text.sentences import domain_sentences
from .reranker import Candidate

DOMAIN_FILE = "domain file"  # stands where a candidate names its member


def from_domain_file(domain: Domain, mr: MR) -> list[Candidate]:
    """The first of the act's sentences that has the fewest errors, if the MR can fill any."""
    candidates = [
        Candidate(DOMAIN_FILE, tokens, align_slots(domain, mr, relexicalise(domain, mr, tokens)), 0)
        for tokens in domain_sentences(domain, mr)
    ]
    return sorted(candidates, key=lambda candidate: candidate.alignment.errors)[:1]
