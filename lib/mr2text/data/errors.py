"""The exception for bad input, the means to make its message useful, and notes."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from .characters import half_in, printable

NOTES = logging.getLogger("mr2text")


class InputError(ValueError):
    """Something that the user gave cannot be used. The message says where and why."""

    def __str__(self) -> str:
        return printable(super().__str__())


def note(message: str) -> None:
    """Tell the user of a choice that was made for them. It reaches standard error by default."""
    NOTES.warning(printable(message))


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place`, such as a file and row, before the message of any InputError."""
    try:
        yield
    except InputError as error:
        if not place:
            raise
        raise type(error)(f"{place}: {error}") from None


def whole(text: str, what: str) -> str:
    """`text`, unless it holds half of a character."""
    if half := half_in(text):
        raise InputError(
            f"{what} holds half of a character ({half}), as when an emoji is cut in two; delete it"
        )
    return text


def unknown(what: str, given: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, which it lists nearest first."""
    names = {name.casefold(): name for name in known}
    nearest = get_close_matches(given.casefold(), names, n=8, cutoff=0) if names else []
    listed = ", ".join(repr(names[name]) for name in nearest)
    return InputError(f"unknown {what} {given!r}; the nearest known: {listed}")
