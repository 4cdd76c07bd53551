"""The last step: align the examples with the draft, and demand no more than they give."""

from collections import Counter
from collections.abc import Sequence

from mr2text.data import Example, Slot
from mr2text.english.tokens import tokenise
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain

from .draft import Draft

_CHECKABLE = 0.5  # the share of a value's rows in which the aligner must find it
_OFTEN, _SELDOM = 0.15, 0.01
_CARELESS = 0.05  # the share of texts that spell out a value whose slot their MR lacks


def review(draft: Draft, domain: Domain, examples: Sequence[Example]) -> None:
    given: Counter[Slot] = Counter()
    found: Counter[Slot] = Counter()
    repeated: Counter[str] = Counter()
    added: Counter[str] = Counter()
    misread: Counter[str] = Counter()
    careless = 0
    for example in examples:
        alignment = align_slots(domain, example.mr, example.text)
        said = {Slot(span.slot, span.value) for span in alignment.spans}
        for name, value in example.mr.slots:
            for part in (Slot(name, each) for each in domain.slots[name].parts(value)):
                given[part] += 1
                found[part] += (name, value) in alignment.support or part in said
        repeated.update(alignment.repeated)
        added.update(alignment.added)
        misread.update(span.slot for span in alignment.spans if span.rule == "special")
        careless += any(
            len(domain.slots[span.slot].values) > 1
            and not example.mr.values(span.slot)
            and example.text[span.start : span.end].lower() == span.value.lower()
            for span in alignment.spans
        )

    for name, slot in draft.slots.items():
        own = [part for part in given if part.name == name]
        uses, hits = sum(given[part] for part in own), sum(found[part] for part in own)
        if not uses or slot.settings.get("silent"):
            continue
        slot.comment += f" The aligner finds {hits / uses:.0%}."
        slot.settings["unchecked"] = [
            value
            for value in (*slot.values, *sorted(slot.special))
            if found[Slot(name, value)] < _CHECKABLE * max(1, given[Slot(name, value)])
        ]
        if misread[name] > _SELDOM * len(examples) and not slot.special:
            slot.settings["cues"] = slot.settings["cues"][:1]  # its own name, and no chance word
        slot.settings["restated"] = repeated[name] > _OFTEN * uses and bool(slot.values)
        slot.settings["free"] = len(slot.parts) == 1 and added[name] + repeated[name] > uses / 20
    # Writers who add slots are careless, so their MRs need denoising. Elsewhere, a slot that the
    # aligner misses has more likely been put in other words.
    draft.settings["trusted"] = careless < _CARELESS * len(examples)
    if any("i" in tokenise(example.text) for example in examples):
        draft.settings["spellings"] = {"i": "I", "i'm": "I'm", "i'd": "I'd", "i've": "I've"}
