"""The faithful method's inputs: words that a member may not write, and words that it should."""

from mr2text.data import MR
from mr2text.english.words import Phrase, phrase_of
from mr2text.neural import EncoderDecoder
from mr2text.slug2slug.delex.placeholders import placeholder_slot
from mr2text.slug2slug.domain.schema import Domain, SlotType
from mr2text.slug2slug.inputs import Input, member_input

from .guard.licence import unlicensed


def licensed_input(domain: Domain, mr: MR, network: EncoderDecoder) -> Input:
    """The member's input, with every word banned that the guard would always object to."""
    source, banned, _ = member_input(domain, mr, network)
    return Input(source, banned | unlicensed(domain, mr, network.target.words))


def insistent_input(domain: Domain, mr: MR, network: EncoderDecoder) -> Input:
    """The same, with the tokens that would begin to state each value."""
    given = licensed_input(domain, mr, network)
    groups = [frozenset([token]) for token in given.source if placeholder_slot(token)]
    for name, value in mr.slots:
        slot = domain.slots[name]
        for part in slot.parts(value):
            if phrases := _stating(slot, part):
                groups.append(frozenset(t for t in network.target.words if phrase_of(t) in phrases))
    return given._replace(wanted=tuple(groups))


def _stating(slot: SlotType, value: str) -> set[Phrase]:
    """A listed value's phrases, and its own first word: "third", for "third person"."""
    if slot.kind == "boolean":
        return {phrase for wording in slot.values.values() for phrase in wording.phrases}
    if value not in slot.values or slot.copied:
        return set()
    wording, own = slot.values[value], phrase_of(value)
    return {own, own[:1], *wording.phrases, *wording.grades}
