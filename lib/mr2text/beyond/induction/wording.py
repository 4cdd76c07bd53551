"""The second step: which words state each value, from how words and values co-occur."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from mr2text.data import Slot
from mr2text.english.grammar import FUNCTION_WORDS
from mr2text.english.words import Phrase, phrase_of
from mr2text.slug2slug.domain.schema import ASKED
from mr2text.slug2slug.domain.wordnet import synonyms

from .cover import UNASKED, cover
from .cues import find_cues, graded_rows, is_in_name
from .draft import Draft, SlotDraft, add_phrase
from .evidence import MIN_SUPPORT, Evidence, Rows, share
from .polarity import learn_yes_and_no

_MOST_KNOWN = 60


class Wording(NamedTuple):
    words: Phrase
    key: str = "phrases"  # or "grades"


class Scale:
    """One slot with listed values, and the rows of each that a wording has explained so far."""

    def __init__(self, name: str, slot: SlotDraft, evidence: Evidence) -> None:
        self.name, self.slot = name, slot
        self.rows = {value: evidence.values[Slot(name, value)] for value in slot.values}
        self.explained: dict[str, Rows] = defaultdict(int)
        self.accepted: list[tuple[str, Wording, Rows]] = []
        self._present = evidence.slots[name]
        # "Cheap" may stand for "less than £20" too, if that leaves two values that it does not fit.
        self._may_share = len(self.rows) > 3 and not slot.settings["separated"]

    def misleads(self, value: str, rows: Rows, sharing: bool = True) -> float:
        """In how many of these rows a wording for `value` would be wrong."""
        rows &= ~self.rows[value]
        wrong = (rows & self._present).bit_count()
        if wrong and sharing and self._may_share:
            wrong -= max((rows & other).bit_count() for other in self.rows.values())
        return wrong + UNASKED * (rows & ~self._present).bit_count()

    def accept(self, value: str, wording: Wording, rows: Rows) -> None:
        if wording != Wording(phrase_of(value)):
            self.slot.add(value, wording.key, wording.words)
        self.explained[value] |= rows
        self.accepted.append((value, wording, rows))

    def paraphrase(self, candidates: Mapping[Wording, Rows], sharing: bool) -> None:
        for value, rows in self.rows.items():
            taken = {wording.words for _, wording, _ in self.accepted}
            free = {each: found for each, found in candidates.items() if each.words not in taken}
            against = partial(self._against, value, free, sharing)
            for wording in cover(rows, self.explained[value], free, against):
                self.accept(value, wording, free[wording])

    def share_out(self) -> None:
        """Give each wording to the one other value whose unexplained rows often have it."""
        for value, wording, rows in list(self.accepted) if self._may_share else ():
            others = {v: each & ~self.explained[v] for v, each in self.rows.items() if v != value}
            hits = {other: (rows & each).bit_count() for other, each in others.items()}
            other, runner_up = sorted(hits, key=lambda each: -hits[each])[:2]
            own = (rows & self.rows[value]).bit_count()
            common = hits[other] >= min(0.2 * own, 0.05 * self.rows[other].bit_count())
            clear = hits[other] >= max(MIN_SUPPORT, 3 * hits[runner_up])
            if common and clear and not set(wording.words) & set("(|)"):
                self.accept(other, wording, 0)

    def _against(
        self, value: str, candidates: Mapping[Wording, Rows], sharing: bool, wording: Wording
    ) -> float:
        rows = candidates[wording]
        rates = {each: share(rows, own) for each, own in self.rows.items()}
        if sharing and rates[value] < max(rates.values()):
            return float("inf")  # it is the other value's, which will share it if it should
        return self.misleads(value, rows, sharing)


def learn_wording(draft: Draft, evidence: Evidence) -> None:
    scales = [
        Scale(name, slot, evidence) for name, slot in draft.slots.items() if "open" in slot.settings
    ]
    taken = learn_yes_and_no(draft, evidence)
    cues = find_cues(draft, evidence, taken | {phrase_of(v) for s in scales for v in s.rows})
    _own_phrases(scales, evidence, graded_rows(evidence, cues))
    _known_values(draft, evidence)
    cues = {word: name for word, name in cues.items() if _has_use_for(word, name, draft)}

    phrases = {
        phrase: rows
        for phrase, rows in evidence.phrases().items()
        if " ".join(phrase) not in cues and not any((word,) in taken for word in phrase)
    }
    grades = graded_rows(evidence, cues)
    for scale in scales:
        candidates = {Wording(p): rows for p, rows in phrases.items() if p not in taken}
        if graded := any(wording.key == "grades" for _, wording, _ in scale.accepted):
            own = {w: rows for (name, w), rows in grades.items() if name == scale.name}
            candidates |= {Wording((word,), "grades"): rows for word, rows in own.items()}
        scale.paraphrase(candidates, sharing=False)
        scale.paraphrase(candidates, sharing=True)
        scale.share_out()
        taken |= {wording.words for _, wording, _ in scale.accepted if wording.key == "phrases"}
        if graded and not scale.slot.settings["separated"]:
            scale.slot.settings["kind"] = "scalar"
    for name, slot in draft.slots.items():
        for cue in (cue for cue, owner in cues.items() if owner == name):
            add_phrase(slot.settings, "cues", (cue,))
            slot.settings["labelled"] = _is_ambiguous(slot)
        if ASKED in slot.special and slot.settings["kind"] != "boolean":
            _questions(name, slot, evidence, {p: r for p, r in phrases.items() if p not in taken})


def add_synonyms(draft: Draft) -> None:
    taken = {value.lower() for slot in draft.slots.values() for value in slot.values}
    for slot in draft.slots.values():
        for value in slot.values if slot.settings["kind"] == "categorical" else ():
            for word in synonyms(value):
                if word not in taken and word.replace(" ", "").isalpha():
                    slot.add(value, "wordnet", (word,))


def _is_ambiguous(slot: SlotDraft) -> bool:
    """Whether a copy of a value, such as "a" or "2", could be some other word of the text."""
    short = any(part.lower() in FUNCTION_WORDS or len(part) == 1 for part in slot.parts)
    return short and slot.settings["kind"] == "verbatim"


def _has_use_for(cue: str, name: str, draft: Draft) -> bool:
    slot = draft.slots[name]
    graded = any("grades" in wording for wording in slot.values.values())
    if graded or slot.special - {ASKED} or _is_ambiguous(slot):
        return True
    return ASKED in slot.special and is_in_name(cue, name)


def _own_phrases(
    scales: list[Scale], evidence: Evidence, grades: Mapping[tuple[str, str], Rows]
) -> None:
    """Most values state themselves. "High" does not: it is a grade, and needs a cue."""
    listed = [(scale, value) for scale in scales for value in scale.rows]
    for scale, value in sorted(listed, key=lambda each: -len(phrase_of(each[1]))):
        phrase = phrase_of(value)
        anywhere, by_cue = evidence.rows_with(phrase), grades.get((scale.name, " ".join(phrase)), 0)
        alone, beside_cue = (
            (rows & scale.rows[value]).bit_count() - 2 * scale.misleads(value, rows)
            for rows in (anywhere, by_cue)
        )
        shared = any(other is not scale and phrase_of(v) == phrase for other, v in listed)
        usually_cued = share(by_cue, anywhere & scale.rows[value]) >= 0.5
        everyday = value.lower() in FUNCTION_WORDS or len(value) < 3
        if len(phrase) == 1 and usually_cued and (beside_cue > max(0, alone) or shared):
            scale.accept(value, Wording(phrase, "grades"), by_cue)
        elif everyday and alone < 0 and value.isalnum():
            scale.slot.add(value, "grades", phrase)  # so that not every "a" states it
        else:
            scale.accept(value, Wording(phrase), anywhere)
            evidence.blank_out(phrase)


def _known_values(draft: Draft, evidence: Evidence) -> None:
    """Copied values that a text is unlikely to hold by chance, so that one more is an error."""
    for name, slot in draft.slots.items():
        if slot.settings["kind"] in ("verbatim", "list") and len(slot.parts) <= _MOST_KNOWN:
            slot.settings["known"] = sorted(
                value
                for value in slot.parts
                if value[0].isalpha()
                and 3 < len(value) < 40
                and evidence.rows_with(phrase_of(value)).bit_count()  # its copies are blanked out
                <= evidence.values[Slot(name, value)].bit_count() / 2
            )


def _questions(name: str, slot: SlotDraft, evidence: Evidence, phrases: dict[Phrase, Rows]) -> None:
    """Further cues, from the rows that ask for the slot."""
    known = (phrase_of(cue) for cue in slot.settings.get("cues", []))
    explained = reduce(or_, map(evidence.rows_with, known), 0)
    elsewhere = evidence.everything & ~evidence.slots[name]
    asked = evidence.values[Slot(name, ASKED)]
    for cue in cover(asked, explained, phrases, lambda p: (phrases[p] & elsewhere).bit_count()):
        add_phrase(slot.settings, "cues", cue)
