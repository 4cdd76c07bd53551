"""The crowd's ratings of biographies by people, by templates and by the original planner.

They are from Mahlaza, Keet, Dunn and Poulter (arXiv:2106.14613).
"""

import csv
import io
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from mr2text.data import InputError, data_file
from mr2text.data.files import read_text

_WRITERS = {"H": "people", "T": "templates", "ML": "network"}
_MARKS = {"very bad": 1, "bad": 2, "neutral": 3, "nuetral": 3, "good": 4, "very good": 5}
_REMEDY = "delete the file to download it again"


class RatedText(NamedTuple):
    writer: str
    person: int
    text: str
    naturalness: list[int]  # each worker's mark, from 1 to 5; none if the text was not rated
    quality: list[int]


def planner_study() -> list[RatedText]:
    """Every text of the study, with its marks."""
    path = data_file("planner-study/all_texts.csv")
    rows, marks = _rows(read_text(path)), [_marks("naturalness"), _marks("quality")]
    if not rows:
        raise InputError(f"{path} has no texts; {_REMEDY}")
    try:
        return [
            RatedText(
                _WRITERS[row["Type"]],
                int(row["Inner ID"].removeprefix(f"T{row['Type']}")),
                row["Text"].strip(),
                *(each.get(row["Inner ID"], []) for each in marks),
            )
            for row in rows
        ]
    except (KeyError, AttributeError, ValueError):
        raise InputError(
            f"{path}: expected Inner ID, Type and Text, separated by tabs; {_REMEDY}"
        ) from None


def _marks(criterion: str) -> dict[str, list[int]]:
    """The table has a column for each text, and a row for each round of ratings."""
    path, name = data_file("planner-study/judgements.zip"), f"{criterion}.csv"
    marks: dict[str, list[int]] = {}
    try:
        with ZipFile(path) as archive:
            rows = _rows(archive.read(name).decode("utf-8-sig"))
        for text, mark in (cell for row in rows for cell in row.items() if all(cell)):
            marks.setdefault(text, []).append(_MARKS[mark.strip().lower()])
    except (BadZipFile, KeyError, ValueError):
        raise InputError(
            f"{path}: expected {name}, with marks from Very bad to Very good; {_REMEDY}"
        ) from None
    return marks


def _rows(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(table, newline=""), delimiter="\t"))
