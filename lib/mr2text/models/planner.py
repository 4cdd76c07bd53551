"""The planner and realiser as one generator."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import chain, islice
from typing import Any

from mr2text.beyond.faithful.consensus import Tokens
from mr2text.beyond.faithful.guard.judge import guard_judge
from mr2text.data import MR, Slot
from mr2text.data.files import fingerprint
from mr2text.data.notation import MRLike
from mr2text.neural import EncoderDecoder
from mr2text.planner.chain import Planner, Step
from mr2text.planner.script import Script, Sentence
from mr2text.planner.writing import as_described, faithfully
from mr2text.seams.candidates import Proposal, Proposer
from mr2text.seams.method import Method
from mr2text.seams.result import Result
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.ensemble import search_all
from mr2text.slug2slug.fallback import domain_file_proposer
from mr2text.slug2slug.generator import Generator
from mr2text.slug2slug.inputs import Input

from .kinds import parts_for

# Each method's way to write sentences, and what it then does to them.
_WRITERS = {
    "paper": (as_described, lambda script, sentences: sentences),
    "faithful": (faithfully, lambda script, sentences: script.edited(sentences)),
}


class PlannedResult(Result):
    @property
    def plan(self) -> list[Sentence]:
        """Empty if the text is from the domain file."""
        return list(self._best.plan)

    def to_json(self, *, texts: bool = False) -> dict[str, Any]:
        plan = [list(sentence.plan) for sentence in self.plan]
        return super().to_json(texts=texts) | {"plan": plan}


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
        script = parts_for(self.domain).scripts(self.domain, self.check(mr))[0]
        slots = [slot.name for slot in script.values]
        return list(self.planners["paper"].steps(slots, script.subject.name))

    def clauses(self, mr: MRLike) -> list[Sentence]:
        """The faithful method's clauses for an MR, each as a sentence, before they are edited."""
        realise = partial(self._realise, "faithful")
        return [
            wordings[0]
            for script in parts_for(self.domain).scripts(self.domain, self.check(mr))
            for wordings in faithfully(script, self.planners["faithful"], realise)
        ]

    def methods(self) -> dict[str, Method]:
        faithful = [self._proposer("faithful"), domain_file_proposer(self.domain)]
        paper_judge = parts_for(self.domain).paper_judge(self.domain)
        method = partial(Method, choose=islice, result=PlannedResult)  # the first few, as they come
        return {
            "faithful": method(faithful, guard_judge(self.domain)),
            "paper": method([self._proposer("paper")], paper_judge),
        }

    def _proposer(self, method: str) -> Proposer:
        return lambda mrs: (self._wordings(method, mr) for mr in mrs)

    def _wordings(self, method: str, mr: MR) -> Iterator[Proposal]:
        """One plan, with each sentence in its best wording, then in its second best, and so on."""
        (write, edit), realise = _WRITERS[method], partial(self._realise, method)
        scripts = parts_for(self.domain).scripts(self.domain, mr)
        written = [write(script, self.planners[method], realise) for script in scripts]
        for rank in range(max(len(wordings) for each in written for wordings in each)):
            drafts = [[wordings[rank % len(wordings)] for wordings in each] for each in written]
            chosen = list(chain.from_iterable(map(edit, scripts, drafts)))
            text = " ".join(each.text for each in chosen)
            tokens = tuple(token for each in chosen for token in each.template)
            plain = [name for each in chain(*drafts) if not each.realised for name in each.plan]
            yield Proposal(text, method, tokens, -rank, plain=plain, plan=chosen)

    def _realise(
        self, method: str, script: Script, plan: Sequence[Slot], first: bool
    ) -> list[Tokens]:
        network = self.networks[method]
        given = script.input(plan, network, first=first, faithful=method == "faithful")
        if self.realiser:
            return self.realiser(given.source)
        return self._templates(network, given, self.decoding)

    @cached_property
    def _templates(self) -> Any:
        return lru_cache(maxsize=8192)(_search)  # many people share a plan


def _search(network: EncoderDecoder, given: Input, decoding: Decoding) -> list[Tokens]:
    return [hypothesis.tokens for hypothesis in search_all(network, [given], decoding)[0]]
