"""Aligning what a user gives: one MR and text, or a table of them."""

from mr2text.data.errors import located
from mr2text.data.notation import MRLike
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.rows import Source, check_text, read_rows
from mr2text.seams.alignment import Alignment
from mr2text.slug2slug.aligner.slots import align_slots

from .domains import DomainLike, load_domain


def align(domain: DomainLike, mr: MRLike, text: str) -> Alignment:
    """Find the MR's slots in the text. `domain` is a model's name or folder, or a domain file."""
    loaded = load_domain(domain)
    return align_slots(loaded, loaded.spelt(mr), check_text(text))


def align_all(
    domain: DomainLike,
    rows: Source,
    *,
    mr_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> list[Alignment]:
    """Align each row of a file or DataFrame that has MRs and texts."""
    loaded, alignments = load_domain(domain), []
    options = FileOptions(mr_column, text_column, encoding)
    table = read_rows(rows, need=("mr", "text"), slots=loaded.slot_names, options=options)
    for mr, text, place, _ in table:
        with located(place):
            alignments.append(align(loaded, mr or "", text or ""))
    return alignments
