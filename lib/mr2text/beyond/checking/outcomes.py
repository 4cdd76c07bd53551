"""What became of each row of a table, and the files that show it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mr2text.data.files import write_atomically
from mr2text.data.readers.entries import Entry
from mr2text.data.readers.rows import Source, name_of
from mr2text.data.writing import check_output, write_table

from .check import Check
from .review import Reviewed, review_page

_PAGES = (".html", ".htm")


class Outcome(NamedTuple):
    """A row's check, or else why it has none."""

    entry: Entry
    check: Check | None
    error: str = ""

    def to_json(self) -> dict[str, Any]:
        if self.check:
            return self.check.to_json()
        entry = self.entry
        return {
            **({} if entry.id is None else {"id": entry.id}),
            **{"mr": entry.written, "text": entry.text, "ok": False, "missing": []},
            **{"unsupported": [], "coverage": 0.0, "support": 0.0},
            "error": f"{entry.place}: {self.error}",
        }


def check_out(path: str | Path | None, source: Source) -> None:
    """Refuse, before any work, a path that cannot take the outcomes."""
    if path is not None:
        check_output(path, source, _PAGES)


def write_outcomes(path: str | Path, source: Source, outcomes: Sequence[Outcome]) -> None:
    """The user's table with the verdicts, or a page to review them."""
    if Path(path).suffix.casefold() in _PAGES:
        page = review_page(list(map(_reviewed, outcomes)), Path(name_of(source)).name)
        write_atomically(Path(path), page.encode())
    else:
        write_table(path, source, [each.entry for each in outcomes], list(map(_columns, outcomes)))


def _reviewed(outcome: Outcome) -> Reviewed:
    mr = outcome.entry.mr
    fields = [
        (name, f"{mr.subjects[place]} → {value}" if mr and mr.subjects else value)
        for place, (name, value) in enumerate(mr.slots if mr else ())
    ]
    return Reviewed(outcome.entry.place.rpartition(", ")[2], outcome.to_json(), fields)


def _columns(outcome: Outcome) -> dict[str, Any]:
    verdict, check = outcome.to_json(), outcome.check
    spans = (
        f'{each["kind"]}: "{each["text"]}": {each["reason"]}' for each in verdict["unsupported"]
    )
    return {
        "ok": verdict["ok"],
        "unsupported": "\n".join(spans),
        "missing": check.listed_missing() if check else "",
        "coverage": check and check.coverage,
        "support": check and check.support,
        "error": outcome.error,
    }
