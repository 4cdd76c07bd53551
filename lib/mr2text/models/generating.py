"""Texts for what a user gives: MRs, a split, or a table, which may be filled in."""

from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from mr2text.data import Example, InputError, group_by_mr
from mr2text.data.notation import MRLike
from mr2text.data.progress import progress
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.headers import Purpose
from mr2text.data.readers.rows import Source, has_column, read_rows
from mr2text.data.writing import check_output
from mr2text.seams.method import Method
from mr2text.seams.result import Result
from mr2text.seams.system import Names, System, listed

from .filling import Filling
from .folder import load
from .own_corpus import examples_of

Written = Generator[tuple[str, Result], None, None]  # each with its name for a message


def generate_all(
    model: str | Path | System,
    rows: Source,
    *,
    out: str | Path | None = None,
    method: str | Method = "faithful",
    texts: int = 1,
    ignore: Names = (),
    instruction: str | None = None,
    device: str = "cpu",
    mr_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> list[Result]:
    """A result for each item of a file or DataFrame.

    With `out`, only for the rows that have no text yet: that file gets the table, filled in.
    """
    if out is not None:
        check_filling(out, rows, texts)
    if not isinstance(model, System):
        model = load(model, device=device, instruction=instruction)
    elif instruction is not None:
        raise InputError("the model is loaded already; give the instruction to `load`")
    job = Job(model, method, texts, listed(ignore), FileOptions(mr_column, text_column, encoding))
    return [each for _, each in (job.of_table(rows) if out is None else job.filling(rows, out))]


def check_filling(out: str | Path, rows: Source | None, texts: int) -> None:
    """Before the model is loaded."""
    if rows is None:
        raise InputError("--out writes a table back, so it needs --input FILE")
    if texts > 1:
        raise InputError("--out writes one text a row, so it takes no --texts")
    check_output(out, rows)


class Job(NamedTuple):
    """A model, and how it is to write."""

    model: System
    method: str | Method
    texts: int
    ignore: Names
    options: FileOptions

    def of_mrs(self, mrs: Sequence[MRLike]) -> Written:
        return self._items([(mr, f"MR {n}" * (len(mrs) > 1)) for n, mr in enumerate(mrs, 1)], False)

    def of_split(self, name: str, split: str) -> Written:
        examples = examples_of(name, split, self.options)
        given = [(example.mr, example.place) for example in examples]
        grouped = not any(example.own_item for example in examples)
        return self._items(given if grouped else list(dict.fromkeys(given)), grouped)

    def of_table(self, source: Source) -> Written:
        slots, options, kept = self.model.slot_names, self.options, self.model.text_column
        if kept and not options.text_column and has_column(source, kept, options.encoding):
            options = options._replace(text_column=kept)
        # To a model that knows its slots, a column such as `description` is none of them.
        purpose: Purpose = "filling" if slots else "texts"
        rows = read_rows(source, need=("mr",), slots=slots, purpose=purpose, options=options)
        grouped = any(row.text and not row.own_item for row in rows)
        return self._items([(row.mr, row.place) for row in rows if row.mr], grouped)

    def filling(self, source: Source, out: str | Path) -> Written:
        options = self.options._replace(
            text_column=self.options.text_column or self.model.text_column
        )
        with Filling(self.model, source, Path(out), self.ignore, options) as table:
            results = self._results([mr for _, mr in table.waiting])
            for (number, _), result in zip(table.waiting, results, strict=True):
                table.put(number, result)
                yield table.place(number), result

    def _items(self, given: Sequence[tuple[MRLike, str]], grouped: bool) -> Written:
        mrs = self.model.checked(given, self.ignore)
        if grouped:
            mrs = [item.mr for item in group_by_mr(Example(mr, "") for mr in mrs)]
        return ((f"item {n}", each) for n, each in enumerate(self._results(mrs), 1))

    def _results(self, mrs: Sequence[MRLike]) -> Iterable[Result]:
        results = self.model.generate_all(mrs, method=self.method, texts=self.texts)
        return progress(results, "writing", total=len(mrs), unit="MR", leave=False)
