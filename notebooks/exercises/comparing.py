"""Comparing a function with the solution, on many seeded inputs.

The solution's results are in `recorded/`, so that the checks work, and give no code away, in a copy
that lacks the solutions. `../solutions/record.py` writes them.
"""

import io
import json
from ast import literal_eval
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from .drawing import Draw
from .expecting import NO_RETURN, Hint, Unanswered, cut, expect_function, shown
from .values import same, same_form, signature, written

Arguments = tuple[Any, ...]
RECORDED = Path(__file__).with_name("recorded")
OPEN = ...  # recorded for an input on which right answers may differ, as with a tie


@dataclass(frozen=True)
class Failure:
    """In place of a result. Its reason is no part of a signature."""

    reason: str = field(repr=False)


def _called(answer: Any, *arguments: Any) -> Any:
    return answer(*arguments)


@dataclass
class Comparison:
    name: str  # "8.3", or "assignment1.stated"
    arguments: Callable[[Draw], Arguments]
    count: int = 120
    tolerance: float = 1e-5
    run: Callable[..., Any] = _called  # calls the answer, and may raise a hint at how it behaves
    form: str = ""  # how a message shows the call that `run` makes, with a {} for each argument

    def __call__(self, answer: Any) -> None:
        expect_function(answer)
        cases = zip(self.inputs, self.expected, strict=True)
        fair = [(arguments, wanted) for arguments, wanted in cases if wanted is not OPEN]
        outcomes = [self.outcome(answer, arguments) for arguments, _ in fair]
        results = [result for result, _ in outcomes]
        if all(result is ... for result in results):
            raise Unanswered
        for (arguments, wanted), (result, printed) in zip(fair, outcomes, strict=True):
            if not same(result, wanted, self.tolerance):
                print(printed, end="")
                fault = self._fault(arguments, wanted, result)
                raise Hint(f"{fault} {self._mistake(results)}".strip())

    def drawn(self, seed: str, count: int, largest: int) -> list[Arguments]:
        """Different inputs, the shortest first."""
        draws = (Draw(f"{seed} {n}", 1 + n * largest // count) for n in range(count))
        inputs = {written(arguments): arguments for arguments in map(self.arguments, draws)}
        return [inputs[text] for text in sorted(inputs, key=len)]

    def outcome(self, answer: Any, arguments: Arguments) -> tuple[Any, str]:
        """The result, and what the answer printed. It gets a copy, which it may change."""
        with redirect_stdout(io.StringIO()) as printed:
            try:
                result = self.run(answer, *deepcopy(arguments))
            except Hint as hint:
                result = Failure(str(hint))
            except (Exception, SystemExit) as error:
                result = Failure(f"it raises {cut(repr(error))}.")
        return result, printed.getvalue()

    @cached_property
    def inputs(self) -> list[Arguments]:
        return self.drawn(self.name, self.count, largest=6)

    @property
    def path(self) -> Path:
        return RECORDED / f"{self.name}.json"

    @cached_property
    def record(self) -> dict[str, Any]:
        return json.loads(self.path.read_bytes())

    @cached_property
    def expected(self) -> list[Any]:
        return literal_eval(self.record["results"])

    def _fault(self, arguments: Arguments, wanted: Any, result: Any) -> str:
        form = self.form or f"{self.record['function']}({', '.join(['{}'] * len(arguments))})"
        called = form.format(*(shown((each,)) for each in arguments))
        opening = f"For {called}, expected {cut(written(wanted))}, but"
        if isinstance(result, Failure):
            return f"{opening} {result.reason}"
        fault = f"{opening} got {cut(written(result))}."
        if result is None:
            return f"{fault} {NO_RETURN}"
        if not same_form(result, wanted):
            return f"Its result is not of the form asked for. {fault}"
        return fault

    def _mistake(self, results: list[Any]) -> str:
        """The hint of a known mistake that gives these results on every input, if there is one."""
        digest, total = signature(results)
        for known in self.record["mistakes"]:
            if known["digest"] == digest and abs(known["total"] - total) < 100 * self.tolerance:
                return known["hint"]
        return ""


def compared(name: str, **settings: Any) -> Callable[[Callable[[Draw], Arguments]], Comparison]:
    """Makes a check of a function that draws one call's arguments."""
    return lambda arguments: Comparison(name, arguments, **settings)
