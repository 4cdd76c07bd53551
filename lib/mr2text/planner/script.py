"""What the planner and realiser need to know of one MR, whatever its domain."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from mr2text.beyond.faithful.consensus import Tokens
from mr2text.data import Slot
from mr2text.neural import EncoderDecoder
from mr2text.slug2slug.inputs import Input

from .chain import Plan


class Clause(NamedTuple):
    """One sentence to learn from."""

    plan: Plan
    source: Tokens  # the plan as the realiser reads it
    target: Tokens


class Sentence(NamedTuple):
    """One sentence of a text, and how it came about."""

    plan: Plan
    template: Tokens
    text: str
    realised: bool  # false if it holds a plain clause, which no network wrote


class Script(Protocol):
    """One MR, with its domain's way from references to plans and from templates to text."""

    subject: Slot  # with an empty name if there is none
    values: list[Slot]  # every value but the subject, for the described method
    facts: list[Slot]  # what the faithful method must state, in the order of a text

    def sentences(self, reference: str) -> Iterator[Clause]:
        """Each sentence that holds a value, as it stands."""

    def clauses(self, reference: str) -> Iterator[Clause]:
        """Only what the MR supports. The subject is no part of these plans."""

    def input(
        self, plan: Sequence[Slot], network: EncoderDecoder, *, first: bool, faithful: bool
    ) -> Input: ...

    def filled(self, plan: Sequence[Slot], template: Tokens) -> str:
        """Relexicalised, with capitals, stops, articles and spacing repaired."""

    def checked(self, plan: Sequence[Slot], template: Tokens, first: bool) -> str | None:
        """The finished sentence, if the template states its plan and nothing else."""

    def realisable(self, fact: Slot) -> bool: ...

    def coherent(self, plan: Plan) -> bool:
        """Whether these slots belong in one clause."""

    def edited(self, sentences: list[Sentence]) -> list[Sentence]:
        """The faithful method's sentences after aggregation, with their referring expressions."""

    def plain(self, fact: Slot | None, first: bool) -> Sentence:
        """A sentence for one fact, or for the subject alone, without the realiser."""
