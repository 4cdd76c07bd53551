"""Delexicalisation (§4.1) and its reverse."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from ..data.errors import InputError
from ..data.mr import MR, name_key
from .copies import claim_copies
from .domain import Domain, SlotType
from .english import starts_with_vowel
from .placeholders import placeholder, placeholder_slot, takes_noun
from .tokens import detokenise, tokenise
from .words import STOPS, split_words

_DANGLING = {",", ";", ":", "-", "(", "/"}


class _Piece(NamedTuple):
    text: str
    slot: SlotType | None = None  # set if the piece is a value of the MR


def delexicalise_mr(domain: Domain, mr: MR) -> list[str]:
    """The MR as a model reads it: a placeholder for each copied value, `slot=value` for others."""
    tokens = [f"{mr.act}()"] if len(domain.acts) > 1 else []
    for name, value in domain.ordered(mr).slots:
        slot_type = domain.slots.get(name)
        if slot_type and slot_type.copied:
            tokens += [placeholder(slot_type, part) for part in slot_type.parts(value)]
        else:
            tokens.append(f"{name}={value}")
    return tokens


def delexicalise(domain: Domain, mr: MR, text: str) -> list[str]:
    """The text's tokens, with a placeholder wherever it copies a value of the MR."""
    words = split_words(text)
    copies, _ = claim_copies(domain, mr, text, words)
    tokens, position = [], 0
    for copy in sorted(copies):
        _, name, value = copy.senses[0]
        start, end = words.spans[copy.start][0], words.spans[copy.end - 1][1]
        # Words have no hyphens, so a value that starts or ends with one is wider than its words.
        exact = start - split_words(value).spans[0][0]
        if exact >= position and text.startswith(value, exact):
            start, end = exact, exact + len(value)
        tokens += [*tokenise(text[position:start]), placeholder(domain.slots[name], value)]
        position = end
    return tokens + tokenise(text[position:])


def relexicalise(domain: Domain, mr: MR, tokens: Sequence[str]) -> str:
    """Put the MR's values back, and make a finished text: articles, capitals, spaces, full stop."""
    pieces: list[_Piece] = []
    for piece in _fill(domain, mr, tokens):
        last = pieces[-1] if pieces else _Piece("")
        word = "" if last.slot else last.text.lower()
        if last.slot and not piece.slot and _is_redundant(piece.text, last.slot, last.text):
            continue
        if word in ("a", "an", "the") and piece.slot and piece.text.lower().startswith("the "):
            pieces.pop()
        elif word in ("a", "an") and any(map(str.isalnum, piece.text)):
            pieces[-1] = _Piece(last.text[0] + "n" * starts_with_vowel(piece.text))
        pieces.append(piece)
    while pieces and not pieces[-1].slot and pieces[-1].text in _DANGLING:
        pieces.pop()
    fixed = [i for i, piece in enumerate(pieces) if piece.slot]
    text = detokenise(list(_capitalised(pieces)), fixed)
    finished = text.endswith(".") or (pieces and pieces[-1] in map(_Piece, STOPS))
    return text if finished else text + "."


def _fill(domain: Domain, mr: MR, tokens: Sequence[str]) -> Iterator[_Piece]:
    """Each placeholder takes the next value of its slot."""
    values: dict[str, list[_Piece]] = {}
    for name, value in mr.slots:
        if (slot_type := domain.slots.get(name)) and slot_type.copied:
            for part in slot_type.parts(value):
                written = slot_type.values[part].written if part in slot_type.values else ""
                values.setdefault(name_key(name), []).append(_Piece(written or part, slot_type))
    upcoming = {key: cycle(pieces) for key, pieces in values.items()}
    for token in tokens:
        key = placeholder_slot(token)
        if key is None:
            yield _Piece(token)
        elif key in upcoming:
            yield next(upcoming[key])
        else:
            raise InputError(f"the MR has no value for the placeholder {token}")


def _is_redundant(token: str, slot_type: SlotType, value: str) -> bool:
    """The second word of "fast food food"."""
    return token.lower() in slot_type.nouns and not takes_noun(slot_type, value)


def _capitalised(pieces: list[_Piece]) -> Iterator[str]:
    starts_sentence = True
    for text, slot_type in pieces:
        is_name = slot_type is not None and not slot_type.nouns  # comes back exactly as typed
        yield text[0].upper() + text[1:] if starts_sentence and not is_name else text
        if slot_type or any(map(str.isalnum, text)):
            starts_sentence = False
        elif text in STOPS:
            starts_sentence = True
