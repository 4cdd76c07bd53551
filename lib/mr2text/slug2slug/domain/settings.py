"""The patterns in a domain file's settings, and the phrases that they stand for."""

import re
from collections.abc import Iterable
from typing import Annotated

from mr2text.data.errors import InputError
from mr2text.english.words import Phrase, phrase_of

MAX_EXPANSIONS = 10_000


def phrases(patterns: Iterable[str]) -> tuple[Phrase, ...]:
    found = (phrase_of(text) for pattern in patterns for text in expand(pattern))
    return tuple(dict.fromkeys(filter(None, found)))


Phrases = Annotated[list[str], phrases]


def expand(pattern: str) -> list[str]:
    """Every wording that a pattern stands for: "(kid|child)(s|)" gives four."""
    done, pending = [], [pattern]
    while pending:
        text = pending.pop()
        if group := re.search(r"\(([^()]*)\)", text):
            before, after = text[: group.start()], text[group.end() :]
            pending += [before + option + after for option in reversed(group[1].split("|"))]
        elif set(text) & set("(|)"):
            raise InputError(f"the brackets of {pattern!r} do not pair up round its choices")
        else:
            done.append(" ".join(text.split()))
        if len(done) > MAX_EXPANSIONS:
            raise InputError(f"{pattern!r} stands for more than {MAX_EXPANSIONS} phrases")
    return list(dict.fromkeys(done))
