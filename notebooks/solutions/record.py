"""Record what the solutions and the known mistakes give, for the checks to compare with.

After a change to a solution, to a check's inputs or to `variants.toml`, run this in `notebooks/`:

    python -m solutions.record
"""

import json
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from exercises.comparing import OPEN, Arguments, Comparison, Failure
from exercises.marking import steps_of
from exercises.values import signature, written

FOLDER = Path(__file__).parent
VARIANTS = tomllib.loads((FOLDER / "variants.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Solution:
    name: str  # "8.3", or "assignment1.stated"
    checkers: tuple[Callable[[Any], None], ...]
    imports: str
    source: str  # an exercise's part of its file, or an assignment's whole file

    def answer(self, code: Any = None) -> Any:
        """What the source answers, or other code in its place."""
        checked: list[Any] = []
        names: dict[str, Any] = {}
        exec(self.imports, names)
        names["check"] = lambda _, answer: checked.append(answer)
        exec(code or self.source, names)
        return checked[0] if checked else names[self.name.partition(".")[2]]

    def edited(self, old: str, new: str) -> Any:
        if old not in self.source:
            raise ValueError(f"the solution of {self.name} has no {old!r}")
        return self.answer(self.source.replace(old, new))


@cache
def solutions() -> dict[str, Solution]:
    found = []
    for path in sorted(FOLDER.glob("[0-9]*.py")):
        imports, *parts = re.split(r"(?m)^# (\d+\.\d+)$", path.read_text("utf-8"))
        checks = import_module(f"exercises.nb{path.name[:2]}")
        for name, source in zip(parts[::2], parts[1::2], strict=True):
            checker = getattr(checks, f"exercise_{name.partition('.')[2]}")
            found.append(Solution(name, (checker,), imports, source))
    for number, path in enumerate(sorted(FOLDER.glob("assignment_*.py")), 1):
        steps, source = steps_of(number), path.read_text("utf-8")
        for name in dict.fromkeys(step.name for step in steps):
            checkers = tuple(step.checker for step in steps if step.name == name)
            found.append(Solution(f"assignment{number}.{name}", checkers, "", source))
    return {solution.name: solution for solution in found}


def comparisons() -> list[Comparison]:
    checkers = (checker for solution in solutions().values() for checker in solution.checkers)
    return [checker for checker in checkers if isinstance(checker, Comparison)]


def right_results(comparison: Comparison, inputs: list[Arguments]) -> list[Any]:
    """The solution's result for each input, or OPEN where another right answer gives another."""
    solution = solutions()[comparison.name]
    edits = VARIANTS.get(comparison.name, {}).get("right", [])
    answers = [solution.answer(), *(solution.edited(*edit) for edit in edits)]
    results = []
    for arguments in inputs:
        own, *others = (comparison.outcome(answer, arguments)[0] for answer in answers)
        if isinstance(own, Failure):
            raise ValueError(f"the solution of {comparison.name} fails {arguments}: {own.reason}")
        results.append(own if all(written(own) == written(other) for other in others) else OPEN)
    return results


def record_of(comparison: Comparison) -> dict[str, Any]:
    solution, mistakes = solutions()[comparison.name], []
    results = right_results(comparison, comparison.inputs)
    pairs = zip(comparison.inputs, results, strict=True)
    fair = [arguments for arguments, result in pairs if result is not OPEN]
    for old, new, hint in VARIANTS.get(comparison.name, {}).get("wrong", []):
        answer = solution.edited(old, new)
        digest, total = signature([comparison.outcome(answer, each)[0] for each in fair])
        mistakes.append({"hint": hint, "digest": digest, "total": round(total, 5)})
    # A dict that was filled from a set has another order in each process.
    results = [dict(sorted(each.items())) if isinstance(each, dict) else each for each in results]
    listed = ", ".join("..." if result is OPEN else written(result) for result in results)
    return {"function": solution.answer().__name__, "results": f"[{listed}]", "mistakes": mistakes}


if __name__ == "__main__":
    for comparison in comparisons():
        text = json.dumps(record_of(comparison), indent=1, ensure_ascii=False)
        comparison.path.write_text(text + "\n", "utf-8")
