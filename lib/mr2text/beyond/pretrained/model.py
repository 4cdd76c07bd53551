"""A pretrained model under the paper's reranker."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any

from mr2text.data import MR, InputError, Slot
from mr2text.data.errors import unknown
from mr2text.data.mr import DEFAULT_ACT, name_key
from mr2text.data.notation import MRLike, parse_mr
from mr2text.seams.candidates import Candidate, Proposal, Proposer
from mr2text.seams.method import Choice, Method, right_ones
from mr2text.seams.system import System
from mr2text.seams.verdict import Judge

from .choice import by_agreement
from .judging.habits import Habits
from .judging.usage import Usage
from .pieces import PIECES, PLAIN, in_pieces, or_plainly, plain_slots
from .writers import Writer

FIRST_POOL, WIDER_POOL = 5, 12
_MOST_FACTS = 60


@dataclass(frozen=True)
class PretrainedModel(System):
    """A writer of drafts, and their judge. A tuned one also knows its examples' slots."""

    name: str
    writer: Writer = field(repr=False)
    judge: Judge = field(repr=False)
    usage: Usage | None = field(default=None, repr=False)
    habits: Habits = field(default_factory=Habits, repr=False)
    record: dict[str, Any] = field(default_factory=dict, repr=False)  # how it was tuned

    def methods(self) -> dict[str, Method]:
        once = set(self.slot_names).difference(self.usage.restated if self.usage else ())
        judge, narrow = lru_cache(maxsize=256)(self.judge), self._as_in_examples
        first, wider = (self._drafts(n, self.writer.most_facts) for n in (FIRST_POOL, WIDER_POOL))
        whole = or_plainly(self._drafts(FIRST_POOL))

        choose: Choice = partial(by_agreement, self.usage) if self.usage else right_ones

        def mended(judge: Judge, mr: MR, chosen: Iterable[Candidate]) -> Iterator[Candidate]:
            return self._as_given(
                judge, mr, in_pieces(self.writer, once, judge, narrow(mr), chosen)
            )

        return {
            "faithful": Method([or_plainly(first), wider], judge, choose, narrow, mended),
            "paper": Method([whole], judge, narrow=narrow, mend=self._as_given),
        }

    def _as_in_examples(self, mr: MR) -> MR:
        """In their order of slots, and their texts' spelling of values."""
        mr, order = self.habits.respelt(mr), self.slot_names
        if not order or mr.acts or mr.subjects or len(dict(mr.slots)) < len(mr.slots):
            return mr
        return mr.with_slots(sorted(mr.slots, key=lambda slot: order.index(slot.name)))

    def _as_given(self, judge: Judge, mr: MR, chosen: Iterable[Candidate]) -> Iterator[Candidate]:
        """A tuned model's own draft is in the examples' style. A prompted one may just echo."""
        for each in chosen:
            suspect = each.member in (PLAIN, PIECES) or not self.usage
            plain = plain_slots(each.alignment.mr, each.text) if suspect else []
            yield replace(each, alignment=replace(each.alignment, mr=mr), plain=plain)

    def _drafts(self, count: int, most_facts: float = math.inf) -> Proposer:
        def propose(mrs: Sequence[MR]) -> Iterator[Iterable[Proposal]]:
            for start in range(0, len(mrs), self.writer.at_once):
                batch = mrs[start : start + self.writer.at_once]
                short = [mr for mr in batch if len(mr.slots) <= most_facts]
                drafts = iter(self.writer(short, count) if short else ())
                yield from (next(drafts) if mr in short else () for mr in batch)

        return propose

    @property
    def slot_names(self) -> list[str]:
        return self.usage.slots if self.usage else []

    def check(self, mr: MRLike) -> MR:
        read = parse_mr(mr, self.slot_names)
        if len(read.slots) > _MOST_FACTS:
            raise InputError(f"the MR has {len(read.slots)} facts; the limit is {_MOST_FACTS}")
        if not read.slots and read.act == DEFAULT_ACT:
            raise InputError("the MR has no slots")
        read = _spelt(self.usage, read) if self.usage else read
        self.writer.check(read)
        return read

    def describe(self) -> dict[str, Any]:
        """All that decides the model's outputs, and how it came about."""
        return {"model": self.name, "pools": [FIRST_POOL, WIDER_POOL], **self.record}


def _spelt(usage: Usage, mr: MR) -> MR:
    """With the examples' spelling of the slots. Triples may have new ones."""
    if mr.acts:
        acts = tuple(_spelt(usage, act) for act in mr.acts)
        return replace(mr, slots=tuple(slot for act in acts for slot in act.slots), acts=acts)
    if mr.act not in usage.acts:
        raise unknown("act", mr.act, usage.acts)
    names = {name_key(name): name for name in usage.slots}
    for name, _ in () if mr.subjects else mr.slots:
        if name_key(name) not in names:
            raise unknown("slot", name, usage.slots)
    slots = [Slot(names.get(name_key(name), name), value) for name, value in mr.slots]
    return replace(mr, slots=tuple(slots))
