"""The verdict of a judge that needs no domain, and the ways to show it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from textwrap import shorten
from typing import Any

from mr2text.data.characters import printable
from mr2text.data.mr import MR
from mr2text.english.words import Span
from mr2text.seams.alignment import Unsupported
from mr2text.seams.highlight import marked_html
from mr2text.seams.verdict import Verdict

CONTRADICTED, UNVERIFIABLE, OPINION = KINDS = "contradicted", "unverifiable", "opinion"
MISSING = "missing"
ALLOWABLE = MISSING, OPINION

_LISTED, _SHOWN = 12, 600  # missing fields, and characters of a record
_ORANGE = 5  # among the tints of `marked_html`
_MARK, _UNMARK = "\x1b[31;4m", "\x1b[0m"


class Fault(Unsupported):
    """Words that the data does not support: `start`, `end`, their `text`, and the `reason`.

    `kind` is one of `KINDS`, and `field` names the part of the data that they conflict with.
    """

    start: int
    end: int
    text: str
    reason: str
    kind: str
    field: str | None

    @classmethod
    def at(
        cls, text: str, span: Span, reason: str, kind: str = UNVERIFIABLE, field: str | None = None
    ) -> "Fault":
        fault = cls(reason, span)
        vars(fault).update(start=span[0], end=span[1], text=text[slice(*span)])
        vars(fault).update(reason=reason, kind=kind, field=field)
        return fault


@dataclass(frozen=True)
class Check(Verdict):
    """What a text leaves out of its data, and what it says beyond it."""

    coverage: float = 1.0  # how much of the data the text states
    support: float = 1.0  # how much of the text the data bears out
    allowed: frozenset[str] = frozenset()  # of `ALLOWABLE`: still listed, but no fault
    id: Any = None  # the user's own, for a row of a table
    grades: Sequence[tuple[str, float]] = field(default=(), compare=False)  # each fact's coverage

    @property
    def mr(self) -> MR:
        return self.alignment.mr

    @property
    def text(self) -> str:
        return self.alignment.text

    @property
    def missing(self) -> list[str]:
        return self.alignment.missing

    @property
    def faults(self) -> tuple[int, int]:
        counted = (
            each for each in self.objections if getattr(each, "kind", "") not in self.allowed
        )
        return 0 if MISSING in self.allowed else self.alignment.errors, len(list(counted))

    def excusing(self, allow: Iterable[str], is_ignored: Callable[[str], bool]) -> "Check":
        """The same check, in which the ignored fields need not be stated."""
        missing = [name for name in self.missing if not is_ignored(name)]
        grades = [grade for name, grade in self.grades if not is_ignored(name)]
        return replace(
            self,
            alignment=replace(self.alignment, missing=missing),
            coverage=round(fmean(grades or [1]), 3),
            allowed=frozenset(allow),
        )

    def to_json(self) -> dict[str, Any]:
        keys = ("start", "end", "text", "reason", "kind", "field")
        return {
            **({} if self.id is None else {"id": self.id}),
            "mr": str(self.mr),
            "text": self.text,
            "ok": self.ok,
            "missing": self.missing,
            "unsupported": [{key: vars(each)[key] for key in keys} for each in self.unsupported],
            "coverage": self.coverage,
            "support": self.support,
        }

    def shown(self, colour: bool = False) -> str:
        """For a terminal. Control characters in the text or the MR cannot act on it."""
        parts, position = [], 0
        for start, end in (each.span for each in self.unsupported if colour):
            before, marked = self.text[position:start], self.text[start:end]
            parts += [_inert(before), _MARK, _inert(marked), _UNMARK]
            position = end
        head = f"{'ok' if self.ok else 'not ok'}: {''.join(parts)}{_inert(self.text[position:])}"
        return "\n  ".join([head, *map(_inert, self._findings())])

    def _findings(self) -> Iterator[str]:
        if self.missing:
            yield f"missing: {self.listed_missing()}"
        for each in self.unsupported:
            yield f'unsupported: "{self.text[slice(*each.span)]}": {each} ({vars(each)["kind"]})'

    def listed_missing(self) -> str:
        """A summary of a large record leaves out hundreds of fields."""
        more = len(self.missing) - _LISTED
        return ", ".join(self.missing[:_LISTED]) + f", and {more} more" * (more > 0)

    def __repr__(self) -> str:
        return self.shown()

    def _repr_html_(self) -> str:
        marks = [(*each.span, str(each), _ORANGE) for each in self.unsupported]
        verdict = f"missing: {self.listed_missing()}" if self.missing else "nothing is missing"
        scores = f"coverage {self.coverage:.2f}, support {self.support:.2f}"
        below = f"{'ok' if self.ok else 'not ok'}; {verdict}; {scores}"
        return marked_html(shorten(str(self.mr), _SHOWN, placeholder=" …"), self.text, marks, below)


Checker = Callable[[MR, str], Check]  # a `Judge` whose verdicts are checks


def summary(checks: Sequence[Check], rows: int = 0) -> str:
    """`rows` may count some that could not be judged."""
    unjudged = f"; {rows - len(checks)} not judged" * (rows > len(checks))
    if not checks:
        return unjudged.removeprefix("; ")
    coverage, support = (fmean(getattr(c, key) for c in checks) for key in ("coverage", "support"))
    return (
        f"{sum(each.ok for each in checks)} of {max(rows, len(checks))} ok; "
        f"{sum(bool(each.missing) for each in checks)} with a missing fact; "
        f"{sum(bool(each.unsupported) for each in checks)} with unsupported words; "
        f"mean coverage {coverage:.2f}, support {support:.2f}{unjudged}"
    )


def _inert(text: str) -> str:
    return printable(re.sub(r"[\t\n\r\u2028\u2029]", " ", text), keep="")
