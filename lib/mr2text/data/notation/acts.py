"""Acts as calls, and the slots inside them: `name[x], food[y]` or `name=x;food=y`."""

import re
from collections.abc import Collection, Iterator

from ..errors import InputError
from ..mr import MAX_PHRASE_LENGTH
from .fields import ACT_NAME, EXAMPLE, Pairs
from .lookalikes import check_value

_CALL = re.compile(rf"({ACT_NAME})\s*+\((.*)\)", re.DOTALL)
_NEXT_CALL = re.compile(rf"\s*+[&,;@|+]?\s*+({ACT_NAME})\s*+\((.*)\)", re.DOTALL)
_QUOTED = r"""(?:'[^']*+'|"[^"]*+")"""
# A parenthesis inside square brackets or quotes is part of a value.
_PARENTHESES = re.compile(rf"\\.|\[(?:\\.|[^\[\]\\])*+\]|=\s*+{_QUOTED}(?=\s*+[;)])|[()]")
_BEFORE_TEXT = re.compile(rf"\s*+&(?!\s*+{ACT_NAME}(?:\(|\s++\(\s*+(?:\)|[\w -]*+[=\[])))")

_SLOT_NAME = re.compile(r"(?:\\.|[^\[\](){}=,;\"\\])+|[^\[\](){}=,;\"]+")
_BRACKETED = re.compile(
    r"((?:\\.|[^\[\]\\])*+)\[((?:\\.|[^\[\]\\])*+)\][\s,;]*(?:\|\s+)?", re.DOTALL
)
_RUNS_ON = re.compile(r"(?:[,\s|]|^[^?]*&)\w[\w -]*+=")  # a URL's query may have an &
_ASSIGNED = re.compile(rf"([^=;]*+)(?:=\s*+(?:({_QUOTED})\s*+(?=;|\Z)|([^;]*+)))?;?")


def calls_in(text: str) -> list[tuple[str, str]]:
    """Each act with what stands in its parentheses. Empty if the text is not of that form."""
    if not (whole := _CALL.fullmatch(text)):
        return []
    ends = list(_ends_of_calls(text))
    found = [_NEXT_CALL.fullmatch(text, *span) for span in zip([0, *ends], ends, strict=False)]
    calls = list(filter(None, found))
    if ends[-1:] != [len(text)] or len(calls) < len(found):
        calls = [whole]  # a value has a parenthesis without its fellow
    return [(call[1].casefold(), call[2].strip()) for call in calls]


def mr_and_text(line: str) -> tuple[str, str] | None:
    """The halves of SC-GPT's `inform ( name = x ) & x is a pub`."""
    if "&" in line and _CALL.match(line):
        for end in _ends_of_calls(line):
            if sign := _BEFORE_TEXT.match(line, end):
                return line[:end], line[sign.end() :]
    return None


def _ends_of_calls(text: str) -> Iterator[int]:
    depth = 0
    for sign in _PARENTHESES.finditer(text):
        depth += (sign[0] == "(") - (sign[0] == ")")
        if sign[0] == ")" and not depth:
            yield sign.end()


def bracketed_slots(text: str) -> Pairs:
    slots, position = [], 0
    while position < len(text):
        match = _BRACKETED.match(text, position)
        if not match:
            rest = text[position:]
            cause = "its brackets do not pair up" if set(rest) & set("[]") else "no [value] follows"
            raise InputError(f"malformed MR at {rest[:40]!r}: {cause}; {EXAMPLE}")
        slots.append((_slot_name(match[1]), re.sub(r"\\([\[\]\\])", r"\1", match[2])))
        position = match.end()
    return slots


def assigned_slots(text: str, known: Collection[str]) -> Pairs:
    slots = []
    for match in _ASSIGNED.finditer(text):
        name, value = match[1], (match[2] or match[3] or "").strip()
        if not name.strip() and value in ("", "?"):
            continue  # SC-GPT writes `goodbye ( = ? )`
        if not match[2]:
            if _RUNS_ON.search(value[:MAX_PHRASE_LENGTH]):
                raise InputError(f"malformed MR at {match[0][:40]!r}: separate the slots with ';'")
            check_value(name, value, known)
        slots.append((_slot_name(name), re.sub(r"^(['\"])(.*)\1$", r"\2", value)))
    return slots


def _slot_name(typed: str) -> str:
    """A sign in a typed name is a slip, unless a backslash says that it is meant."""
    if not _SLOT_NAME.fullmatch(typed):
        raise InputError(f"malformed MR: {typed.strip()[:40]!r} is not a slot name; {EXAMPLE}")
    return re.sub(r"\\(\W)", r"\1", typed)
