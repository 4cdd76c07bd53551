"""The checks of the notebooks' exercises. `check("4.2", answer)` says whether an answer is right.

Each notebook's checks are in a module of its own, such as `nb04`. Most functions are checked by
`comparing`. The solutions are in `../solutions`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from mr2text import InputError

from .expecting import Hint, Unanswered

RIGHT, BLANK = "right", "not answered yet"


def check(exercise: str, answer: Any) -> None:
    print(f"{exercise}: {verdict(exercise, answer)}")


def verdict(exercise: str, answer: Any) -> str:
    notebook, _, number = exercise.partition(".")
    checker = getattr(import_module(f".nb{notebook:0>2}", __name__), f"exercise_{number}")
    return verdict_of(checker, answer)


def verdict_of(checker: Callable[[Any], None], answer: Any) -> str:
    if answer is ...:
        return BLANK
    try:
        checker(answer)
    except Unanswered:
        return BLANK
    except (Hint, InputError) as hint:
        return f"not yet. {hint}"
    return RIGHT
