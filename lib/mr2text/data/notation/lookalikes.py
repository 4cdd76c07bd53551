"""Telling an MR from a value or a sentence, also where its notation is an unknown one."""

import re
from collections.abc import Collection
from functools import lru_cache

from ..errors import InputError
from ..mr import MAX_PHRASE_LENGTH, name_key
from .fields import ACT_NAME, EXAMPLE
from .triples import triples_in

_BRACKETS = r"[\w -]++\[[^\]]*+\]"
_SEVERAL_SLOTS = re.compile(
    rf"""{_BRACKETS}\s*+[,;|].*\]
       | {ACT_NAME}\s?\(\s?[\w -]++[=\[].*\)
       | [\w -]++:[^|]++\|[\w -]++:.*""",
    re.VERBOSE,
)
_ANY_MR = re.compile(
    rf"""(?:{_BRACKETS}\s*+)++ | {ACT_NAME}(?:\([\w ;-]*+\)|\s\(\s[\w ;-]*+\)) | \{{\s*+".*\}}
       | \[\s*+[\[{{].*\]
       | [\w -]++:[^:]*[,;\n]\s*+[^\W\d][\w -]{{0,40}}+:.*""",
    re.VERBOSE | re.DOTALL,
)
_TAGGED = re.compile(r"(?<![\w/?&])[a-z]\w*+ ?(?::(?= )|=)|<\w[\w ]*+>|__\w+?__")
_ENOUGH = 2000  # characters of a cell to judge it by


def is_whole_mr(cell: str) -> bool:
    """Whether the cell cannot be meant as a value."""
    return bool(_SEVERAL_SLOTS.fullmatch(_shortened(cell)))


def could_be_mr(cell: str) -> bool:
    """Whether the cell has the shape of an MR in a known notation."""
    return is_whole_mr(cell) or bool(_ANY_MR.fullmatch(_shortened(cell)) or triples_in(cell))


def check_value(name: str, value: str, known: Collection[str]) -> None:
    """Refuse a value without brackets round it that seems to run on into other slots."""
    value = value[:MAX_PHRASE_LENGTH]  # enough to judge it by
    if not re.search(r"[:=\[(>|_-]", value):
        return
    if len(_TAGGED.findall(value)) > 1 or (known and _named_slot(tuple(known)).search(value)):
        raise InputError(
            f"the value of {name.strip()[:40]!r}, {value[:60]!r}, seems to hold more slots, "
            f"in a notation that is not known; {EXAMPLE}"
        )


def _shortened(cell: str) -> str:
    return cell if len(cell) <= _ENOUGH else cell[:_ENOUGH] + cell[-1]


@lru_cache(maxsize=8)
def _named_slot(known: tuple[str, ...]) -> re.Pattern[str]:
    """A slot's name where a notation would put it. "Good Food: A Guide" has none."""
    names = "|".join("[ _-]?".join(map(re.escape, name_key(name))) for name in known)
    name = rf"(?i:{names})"
    return re.compile(
        rf"""(?:[,;|/&+-]\ ?|\.\ |(?<=\ )(?=[a-z])){name}(?:\ ?[:=]|[\[(])
           | [,;]\ ?(?=[a-z]){name}\ -[ ]
           | <{name}> | \|\ ?(?=[a-z]){name}\b | \b{name}\ ?:.*\b{name}\ ?:""",
        re.VERBOSE,
    )
