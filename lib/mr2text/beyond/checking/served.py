"""The judge in which a served language model marks spans. What code has computed stands."""

from collections.abc import Callable, Iterator

from mr2text.data.mr import MR
from mr2text.slug2slug.domain.schema import Domain

from .check import Check, Checker, Fault
from .comparison import Comparison
from .evidence import evidence_of
from .marking import Mark
from .words import by_words, compare, word_faults


def served_judge(mark: Callable[[MR, str], list[Mark]], domain: Domain | None = None) -> Checker:
    """The model is asked only what is unsupported. What is missing is decided by the words."""

    def judge(mr: MR, text: str) -> Check:
        found = compare(domain, mr, text)
        computed = (each._replace(strange=[]) for each in evidence_of(found))
        faults = [fault for each in computed for fault in word_faults(found, each)]
        return by_words(found, [*faults, *_standing(found, mark(mr, text))])

    return judge


def _standing(found: Comparison, marks: list[Mark]) -> Iterator[Fault]:
    """A mark on nothing but a value that code has confirmed is dropped."""
    confirmed = {place for span in found.values.confirmed() for place in found.within(span)}
    for start, end, kind, field, reason in marks:
        own = {place for place in found.within((start, end)) if found.terms[place].kind != "sign"}
        if not own or not own <= confirmed:
            yield Fault.at(found.text, (start, end), reason, kind, field)
