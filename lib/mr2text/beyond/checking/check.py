"""The verdict of a judge that needs no domain, and the ways to show it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from mr2text.data.mr import MR
from mr2text.english.words import Span
from mr2text.seams.alignment import Unsupported
from mr2text.seams.highlight import marked_html
from mr2text.seams.verdict import Verdict

_ORANGE = 5  # among the tints of `marked_html`
_MARK, _UNMARK = "\x1b[31;4m", "\x1b[0m"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Fault(Unsupported):
    """Words that the data does not support: `start`, `end`, their `text`, and the `reason`."""

    start: int
    end: int
    text: str
    reason: str

    @classmethod
    def at(cls, text: str, span: Span, reason: str) -> "Fault":
        fault = cls(reason, span)
        vars(fault).update(start=span[0], end=span[1], text=text[slice(*span)], reason=reason)
        return fault


@dataclass(frozen=True)
class Check(Verdict):
    """What a text leaves out of its data, and what it says beyond it."""

    coverage: float = 1.0  # how much of the data the text states
    support: float = 1.0  # how much of the text the data bears out

    @property
    def mr(self) -> MR:
        return self.alignment.mr

    @property
    def text(self) -> str:
        return self.alignment.text

    @property
    def missing(self) -> list[str]:
        return self.alignment.missing

    def to_json(self) -> dict[str, Any]:
        keys = ("start", "end", "text", "reason")
        return {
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
            yield f"missing: {', '.join(self.missing)}"
        for each in self.unsupported:
            yield f'unsupported: "{self.text[slice(*each.span)]}": {each}'

    def __repr__(self) -> str:
        return self.shown()

    def _repr_html_(self) -> str:
        marks = [(*each.span, str(each), _ORANGE) for each in self.unsupported]
        verdict = f"missing: {', '.join(self.missing)}" if self.missing else "nothing is missing"
        scores = f"coverage {self.coverage:.2f}, support {self.support:.2f}"
        below = f"{'ok' if self.ok else 'not ok'}; {verdict}; {scores}"
        return marked_html(str(self.mr), self.text, marks, below)


Checker = Callable[[MR, str], Check]  # a `Judge` whose verdicts are checks


def summary(checks: Sequence[Check]) -> str:
    coverage, support = (fmean(getattr(c, key) for c in checks) for key in ("coverage", "support"))
    return (
        f"{sum(each.ok for each in checks)} of {len(checks)} ok; "
        f"{sum(bool(each.missing) for each in checks)} with a missing fact; "
        f"{sum(bool(each.unsupported) for each in checks)} with unsupported words; "
        f"mean coverage {coverage:.2f}, support {support:.2f}"
    )


def _inert(text: str) -> str:
    return _CONTROL.sub(lambda sign: " " if sign[0].isspace() else ascii(sign[0])[1:-1], text)
