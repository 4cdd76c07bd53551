"""Tables for reading, and as CSV, Markdown and LaTeX."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from mr2text.data.files import write_atomically

_METRICS = {
    "bleu": ("BLEU", "{:.4f}"),
    "nist": ("NIST", "{:.4f}"),
    "meteor": ("METEOR", "{:.4f}"),
    "rouge_l": ("ROUGE-L", "{:.4f}"),
    "cider": ("CIDEr", "{:.4f}"),
    "slot_error_rate": ("slot errors", "{:.2%}"),
}
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}"}
_LATEX |= {sign: "\\" + sign for sign in "&%$#_{}"}


def formatted(table: pd.DataFrame, formats: Mapping[str, str] | None = None) -> pd.DataFrame:
    """The table as text. Metrics get their usual names and digits; what is absent gets a dash."""
    patterns = {metric: pattern for metric, (_, pattern) in _METRICS.items()} | dict(formats or {})

    def column(values: pd.Series) -> pd.Series:
        pattern = patterns.get(str(values.name), "{}")
        return values.map(lambda value: "–" if pd.isna(value) else pattern.format(value))

    names = {metric: name for metric, (name, _) in _METRICS.items()}
    return table.astype(object).apply(column).rename(columns=names)


def save_table(table: pd.DataFrame, folder: str | Path, name: str) -> pd.DataFrame:
    """Write `folder/tables/name` in the three formats, and return the table for display."""
    flat = table.reset_index()
    rows = [
        [" ".join(str(cell).split()) for cell in row] for row in [flat.columns, *flat.to_numpy()]
    ]
    labels = table.index.nlevels
    for suffix, text in (
        ("csv", _csv(rows)),
        ("md", _markdown(rows, labels)),
        ("tex", _latex(rows, labels)),
    ):
        write_atomically(Path(folder) / "tables" / f"{name}.{suffix}", text.encode())
    return table


def _csv(rows: list[list[str]]) -> str:
    def as_text(cell: str) -> str:
        """A spreadsheet would run a cell that starts like a formula."""
        is_formula = re.match(r"[=+\-@]", cell) and not re.fullmatch(r"[+-][\d.,]+%?", cell)
        return "'" + cell if is_formula else cell

    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(map(as_text, row) for row in rows)
    return file.getvalue()


def _markdown(rows: list[list[str]], labels: int) -> str:
    lines = [[re.sub(r"[\\`*_\[\]<>|$&~]", r"\\\g<0>", cell) for cell in row] for row in rows]
    lines.insert(1, ["---"] * labels + ["---:"] * (len(rows[0]) - labels))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _latex(rows: list[list[str]], labels: int) -> str:
    escapes = str.maketrans(_LATEX)
    head, *body = (" & ".join(cell.translate(escapes) for cell in row) + r" \\" for row in rows)
    columns = "l" * labels + "r" * (len(rows[0]) - labels)
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *body, r"\hline"]
    return "\n".join([*lines, r"\end{tabular}", ""])
