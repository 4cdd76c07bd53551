"""`mr2text.prepare`: the names that were released under it, from their rooms."""

from mr2text.beyond.induction.induce import induce_domain
from mr2text.slug2slug.delex.plain import with_plain_placeholders
from mr2text.slug2slug.prepare.denoise import remove_unaligned
from mr2text.slug2slug.prepare.impute import impute_slots
from mr2text.slug2slug.prepare.pairs import hold_out, training_pairs
from mr2text.slug2slug.prepare.parsing import example_parses, parse_texts
from mr2text.slug2slug.prepare.permute import permute_slots
from mr2text.slug2slug.prepare.selection import select_brief, select_elaborate
from mr2text.slug2slug.prepare.split import split_utterance
from mr2text.slug2slug.prepare.style import RULES, Word, style_of

__all__ = [
    "RULES",
    "Word",
    "example_parses",
    "hold_out",
    "impute_slots",
    "induce_domain",
    "parse_texts",
    "permute_slots",
    "remove_unaligned",
    "select_brief",
    "select_elaborate",
    "split_utterance",
    "style_of",
    "training_pairs",
    "with_plain_placeholders",
]
