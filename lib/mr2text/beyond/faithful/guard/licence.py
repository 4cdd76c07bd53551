"""The words that an MR licenses: a text may hold no others."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, filterfalse

from mr2text.data.mr import MR
from mr2text.english.words import phrase_of
from mr2text.seams.alignment import Unsupported
from mr2text.slug2slug.aligner.gazetteer import MARKER_ROLES
from mr2text.slug2slug.aligner.negation import is_negator
from mr2text.slug2slug.delex.placeholders import placeholder_slot
from mr2text.slug2slug.domain.schema import NO, YES, Domain, ValueWording

from .reading import Reading

_PUNCTUATION = {".", ","}
_NO_WORDING = ValueWording()


def unsupported_words(reading: Reading) -> Iterator[str]:
    domain, mr = reading.domain, reading.alignment.mr
    if not domain.fillers:
        return
    free, denials = _free_words(domain, mr), _denials(domain, mr)
    for word, stated, span in zip(reading.keys, reading.stated, reading.words.spans, strict=True):
        if not stated and denials and is_negator(word):
            denials -= 1
        elif not stated and word not in free:
            yield Unsupported(f"no slot supports {word!r}", span)


def unlicensed(domain: Domain, mr: MR, tokens: Iterable[str]) -> frozenset[str]:
    """The tokens, placeholders aside, that no text for this MR could hold and pass the guard."""
    if not domain.fillers:
        return frozenset()
    allowed = set(_free_words(domain, mr))
    allowed.update(word for cue in domain.acts[mr.act].cues for word in cue)
    for name, value in mr.slots:
        if (slot := domain.slots.get(name)) and not slot.copied and value not in slot.special:
            allowed.update(phrase_of(value))
            # "No" is mostly said by denying a phrase for "yes".
            own = [slot.values.get(part, _NO_WORDING) for part in slot.parts(value)]
            for wording in slot.values.values() if value == NO else own:
                allowed.update(w for phrase in wording.phrases + wording.grades for w in phrase)
    needing = _tokens_by_word(tuple(tokens))
    refused = needing.keys() - allowed
    if _denials(domain, mr):
        refused -= _negators(tuple(needing))
    return frozenset(chain.from_iterable(map(needing.__getitem__, refused)))


@lru_cache(maxsize=8)
def _tokens_by_word(tokens: tuple[str, ...]) -> dict[str, list[str]]:
    needing: dict[str, list[str]] = {}
    for token in filterfalse(placeholder_slot, tokens):
        for word in phrase_of(token):
            needing.setdefault(word, []).append(token)
    return needing


@lru_cache(maxsize=8)
def _negators(words: tuple[str, ...]) -> set[str]:
    return set(filter(is_negator, words))


@lru_cache(maxsize=64)
def _free_words(domain: Domain, mr: MR) -> set[str]:
    """The words that may stand outside any slot's phrase."""
    words = {*domain.fillers, *_PUNCTUATION, *domain.acts[mr.act].companions}
    for name, value in (slot for slot in mr.slots if slot.name in domain.slots):
        slot = domain.slots[name]
        words |= slot.companions
        phrases = [*slot.cues] if slot.kind != "boolean" else []
        if value in slot.special and slot.kind == "boolean":
            phrases += [*slot.values[YES].phrases, *slot.values.get(value, _NO_WORDING).phrases]
        if value in slot.special and (markers := domain.markers.get(value)):
            words |= markers.companions
            phrases += [phrase for role in MARKER_ROLES for phrase in getattr(markers, role)]
        words.update(word for phrase in phrases for word in phrase)
    return words


def _denials(domain: Domain, mr: MR) -> int:
    denied = (domain.slots.get(name) for name, value in mr.slots if value == NO)
    return sum(slot is not None and slot.kind == "boolean" for slot in denied)
