"""The phrases of a yes/no slot. A phrase for yes, under a negation, is evidence for no."""

from collections.abc import Iterator

from mr2text.data import Slot
from mr2text.english.words import Phrase
from mr2text.slug2slug.aligner.negation import is_negator, open_scope
from mr2text.slug2slug.domain.schema import NO, YES

from .cover import UNASKED, cover
from .draft import Draft, SlotDraft
from .evidence import Evidence, Rows, phrases_in, rows_by_feature


def learn_yes_and_no(draft: Draft, evidence: Evidence) -> set[Phrase]:
    """Returns the phrases that it has given a meaning."""
    slots = {name: s for name, s in draft.slots.items() if s.settings["kind"] == "boolean"}
    found = rows_by_feature(map(_with_polarity, evidence.words), 2) if slots else {}
    return {p for name, slot in slots.items() for p in _phrases(name, slot, evidence, found)}


def _phrases(
    name: str, slot: SlotDraft, evidence: Evidence, found: dict[tuple[Phrase, bool], Rows]
) -> set[Phrase]:
    yes, no = evidence.values[Slot(name, YES)], evidence.values[Slot(name, NO)]
    absent = evidence.everything & ~evidence.slots[name]
    right: dict[tuple[Phrase, str], Rows] = {}
    for phrase in dict.fromkeys(phrase for phrase, _ in found):
        plain, denied = found.get((phrase, False), 0), found.get((phrase, True), 0)
        right[phrase, YES], right[phrase, NO] = plain & yes | denied & no, plain & no | denied & yes

    def against(sense: tuple[Phrase, str]) -> float:
        rows = found.get((sense[0], False), 0) | found.get((sense[0], True), 0)
        wrong = rows & (yes | no) & ~right[sense]
        return wrong.bit_count() + UNASKED * (rows & absent).bit_count()

    taken = set()
    for phrase, value in cover(yes | no, 0, right, against):
        if phrase not in taken:
            slot.add(value, "phrases", phrase)
            taken.add(phrase)
    return taken


def _with_polarity(words: list[str]) -> Iterator[tuple[Phrase, bool]]:
    for start, phrase in phrases_in(words):
        if not any(map(is_negator, phrase)):
            before = words[:start]
            if len(before) > 2 and before[-1] in ("and", ","):  # the next item of a list
                before = before[:-2]
            yield phrase, open_scope(before) is not None
