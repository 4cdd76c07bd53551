"""The sentences that a domain file gives for an act, for when no network can be trusted."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from mr2text.data.mr import MR, Slot
from mr2text.english.grammar import PLURAL_VERBS
from mr2text.english.plain import VALUE, saying
from mr2text.english.tokens import Tokens, tokenise
from mr2text.english.words import spaced

from ..aligner.negation import is_negator
from ..delex.placeholders import placeholder
from .schema import ASKED, DONTCARE, NO, YES, Domain


def domain_sentences(domain: Domain, mr: MR) -> Iterator[Tokens]:
    """Each of the act's sentences whose fields the MR can fill, as tokens with placeholders."""
    act = domain.acts[mr.act]
    for sentence in act.sentences:
        filled = [_filled(domain, sentence, slots) for slots in domain.by_subject(mr)]
        if all(filled):
            yield (*(token for tokens in filled for token in tokens), *tokenise(act.ending))


def plain_sentence(domain: Domain, subject: Sequence[str], slot: Slot | None) -> list[str]:
    """One slot in so many words. Without the subject's tokens, it is about "it"."""
    if slot is None:
        return ["this", "is", *(subject or ["all"]), "."]
    if fact := _fact(domain, slot):
        return [*(subject or ["it"]), *fact, "."]
    slot_type = domain.slots[slot.name]
    label = tokenise(spaced(slot_type.label))
    if slot_type.subject:
        return ["this", "is", *_value(domain, slot), "."]
    if slot.value == ASKED:
        return ["what", "about", "the", *label, "?"]
    if slot.value in slot_type.special:
        return ["there", "is", "no", "information", "on", "the", *label, "."]
    polarity = {YES: True, NO: False}.get(slot.value) if slot_type.kind == "boolean" else None
    noun, predicate = saying(slot_type.label, slot.value, polarity)
    about = [*([*subject, "'s"] if subject else ["its"]), *tokenise(noun)] if noun else subject
    return [*(about or ["it"]), *_with_value(domain, slot, predicate), "."]


def _filled(domain: Domain, sentence: str, slots: list[Slot]) -> list[str]:
    parts = re.split(r"\{([^{}]*)\}", sentence)  # fields are at the odd places
    named = parts[1::2]
    rest = [slot for slot in slots if slot.name not in named and not domain.is_free(slot.name)]
    facts = sorted(filter(None, (_fact(domain, slot) for slot in rest)), key=lambda fact: fact[0])
    fields = {
        "facts": _joined(facts, "and"),
        "plural facts": _joined([[PLURAL_VERBS.get(v, v), *words] for v, *words in facts], "and"),
        "options": _joined(facts, "or"),
        "labels": _listed([tokenise(domain.slots[slot.name].label) for slot in rest], "or"),
    }
    fields |= {slot.name: _value(domain, slot) for slot in slots if slot.name in named}
    if not all(fields.get(name) for name in named):
        return []
    return [t for i, part in enumerate(parts) for t in (fields[part] if i % 2 else tokenise(part))]


def _fact(domain: Domain, slot: Slot) -> list[str]:
    """What is said of the subject, verb first: "has 2 HDMI ports"."""
    slot_type = domain.slots[slot.name]
    if (wording := slot_type.values.get(slot.value)) and wording.says:
        return tokenise(wording.says)
    if slot.value == DONTCARE:
        return tokenise(f"has any {slot_type.label}")
    if slot.value in slot_type.special or not slot_type.says:
        return []
    says = slot_type.says
    return _with_value(domain, slot, says if VALUE in says else says + VALUE)


def _with_value(domain: Domain, slot: Slot, predicate: str) -> list[str]:
    before, found, after = predicate.partition(VALUE)
    return [*tokenise(before), *_value(domain, slot) * bool(found), *tokenise(after)]


def _value(domain: Domain, slot: Slot) -> list[str]:
    slot_type = domain.slots[slot.name]
    parts = [
        [placeholder(slot_type, part)] if slot_type.copies(part) else tokenise(part)
        for part in slot_type.parts(slot.value)
    ]
    return _listed(parts, "and")


def _joined(facts: Sequence[list[str]], conjunction: str) -> list[str]:
    """Facts with one verb share it, unless a negation would then reach too far."""

    def shared_verb(fact: list[str]) -> str:
        return " ".join(fact) if any(map(is_negator, fact)) else fact[0]

    clauses = []
    for _, same in groupby(sorted(facts, key=shared_verb), shared_verb):
        group = list(same)
        clauses.append([group[0][0], *_listed([fact[1:] for fact in group], conjunction)])
    nested = any(conjunction in clause for clause in clauses)
    return _listed(clauses, conjunction, last_comma=nested)


def _listed(items: Sequence[list[str]], conjunction: str, last_comma: bool = False) -> list[str]:
    tokens: list[str] = []
    for i, item in enumerate(items):
        last = [","] * last_comma + [conjunction]
        tokens += [*([] if i == 0 else [","] if i < len(items) - 1 else last), *item]
    return tokens
