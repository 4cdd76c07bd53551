"""What a judge says of a text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from mr2text.data.mr import MR

from .alignment import Alignment, Unsupported


@dataclass(frozen=True)
class Verdict:
    alignment: Alignment  # what is stated and where; what is missing, wrong, added or repeated
    objections: Sequence[str] = ()  # the reasons for anything else that is held against the text

    @classmethod
    def of(
        cls, mr: MR, text: str, missing: Iterable[str] = (), objections: Iterable[str] = ()
    ) -> "Verdict":
        """For a judge that names the missing slots, and does not say where the others are."""
        return cls(Alignment(mr, text, list(missing), [], [], [], [], [], {}), list(objections))

    @property
    def faults(self) -> tuple[int, int]:
        """For sorting: a slot error is worse than any number of objections."""
        return self.alignment.errors, len(self.objections)

    @property
    def ok(self) -> bool:
        return not any(self.faults)

    @property
    def unsupported(self) -> list[Unsupported]:
        """The objections to particular words, each with their `span`."""
        return [each for each in self.objections if isinstance(each, Unsupported)]


Judge = Callable[[MR, str], Verdict]
