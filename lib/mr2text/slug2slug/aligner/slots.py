"""The slot aligner of §3.3: compare what a text says with what its MR asks for."""

from collections.abc import Sequence
from itertools import filterfalse, pairwise

from mr2text.data.mr import MR, Slot
from mr2text.seams.alignment import ERROR_KINDS, Alignment, Mention
from mr2text.seams.verdict import Judge, Verdict

from ..domain.schema import ASKED, Domain, SlotType
from .mentions import find_mentions
from .phrasing import WHOLE_PHRASES, Phrasing
from .roles import swapped_slots

_SAME_BREATH = 20  # characters; "a riverside pub by the river" is one statement, not two


def align_slots(domain: Domain, mr: MR, text: str) -> Alignment:
    """Align a text with an MR that `domain.check` has passed."""
    return (domain.aligner or align_by_phrases)(domain, mr, text)


def align_by_phrases(
    domain: Domain, mr: MR, text: str, phrasing: Phrasing = WHOLE_PHRASES
) -> Alignment:
    mentions, sentences = find_mentions(domain, mr, text, phrasing)
    errors: dict[str, list[str]] = {kind: [] for kind in ERROR_KINDS}
    support: dict[Slot, list[Mention]] = {}
    owned = _with_owners(domain, mr)
    owners = owners_in_text(domain, mentions) if any(owner for _, owner in owned) else {}
    for name, slot_type in domain.slots.items():
        said = [mention for mention in mentions if mention.slot == name]
        asked = [slot for slot in mr.slots if slot.name == name]
        if slot_type.silent or (not asked and (not said or slot_type.free)):
            continue
        unasked, unsaid = said, 0
        for slot, owner in (pair for pair in owned if pair[0].name == name):
            own = [mention for mention in said if owners.get(mention, owner) == owner]
            parts = slot_type.parts(slot.value)
            by_part = [[m for m in own if _supports(slot_type, m, part)] for part in parts]
            supporting = [mention for found in by_part for mention in found]
            unasked = list(filterfalse(set(supporting).__contains__, unasked))
            stated = zip(parts, by_part, strict=True)
            if not all(found or part in slot_type.unchecked for part, found in stated):
                unsaid += 1
                continue
            support[slot] = list(dict.fromkeys([*support.get(slot, ()), *supporting]))
            may_repeat = slot_type.subject or slot_type.free or slot.value == ASKED
            may_repeat |= slot_type.restated
            if not may_repeat and any(_statements(f) > asked.count(slot) for f in by_part):
                errors["repeated"].append(name)
        claims = _claims(slot_type, unasked, asked, all_said=not unsaid)
        wrong = min(unsaid, claims)
        errors["wrong"] += [name] * wrong
        errors["missing"] += [name] * (unsaid - wrong)
        errors["added"] += [name] * (claims - wrong)
    # Both names are there, so they keep their support, by which training pairs are made.
    errors["wrong"] += swapped_slots(domain, text, mentions)
    return Alignment(mr, text, **errors, spans=mentions, sentences=sentences, support=support)


def _with_owners(domain: Domain, mr: MR) -> list[tuple[Slot, str]]:
    """Each slot and, if the MR compares several things, the name of the one that it describes."""
    if len(groups := domain.by_subject(mr)) < 2:
        return [(slot, "") for slot in mr.slots]
    names = [slot.value for slot in mr.slots if domain.slots[slot.name].subject]
    return [(slot, name) for name, group in zip(names, groups, strict=False) for slot in group]


def _supports(slot_type: SlotType, mention: Mention, value: str) -> bool:
    agrees = slot_type.agree(mention.value, value)
    if mention.negated:  # "not cheap" will do for any other step of the scale
        return slot_type.kind == "scalar" and not agrees
    return agrees


def _statements(mentions: list[Mention]) -> int:
    """How often a value is stated. "Cheap, at under £20" elaborates, and so counts once."""
    firm = [mention for mention in mentions if mention.rule != "related" and not mention.negated]
    return 1 + sum(
        one.sentence != other.sentence
        or (one.rule == other.rule == "copy")
        or (one.value == other.value and other.start - one.end > _SAME_BREATH)
        for one, other in pairwise(firm)
    )


def _claims(slot_type: SlotType, unasked: list[Mention], asked: list[Slot], all_said: bool) -> int:
    """How many different values the text gives the slot that the MR does not."""
    values: list[str] = []
    for mention in unasked:
        denies_mr = any(slot_type.agree(mention.value, slot.value) for slot in asked)
        if mention.negated and slot_type.kind != "scalar" and not denies_mr:
            continue  # "not a pub" gives no value
        if mention.rule == "related" and asked and all_said:
            continue  # an English pub may serve pasta too
        if not any(slot_type.agree(mention.value, value) for value in values):
            values.append(mention.value)
    return len(values)


def owners_in_text(domain: Domain, mentions: Sequence[Mention]) -> dict[Mention, str]:
    """A value belongs to the subject last named, where that is clear.

    It is not clear after "A and B", nor for a value that stands just before a name.
    """
    mentions = [mention for mention in mentions if not domain.is_free(mention.slot)]
    owners, owner, last = {}, "", None
    for mention in mentions:
        if domain.slots[mention.slot].subject:
            after_subject = last and domain.slots[last.slot].subject
            joined = last and after_subject and last.sentence == mention.sentence
            owner = "" if joined else mention.value
            if last and mention.start - last.end <= 1:
                owners.pop(last, None)
        elif owner:
            owners[mention] = owner
        last = mention
    return owners


def aligner_judge(domain: Domain) -> Judge:
    """The slot aligner of §3.3, by itself."""
    return lambda mr, text: Verdict(align_slots(domain, mr, text))
