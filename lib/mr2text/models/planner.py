"""The planner and realiser as one generator."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any

from mr2text.beyond.faithful.guard.judge import guard_judge
from mr2text.beyond.faithful.planning import faithfully
from mr2text.beyond.faithful.script import FaithfulScript
from mr2text.data import MR
from mr2text.data.files import fingerprint
from mr2text.data.notation import MRLike
from mr2text.english.tokens import Tokens
from mr2text.planner.chain import Planner, Step
from mr2text.planner.realiser import Realiser
from mr2text.planner.result import PlannedResult
from mr2text.planner.script import Sentence
from mr2text.planner.writing import Wordings, as_described, proposals
from mr2text.seams.candidates import Proposal, Proposer
from mr2text.seams.method import Method
from mr2text.slug2slug.fallback import domain_file_proposer
from mr2text.slug2slug.generator import Generator

from .kinds import parts_for


@dataclass(frozen=True)
class PlannerModel(Generator):
    """Each method has a planner of its own, and the member of its name as its realiser."""

    planners: Mapping[str, Planner] = field(default_factory=dict, repr=False)
    realiser: Callable[[Tokens], list[Tokens]] | None = field(default=None, repr=False)

    def with_realiser(self, realiser: Callable[[Tokens], list[Tokens]]) -> "PlannerModel":
        """The model with a function, from a plan's tokens to templates, for its networks."""
        return replace(self, realiser=realiser)

    def describe(self) -> dict[str, Any]:
        plans = json.dumps({method: each.to_json() for method, each in self.planners.items()})
        return super().describe() | {"plans_hash": fingerprint(plans)}

    def steps(self, mr: MRLike) -> list[Step]:
        """The described planner's choices for an MR, one by one."""
        script = self._scripts(self.check(mr))[0]
        slots = [slot.name for slot in script.values]
        return list(self.planners["paper"].steps(slots, script.subject.name))

    def clauses(self, mr: MRLike) -> list[Sentence]:
        """The faithful method's clauses for an MR, each as a sentence, before they are edited."""
        written = map(self._faithful_clauses, self._scripts(self.check(mr)))
        return [wordings[0] for each in written for wordings in each]

    def methods(self) -> dict[str, Method]:
        faithful: list[Proposer] = [partial(map, self._faithful), domain_file_proposer(self.domain)]
        paper_judge = parts_for(self.domain).paper_judge(self.domain)
        method = partial(Method, choose=islice, result=PlannedResult)  # the first few, as they come
        return {
            "faithful": method(faithful, guard_judge(self.domain)),
            "paper": method([partial(map, self._described)], paper_judge),
        }

    def _described(self, mr: MR) -> Iterator[Proposal]:
        planner, realiser = self.planners["paper"], self._realisers["paper"]
        written = [as_described(script, planner, realiser) for script in self._scripts(mr)]
        yield from proposals("paper", written, [list] * len(written))

    def _faithful(self, mr: MR) -> Iterator[Proposal]:
        written = list(map(self._faithful_clauses, scripts := self._scripts(mr)))
        yield from proposals("faithful", written, [script.edited for script in scripts])

    def _faithful_clauses(self, script: FaithfulScript) -> list[Wordings]:
        return faithfully(script, self.planners["faithful"], self._realisers["faithful"])

    def _scripts(self, mr: MR) -> Sequence[FaithfulScript]:
        return parts_for(self.domain).scripts(self.domain, mr)

    @cached_property
    def _realisers(self) -> dict[str, Realiser]:
        networks = self.networks.items()
        return {name: Realiser(each, self.decoding, self.realiser) for name, each in networks}
