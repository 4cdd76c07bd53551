"""The judge in which a served language model marks spans. What code has computed stands."""

from collections.abc import Callable, Iterator

from mr2text.data.mr import MR
from mr2text.slug2slug.domain.schema import Domain

from .check import Check, Checker, Fault
from .comparison import Comparison
from .evidence import STATED, evidence_of, stated
from .marking import Mark
from .words import compare, unmarked, verdict, word_faults


def served_judge(mark: Callable[[MR, str], list[Mark]], domain: Domain | None = None) -> Checker:
    """The model is asked only what is unsupported. What is missing is decided by the words."""

    def judge(mr: MR, text: str) -> Check:
        found = compare(domain, mr, text)
        computed = (each._replace(strange=[]) for each in evidence_of(found))
        faults = [fault for each in computed for fault in word_faults(found, each)]
        faults += _standing(found, mark(mr, text))
        shares = [stated(found, fact) for fact in found.facts]
        said = {fact: share >= STATED for fact, share in zip(found.facts, shares, strict=True)}
        return verdict(found, said, faults, shares, unmarked(found, faults))

    return judge


def _standing(found: Comparison, marks: list[Mark]) -> Iterator[Fault]:
    """A mark on nothing but a value that code has confirmed is dropped."""
    confirmed = {place for span in found.values.confirmed() for place in found.within(span)}
    for start, end, kind, field, reason in marks:
        own = {place for place in found.within((start, end)) if found.terms[place].kind != "sign"}
        if not own or not own <= confirmed:
            yield Fault.at(found.text, (start, end), reason, kind, field)
