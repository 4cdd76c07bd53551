"""What the planner and realiser need to know of one MR, whatever its domain."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from mr2text.data import Slot
from mr2text.english.tokens import Tokens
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
    values: list[Slot]  # every value but the subject

    def sentences(self, reference: str) -> Iterator[Clause]:
        """Each sentence that holds a value, as it stands."""

    def input(self, plan: Sequence[Slot], network: EncoderDecoder, *, first: bool) -> Input:
        """The plan as the realiser reads it. Placeholders that it cannot fill are banned."""

    def filled(self, plan: Sequence[Slot], template: Tokens) -> str:
        """Relexicalised, with capitals, stops, articles and spacing repaired."""

    def plain(self, fact: Slot | None, first: bool) -> Sentence:
        """A sentence for one fact, or for the subject alone, without the realiser."""
