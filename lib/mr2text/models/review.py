"""Why a written text needs a look, for a table's column and for a model's card."""

from mr2text.seams.alignment import ERROR_KINDS, Unsupported
from mr2text.seams.result import Result
from mr2text.seams.system import System

from .kinds import reports_plain


def why_look(model: System, result: Result) -> str:
    """Empty if the model wrote all of it, and its judge found nothing."""
    errors = ((kind, getattr(result, kind)) for kind in ERROR_KINDS)
    reasons = [f"{kind}: {', '.join(slots)}" for kind, slots in errors if slots]
    for each in result.objections:
        words = result.text[slice(*each.span)] if isinstance(each, Unsupported) else ""
        reasons.append(f'"{words}": {each}' if words else each)
    if result.from_domain_file:
        reasons.append("a sentence from the domain file")
    if result.plain and reports_plain(model):
        reasons.append(f"a plain sentence for {', '.join(result.plain)}")
    return "; ".join(reasons)
