"""A stricter reader than the aligner, for texts that we write ourselves.

The aligner must accept what people write, and is blind to anything that is no slot. Consensus
learns to please such a judge. The guard asks instead that every word has a reason to be there.
"""

from collections.abc import Iterable, Iterator

from ..data.mr import MR
from .aligner import Alignment
from .domain import NO, Domain
from .negation import is_negator
from .words import Phrase, phrase_of, split_words

_PUNCTUATION = {".", ","}
_SUBJECTS, _VERBS = {"it", "they", "there"}, {"is", "are", "has", "have", "can", "'s"}
_CLAUSE_OPENERS = {".", "and", "but", "however", "although", "though", "while"}
_MAX_NOUN_PHRASE = 12


def objections(domain: Domain, alignment: Alignment) -> list[str]:
    """Why the text is not a faithful one, over and above the aligner's errors."""
    words = split_words(alignment.text)
    stated = [
        any(span.start <= start < span.end for span in alignment.spans) for start, _ in words.spans
    ]
    # A name's own words mean nothing here, whatever they are.
    copies = [span for span in alignment.spans if span.rule == "copy"]
    keys = [
        "" if any(span.start <= start < span.end for span in copies) else key
        for key, (start, _) in zip(words.keys, words.spans, strict=True)
    ]
    loose = [key for key, in_span in zip(keys, stated, strict=True) if not in_span]
    return [
        *_inexact_values(domain, alignment),
        *_unsupported_words(domain, alignment.mr, loose),
        *_misplaced_values(domain, alignment),
        *(f"says {' '.join(phrase)!r}" for phrase in _occurring(domain.misleading, keys)),
        *_headless_phrases(domain, keys, stated),
        *_run_ons(domain, keys),
        *_loose_ends(domain, keys, stated),
        *_idle_sentences(domain, alignment),
    ]


def unlicensed(domain: Domain, mr: MR, tokens: Iterable[str]) -> frozenset[str]:
    """The tokens that no text for this MR could hold and pass the guard."""
    if not domain.fillers:
        return frozenset()
    allowed = _free_words(domain, mr)
    for name, value in mr.slots:
        if (slot := domain.slots.get(name)) and not slot.copied:
            allowed.update(phrase_of(value))
            # "No" is mostly said by denying a phrase for "yes".
            for wording in slot.values.values() if value == NO else [slot.values[value]]:
                allowed.update(w for phrase in wording.phrases + wording.grades for w in phrase)
    may_deny = _denials(domain, mr) > 0
    return frozenset(
        token
        for token in tokens
        if not all(w in allowed or (may_deny and is_negator(w)) for w in phrase_of(token))
    )


def _free_words(domain: Domain, mr: MR) -> set[str]:
    """The words that may stand outside any slot's phrase."""
    words = {*domain.fillers, *_PUNCTUATION}
    for slot in (domain.slots[name] for name, _ in mr.slots if name in domain.slots):
        words |= slot.companions
        if slot.kind == "scalar":
            words.update(word for cue in slot.cues for word in cue)
    return words


def _denials(domain: Domain, mr: MR) -> int:
    denied = (domain.slots.get(name) for name, value in mr.slots if value == NO)
    return sum(slot is not None and slot.kind == "boolean" for slot in denied)


def _inexact_values(domain: Domain, alignment: Alignment) -> Iterator[str]:
    """ "Cheap" for "less than £20" loses a fact, the reverse invents one, and both is a repeat."""
    for (name, value), mentions in alignment.support.items():
        slot = domain.slots[name]
        rules = ("copy",) if slot.copied else ("phrase", "grade", "topic")
        for mention in mentions:
            if (
                mention.rule not in rules
                or mention.negated
                or mention.value not in slot.parts(value)
            ):
                yield f"{name} is only paraphrased"
        expected = len(slot.parts(value)) * alignment.mr.slots.count((name, value))
        if len(mentions) > expected:
            yield f"{name} is said twice"


def _unsupported_words(domain: Domain, mr: MR, loose: list[str]) -> Iterator[str]:
    if not domain.fillers:
        return
    free, denials = _free_words(domain, mr), _denials(domain, mr)
    for word in loose:
        if is_negator(word) and denials:
            denials -= 1
        elif word not in free:
            yield f"no slot supports {word!r}"


def _misplaced_values(domain: Domain, alignment: Alignment) -> Iterator[str]:
    """A landmark must follow "near"; no other name may, and the subject takes no article."""
    for span in alignment.spans:
        before = phrase_of(alignment.text[: span.start])
        if domain.slots[span.slot].subject and before[-1:] in (("a",), ("an",), ("the",)):
            yield f"{span.slot} has an article"
        for name, slot in domain.slots.items():
            follows = any(before[-len(phrase) :] == phrase for phrase in slot.after)
            if slot.after and span.rule == "copy" and follows != (name == span.slot):
                yield f"{span.slot} is in the wrong place"


def _idle_sentences(domain: Domain, alignment: Alignment) -> Iterator[str]:
    """Padding: consensus favours texts as long as the samples, which ramble when an MR is short."""
    first_mentions = {(span.slot, span.value): span for span in reversed(alignment.spans)}
    informative = {span.sentence for span in first_mentions.values()}
    if domain.fillers and alignment.mr.slots and len(informative) < len(alignment.sentences):
        yield "a sentence says nothing new"


def _run_ons(domain: Domain, keys: list[str]) -> Iterator[str]:
    """A clause that starts with no stop or conjunction before it: "serves Thai food it is near"."""
    for before, key, after in zip(keys, keys[1:], keys[2:], strict=False):
        starts_clause = key in _SUBJECTS and after in _VERBS
        if domain.fillers and starts_clause and before not in _CLAUSE_OPENERS:
            yield "two sentences run together"


def _loose_ends(domain: Domain, keys: list[str], stated: list[bool]) -> Iterator[str]:
    """Banning "riverside" must not leave "and is in the."."""
    for key, in_span, after in zip(keys, stated, keys[1:], strict=False):
        is_last = after == "." or (key == "the" and after in _CLAUSE_OPENERS)
        if is_last and not in_span and key in domain.fillers and key not in domain.heads:
            yield f"a clause ends on {key!r}"


def _occurring(phrases: Iterable[Phrase], keys: list[str]) -> Iterator[Phrase]:
    text = f" {' '.join(keys)} "
    return (phrase for phrase in phrases if f" {' '.join(phrase)} " in text)


def _headless_phrases(domain: Domain, keys: list[str], stated: list[bool]) -> Iterator[str]:
    """Banning "restaurant" must not leave "a family-friendly" without its noun."""
    if not domain.heads:
        return
    for start in (i for i, key in enumerate(keys) if key in ("a", "an") and not stated[i]):
        for i in range(start + 1, min(len(keys), start + _MAX_NOUN_PHRASE)):
            if keys[i] in domain.heads and keys[i + 1 : i + 2] != [""]:
                break
            if not stated[i] and keys[i] not in ("and", ",") and keys[i] in {*domain.fillers, "."}:
                yield f"{keys[start]!r} has no noun"
                break
