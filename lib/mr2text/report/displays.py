"""Rich displays for notebooks."""

import inspect
from collections.abc import Iterable
from typing import Any

import pandas as pd
from IPython.display import Markdown

from mr2text.seams.candidates import Candidate
from mr2text.slug2slug.reranker import alignment_score


def show_source(*objects: Any) -> Markdown:
    """The library's own code for functions or classes, so that a notebook cannot misquote it."""
    code = "\n\n".join(inspect.cleandoc("\n" + inspect.getsource(each)) for each in objects)
    return Markdown(f"```python\n{code}\n```")


def candidate_table(candidates: Iterable[Candidate]) -> pd.DataFrame:
    """Candidates in the order given, with what they were ranked by."""
    rows = []
    for candidate in candidates:
        errors = candidate.alignment.verdict if candidate.alignment.errors else ""
        row = {"member": candidate.member, "text": candidate.text, "errors": errors}
        if candidate.probability is not None:
            row["probability"] = f"{candidate.probability:.3f}"
            row["s_align"] = f"{alignment_score(candidate.alignment):.2f}"
        rows.append(row | {"score": f"{candidate.score:.3f}"})
    return pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name="rank"))
