"""Domains, tokens, delexicalisation and the slot aligner."""

from .aligner import align, align_all, align_slots
from .alignment import Alignment
from .delex import delexicalise, delexicalise_mr, relexicalise
from .domain import Domain
from .domain_file import load_domain, parse_domain
from .guard import objections
from .mentions import Mention
from .placeholders import placeholder
from .tokens import detokenise, tokenise
from .wordnet import expand_with_wordnet

__all__ = [
    "Alignment",
    "Domain",
    "Mention",
    "align",
    "align_all",
    "align_slots",
    "delexicalise",
    "delexicalise_mr",
    "detokenise",
    "expand_with_wordnet",
    "load_domain",
    "objections",
    "parse_domain",
    "placeholder",
    "relexicalise",
    "tokenise",
]
