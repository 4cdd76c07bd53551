"""What the checks are made of. Each raises a hint if the answer is not as expected."""

import dis
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from .values import same, written

NO_RETURN = "Does every path through it end in a `return`?"


class Hint(Exception):
    """What is wrong with an answer, and where to look."""


class Unanswered(Exception):
    """The function still has no body."""


def expect(condition: object, hint: str) -> None:
    if not condition:
        raise Hint(hint)


def expect_text(answer: Any) -> str:
    expect(isinstance(answer, str), "Give a text, in quotes.")
    return answer


def expect_value(
    answer: Any, wanted: Any, hint: str, traps: Sequence[tuple[Any, str]] = ()
) -> None:
    """Two decimals are enough. `traps` are likely wrong answers, each with a hint of its own."""
    if not same(answer, wanted, 0.006):
        raise Hint(next((own for trap, own in traps if same(answer, trap, 0.006)), hint))


def expect_function(answer: Any) -> None:
    expect(callable(answer), "Pass the function itself, without calling it.")
    if isinstance(answer, FunctionType) and _instructions(answer) in map(_instructions, _BLANKS):
        raise Unanswered


def call(function: Any, *arguments: Any) -> Any:
    expect_function(function)
    try:
        result = function(*arguments)
    except (Exception, SystemExit) as error:
        raise Hint(f"For {shown(arguments)} it raises {error!r}.") from None
    if result is ...:
        raise Unanswered
    if result is None:
        raise Hint(f"For {shown(arguments)} it gives None. {NO_RETURN}")
    return result


def shown(arguments: tuple[Any, ...]) -> str:
    return cut(", ".join(written(each, "torch.tensor({})") for each in arguments))


def cut(text: str) -> str:
    return text if len(text) <= 800 else f"{text[:800]} …"


def _in_a_notebook() -> None: ...


def _in_a_starter() -> None:
    """Python notes the place of `...` in another way when it has a line of its own."""
    ...


_BLANKS = (_in_a_notebook, _in_a_starter)


def _instructions(function: Any) -> list[tuple[str, Any, int]]:
    """`...` and `return None` compile alike. Only the width of their source tells them apart."""
    return [
        (step.opname, step.argval, (at.end_col_offset or 0) - (at.col_offset or 0))
        for step in dis.get_instructions(function)
        if (at := step.positions) and step.opname not in ("RESUME", "NOP")
    ]
