"""Delexicalisation (§4.1) and its reverse."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from mr2text.data.errors import InputError
from mr2text.data.mr import MR, name_key
from mr2text.english.grammar import article_for
from mr2text.english.tokens import detokenise, tokenise
from mr2text.english.words import STOPS, split_words

from ..aligner.copies import claim_copies
from ..domain.schema import Domain, SlotType
from .agreement import Piece, agreeing
from .placeholders import placeholder, placeholder_slot, takes_no_article, takes_noun

_DANGLING = {",", ";", ":", "-", "(", "/"}


def delexicalise_mr(domain: Domain, mr: MR) -> list[str]:
    """The MR as a model reads it: a placeholder for each copied value, `slot=value` for others."""
    tokens = [f"{mr.act}()"] if len(domain.acts) > 1 else []
    for name, value in domain.ordered(mr).slots:
        slot_type = domain.slots.get(name)
        if not slot_type:
            tokens.append(f"{name}={value}")
        elif not slot_type.silent:
            tokens += [
                placeholder(slot_type, part) if slot_type.copies(part) else f"{name}={part}"
                for part in slot_type.parts(value)
            ]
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
            start, end = exact, max(end, exact + len(value))
        tokens += [*tokenise(text[position:start]), placeholder(domain.slots[name], value)]
        position = end
    tokens += tokenise(text[position:])
    return [word for token in tokens for word in domain.spellings.get(token.lower(), token).split()]


def relexicalise(domain: Domain, mr: MR, tokens: Sequence[str]) -> str:
    """Put the MR's values back, and make a finished text: articles, capitals, spaces, full stop."""
    pieces: list[Piece] = []
    for piece in _fill(domain, mr, tokens):
        last = pieces[-1] if pieces else Piece("")
        word = "" if last.slot else last.text.lower()
        if last.slot and not piece.slot and _is_redundant(piece.text, last.slot, last.text):
            continue
        if piece.slot and _refuses(word, piece.slot, piece.text):
            pieces.pop()
        elif piece.slot and piece.slot.article and word in ("", *STOPS) and not last.slot:
            pieces += [Piece("the")] * (not _refuses("the", piece.slot, piece.text))
        elif word in ("a", "an") and any(map(str.isalnum, piece.text)):
            pieces[-1] = Piece(article_for(piece.text, last.text))
        pieces.append(piece)
    while pieces and not pieces[-1].slot and pieces[-1].text in _DANGLING:
        pieces.pop()
    fixed = [i for i, piece in enumerate(pieces) if piece.slot]
    text = detokenise(list(_capitalised(agreeing(pieces))), fixed)
    finished = text.endswith(".") or (pieces and pieces[-1] in map(Piece, STOPS))
    return text if finished else text + "."


def _fill(domain: Domain, mr: MR, tokens: Sequence[str]) -> Iterator[Piece]:
    """Each placeholder takes the next value of its slot."""
    values: dict[str, list[Piece]] = {}
    for name, value in mr.slots:
        if slot_type := domain.slots.get(name):
            for part in slot_type.copies(value):
                piece = Piece(_written(slot_type, part), slot_type)
                values.setdefault(name_key(name), []).append(piece)
    upcoming = {key: cycle(pieces) for key, pieces in values.items()}
    for token in tokens:
        key = placeholder_slot(token)
        if key is None:
            yield Piece(token)
        elif key in upcoming:
            yield next(upcoming[key])
        else:
            raise InputError(f"the MR has no value for the placeholder {token}")


def _written(slot_type: SlotType, value: str) -> str:
    if value in slot_type.values and slot_type.values[value].written:
        return slot_type.values[value].written
    if slot_type.case == "lower" and value.istitle():
        return value.lower()
    return value if slot_type.holds_names else value.replace(" ,", ",")


def _refuses(word: str, slot_type: SlotType, value: str) -> bool:
    """Whether `word` is an article that cannot stand before the value."""
    if value.lower().startswith("the "):
        return word in ("a", "an", "the")
    bare = "plural" in slot_type.features and not slot_type.nouns
    return word in ("a", "an") and bare and takes_no_article(slot_type, value)


def _is_redundant(token: str, slot_type: SlotType, value: str) -> bool:
    """The second word of "fast food food"."""
    return token.lower() in slot_type.nouns and not takes_noun(slot_type, value)


def _capitalised(pieces: list[Piece]) -> Iterator[str]:
    starts_sentence = True
    for text, slot_type in pieces:
        is_name = slot_type is not None and slot_type.holds_names
        yield text[0].upper() + text[1:] if starts_sentence and not is_name else text
        if slot_type or any(map(str.isalnum, text)):
            starts_sentence = False
        elif text in STOPS:
            starts_sentence = True
