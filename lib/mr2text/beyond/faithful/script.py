"""What the planner's faithful method needs of a script, and a script that the guard checks."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from mr2text.data import MR, Slot
from mr2text.data.mr import DEFAULT_ACT
from mr2text.english.tokens import Tokens
from mr2text.neural import EncoderDecoder
from mr2text.planner.chain import Plan
from mr2text.planner.script import Clause, Script, Sentence
from mr2text.planner.slots import SlotScript, names_of
from mr2text.slug2slug.delex.placeholders import placeholder_slot
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.inputs import Input

from .guard.judge import guard_judge
from .guard.licence import unlicensed

_FIRST, _LATER = "<first>", "<later>"


class FaithfulScript(Script, Protocol):
    facts: list[Slot]  # what must be stated, in the order of a text

    def clauses(self, reference: str) -> Iterator[Clause]:
        """Only what the MR supports. The subject is no part of these plans."""

    def licensed_input(
        self, plan: Sequence[Slot], network: EncoderDecoder, *, first: bool
    ) -> Input: ...

    def checked(self, plan: Sequence[Slot], template: Tokens, first: bool) -> str | None:
        """The finished sentence, if the template states its plan and nothing else."""

    def realisable(self, fact: Slot) -> bool: ...

    def coherent(self, plan: Plan) -> bool:
        """Whether these slots belong in one clause."""

    def edited(self, sentences: list[Sentence]) -> list[Sentence]:
        """The sentences after aggregation, with their referring expressions."""


def slot_scripts(domain: Domain, mr: MR) -> list[FaithfulScript]:
    """One script for each thing that the MR describes."""
    groups = domain.by_subject(mr)
    act = DEFAULT_ACT if len(groups) > 1 and DEFAULT_ACT in domain.acts else mr.act
    return [GuardedScript(domain, MR(tuple(slots), act)) for slots in groups]


class GuardedScript(SlotScript):
    def __init__(self, domain: Domain, mr: MR) -> None:
        super().__init__(domain, mr)
        self._judge = guard_judge(domain)

    def clauses(self, reference: str) -> Iterator[Clause]:
        for stated, tokens, first in self._stated(reference):
            plan = [slot for slot in stated if slot in self.facts]
            if (plan or not self.facts) and self.checked(plan, tokens, first):
                yield Clause(names_of(plan), self._placed(plan, first), tokens)

    def licensed_input(
        self, plan: Sequence[Slot], network: EncoderDecoder, *, first: bool
    ) -> Input:
        source, banned, _ = self._input(self._placed(plan, first), plan, network, first)
        part = self._part(plan, with_subject=True, first=first)
        return Input(source, banned | unlicensed(self._domain, part, network.target.words))

    def checked(self, plan: Sequence[Slot], template: Tokens, first: bool) -> str | None:
        named = set(map(placeholder_slot, template)) & set(
            map(placeholder_slot, self._tokens(self.subject))
        )
        part = self._part(plan, with_subject=first or bool(named - {None}), first=first)
        text = self.filled(plan, template)
        return text if self._judge(part, text).ok else None

    def realisable(self, fact: Slot) -> bool:
        return True

    def coherent(self, plan: Plan) -> bool:
        return True

    def edited(self, sentences: list[Sentence]) -> list[Sentence]:
        return sentences

    def _placed(self, plan: Sequence[Slot], first: bool) -> Tokens:
        """The plan after its place in the text, and the subject that it may name."""
        before = [_FIRST if first else _LATER, *self._tokens(self.subject)]
        return self._source([*self._free, *plan], before)
