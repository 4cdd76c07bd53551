"""The JSON of the RNNLG toolkit (Wen et al. 2016), in which TV and Laptop come."""

import re
from typing import NamedTuple

from ..errors import InputError
from ..nesting import parse_json

_COMMENTS = re.compile(r"\A(?:\s*#.*)*")
_QUESTION = re.compile(
    r"(?:^|[.?!] )(?:so ,? ?)?"
    r"(?:(?:is|are|do|does|did|would|can|could|should|shall|may|am) (?:i|you|it|this|that|there)"
    r"|which|what|how (?:many|much|about))\b[^.?!]*$"
    r"|, (?:right|correct|(?:is|am) (?:that|this|i) \w+|which (?:\w+ )?(?:do|would) you [\w ]+)$"
)


class Entry(NamedTuple):
    """One item, as the file has it. Its third field, a template's sentence, is no reference."""

    act: str
    sentence: str


def is_rnnlg(content: str) -> bool:
    return bool(re.match(r"\s*\[\s*\[", _COMMENTS.sub("", content)))


def parse_entries(content: str) -> list[Entry]:
    # Blanking the comments keeps the line numbers of a JSON error right.
    entries = parse_json(_COMMENTS.sub(lambda found: "\n" * found[0].count("\n"), content))
    for number, entry in enumerate(entries, 1):
        texts = isinstance(entry, list) and all(isinstance(field, str) for field in entry)
        if not texts or len(entry) not in (2, 3):
            raise InputError(f'entry {number} is not of the form ["act", "sentence", ...]')
    return [Entry(*entry[:2]) for entry in entries]


def ordinary_english(sentence: str) -> str:
    """Undo the toolkit's normalising: "4 laptop -s , right" is "4 laptops, right?"."""
    text = " ".join(sentence.split())
    if text and text[-1] not in ".?!":
        text += "?" if _QUESTION.search(text) else "."
    text = re.sub(r"(?<=[^aeiou])y -s\b", "ies", text)
    text = re.sub(r"(s|x|ch|sh) -s\b", r"\1es", text)
    text = re.sub(r" -(s|ly|er)\b", r"\1", text.replace("true -ly", "truly"))
    return re.sub(r" (?=[.,?!](?!\d)|'s\b)", "", text)
