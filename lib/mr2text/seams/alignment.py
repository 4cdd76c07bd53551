"""What a text gets right and wrong about its MR."""

from dataclasses import dataclass, field
from typing import Any

from mr2text.data.mr import MR, Slot
from mr2text.english.words import Span

from .highlight import marked_html

ERROR_KINDS = ("missing", "wrong", "added", "repeated")


@dataclass(frozen=True)
class Mention:
    """`text[start:end]` says that `slot` has `value` or, if `negated`, that it has not."""

    slot: str
    value: str
    start: int
    end: int
    sentence: int
    rule: str  # how it was found: one of the gazetteer's roles
    negated: bool = False


class Unsupported(str):
    """An objection to particular words of a text. As a string, it is the reason."""

    span: Span

    def __new__(cls, reason: str, span: Span = (0, 0)) -> "Unsupported":
        objection = super().__new__(cls, reason)
        objection.span = span
        return objection


@dataclass(frozen=True)
class Alignment:
    """A text, the spans in it that state slots, and the names of the slots that it gets wrong."""

    mr: MR
    text: str
    missing: list[str]  # in the MR, not in the text
    wrong: list[str]  # in the text with another value in place of the MR's
    added: list[str]  # in the text, on top of what the MR gives
    repeated: list[str]  # stated more than once
    spans: list[Mention] = field(repr=False)
    sentences: list[Span] = field(repr=False)
    support: dict[Slot, list[Mention]] = field(repr=False)  # the slots that are stated rightly

    @property
    def errors(self) -> int:
        return len(self.missing) + len(self.wrong) + len(self.added) + len(self.repeated)

    @property
    def verdict(self) -> str:
        """The errors in words."""
        found = [f"{k}: {', '.join(getattr(self, k))}" for k in ERROR_KINDS if getattr(self, k)]
        return "; ".join(found) or "no slot error found"

    def to_json(self) -> dict[str, Any]:
        errors = {kind: getattr(self, kind) for kind in ERROR_KINDS}
        return {"mr": str(self.mr), "text": self.text, **errors}

    def _repr_html_(self) -> str:
        names = [slot.name for slot in self.mr.slots] + [span.slot for span in self.spans]
        order, marks = list(dict.fromkeys(names)), []
        for span in self.spans:
            value = "" if span.rule == "copy" else f"{'≠' if span.negated else '='}{span.value}"
            marks.append((span.start, span.end, span.slot + value, order.index(span.slot)))
        return marked_html(str(self.mr), self.text, marks, self.verdict)
