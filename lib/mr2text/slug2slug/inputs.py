"""What one member is given for an MR: the tokens that it reads, and those that it may not write."""

from typing import NamedTuple

from mr2text.data import MR, InputError
from mr2text.neural import EncoderDecoder
from mr2text.neural.settings import MAX_SOURCE_TOKENS

from .delex.lexicalising import delexicalise_mr
from .delex.placeholders import nearest_placeholder, placeholder_slot
from .delex.source_words import END_OF_MR, as_words, words_of
from .domain.schema import Domain


class Input(NamedTuple):
    source: tuple[str, ...]
    banned: frozenset[str]
    wanted: tuple[frozenset[str], ...] = ()


def member_input(domain: Domain, mr: MR, network: EncoderDecoder) -> Input:
    """The delexicalised MR. Placeholders that it cannot fill are banned, so none is left over."""
    source, reads_words = [], END_OF_MR in network.source
    for token in delexicalise_mr(domain, mr):
        seen = all(word in network.source for word in (words_of(token) if reads_words else [token]))
        known = token if seen else nearest_placeholder(token, network.source.tokens)
        if known is None:
            what = placeholder_slot(token) or token
            raise InputError(f"the model cannot say {what!r}: no training text states it")
        source.append(known)
    if not source:
        raise InputError("the model can say none of this MR's slots")
    source = list(as_words(source)) if reads_words else source
    if len(source) > MAX_SOURCE_TOKENS:
        raise InputError(f"the MR has {len(source)} values; the limit is {MAX_SOURCE_TOKENS}")
    fillable = set(map(placeholder_slot, source))
    # Every placeholder that a network can write is one that it can read.
    placeholders = filter(placeholder_slot, network.source.tokens)
    banned = (token for token in placeholders if placeholder_slot(token) not in fillable)
    return Input(tuple(source), frozenset(banned))
