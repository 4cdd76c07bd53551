"""The crowd workers' ratings of the E2E challenge's systems (Dušek, Novikova and Rieser 2019)."""

import csv
import io

from mr2text.data import InputError, data_file
from mr2text.data.errors import unknown
from mr2text.data.files import read_text

from .judgements import Rating

_MARK_COLUMNS = {"quality": "quality", "naturalness": "natur"}


def challenge_ratings(criterion: str) -> list[tuple[str, Rating]]:
    """Each row of `quality` or `naturalness`: an MR as written, and five systems' marks."""
    if criterion not in _MARK_COLUMNS:
        raise unknown("criterion", criterion, _MARK_COLUMNS)
    path, column = data_file(f"e2e-challenge/{criterion}.csv"), _MARK_COLUMNS[criterion]
    rows: list[tuple[str, Rating]] = []
    for number, row in enumerate(csv.DictReader(io.StringIO(read_text(path), newline="")), 2):
        try:
            rows.append((row["mr"], {row[f"sys{i}"]: float(row[f"{column}{i}"]) for i in "12345"}))
        except (KeyError, TypeError, ValueError):
            raise InputError(
                f"{path}, row {number}: expected mr, sys1 to sys5, and numbers in {column}1 to "
                f"{column}5; delete the file to download it again"
            ) from None
    return rows
