"""`mr2text.text`: the names that were released under it, from their rooms."""

from mr2text.beyond.biography.aggregation import aggregated
from mr2text.beyond.biography.referring import referring_expressions
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.english.tokens import detokenise, tokenise
from mr2text.models.aligning import align, align_all
from mr2text.models.domains import load_domain, parse_domain
from mr2text.seams.alignment import Alignment, Mention
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.delex.lexicalising import delexicalise, delexicalise_mr, relexicalise
from mr2text.slug2slug.delex.placeholders import placeholder
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.domain.wordnet import expand_with_wordnet

__all__ = [
    "Alignment",
    "Domain",
    "Mention",
    "aggregated",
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
    "referring_expressions",
    "relexicalise",
    "tokenise",
]
