"""What the planner and realiser return: a text with its plan."""

from typing import Any

from mr2text.seams.result import Result

from .script import Sentence


class PlannedResult(Result):
    @property
    def plan(self) -> list[Sentence]:
        """Empty if the text is from the domain file."""
        return list(self._best.plan)

    def to_json(self, *, texts: bool = False) -> dict[str, Any]:
        plan = [list(sentence.plan) for sentence in self.plan]
        return super().to_json(texts=texts) | {"plan": plan}
