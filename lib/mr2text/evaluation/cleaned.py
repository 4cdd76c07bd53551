"""The aligner beside the official slot-error script, on the cleaned data of Dušek et al. 2019."""

import csv
import io
from typing import NamedTuple

from mr2text.data import MR, data_file, parse_mr
from mr2text.data.files import read_text
from mr2text.seams.alignment import Alignment
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain

NO_ERROR = "none"


class Verdicts(NamedTuple):
    """What each judge says of one slot of one reference: missing, wrong, added or none."""

    row: int  # counted from 0, under the header
    slot: str
    script: str
    aligner: str
    alignment: Alignment


def compare_with_cleaned(domain: Domain) -> list[Verdicts]:
    """Every slot of the cleaned development set in which either judge finds an error."""
    content = read_text(data_file("e2e-cleaned/devel-fixed.no-ol.csv"))
    verdicts = []
    for number, row in enumerate(csv.DictReader(io.StringIO(content, newline=""))):
        given, found = domain.check(row["orig_mr"]), parse_mr(row["mr"])
        alignment = align_slots(domain, given, row["ref"])
        ours = {slot: k for k in ("missing", "wrong", "added") for slot in getattr(alignment, k)}
        for slot in domain.slots:
            script, aligner = _scripts_verdict(slot, given, found), ours.get(slot, NO_ERROR)
            if (script, aligner) != (NO_ERROR, NO_ERROR):
                verdicts.append(Verdicts(number, slot, script, aligner, alignment))
    return verdicts


def _scripts_verdict(slot: str, given: MR, found: MR) -> str:
    asked, said = set(given.values(slot)), set(found.values(slot))
    if asked - said:
        return "wrong" if said else "missing"
    return "added" if said - asked else NO_ERROR
