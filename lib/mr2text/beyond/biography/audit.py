"""How faithful a set of biographies is to its records, and how much it drones."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from mr2text.data import MR, InputError
from mr2text.english.words import phrase_of
from mr2text.seams.alignment import Alignment
from mr2text.slug2slug.domain.schema import Domain

from .checker import DANGLING, PLACEHOLDER, PRONOUN, TENSE, read_biography
from .domain import PeopleDomain
from .record import without_tail


def audit_biographies(domain: Domain, mrs: Sequence[MR], texts: Sequence[str]) -> dict[str, float]:
    """The share of the values that are stated, then the share of the texts with each fault."""
    if not isinstance(domain, PeopleDomain):
        raise InputError("this needs a domain of people's records, such as wikiperson")
    pairs = zip(mrs, texts, strict=True)
    readings = [read_biography(domain, domain.check(mr), text) for mr, text in pairs]
    needed = sum(reading.values for reading in readings)
    stated = sum(reading.stated for reading in readings)
    faults = {"placeholder": PLACEHOLDER, "pronoun": PRONOUN, "dangling": DANGLING, "tense": TENSE}
    return {
        "stated": stated / max(1, needed),
        "unsupported": fmean(bool(reading.alignment.added) for reading in readings),
        "misplaced": fmean(bool(reading.alignment.wrong) for reading in readings),
        **{
            key: fmean(fault in each.objections for each in readings)
            for key, fault in faults.items()
        },
        "same_opening": fmean(_opens_alike(each.alignment) for each in readings),
        "full_name": fmean(_full_names(domain, each.alignment) >= 3 for each in readings),
    }


def _opens_alike(read: Alignment) -> bool:
    """Whether three sentences in a row begin with one word. "Quill's" begins with "Quill"."""
    firsts = [phrase_of(read.text[start:end])[0] for start, end in read.sentences]
    return any(len(list(run)) >= 3 for _, run in groupby(firsts))


def _full_names(domain: PeopleDomain, read: Alignment) -> int:
    return read.text.count(without_tail(read.mr.values(domain.subject)[0]))
