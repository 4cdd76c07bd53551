"""How the RNNLG toolkit reads acts and sentences, quirks included."""

import json
import re
from collections import Counter
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from mr2text.data import MR, data_file
from mr2text.data.files import read_text

_SPECIAL = {"true": "yes", "false": "no", "dont_care": "dontcare", "": "?"}
_SPECIAL |= {value: value for value in ("yes", "no", "dontcare", "none", "?")}
_MAX_PARTS = 6  # a value's parts are tried in every order


class Act(NamedTuple):
    name: str
    ordinary: tuple[tuple[str, str], ...]  # (slot, value), in the act's order
    special: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, mr: MR) -> "Act":
        slots = [(re.sub("[ _]", "", name), value) for name, value in mr.slots]
        ordinary = tuple((name, value) for name, value in slots if value not in _SPECIAL)
        special = tuple((name, _SPECIAL[value]) for name, value in slots if value in _SPECIAL)
        return cls(mr.act, ordinary, special)

    def group(self) -> tuple[object, ...]:
        """The same for acts that differ only in their ordinary values, which share references."""
        return self.name, *sorted(name for name, _ in self.ordinary), *sorted(self.special)


def from_ordinary_english(text: str) -> str:
    """The two things that the toolkit expects of a system and does not do itself."""
    return re.sub(r"(?i)\bwatts\b", "watt -s", re.sub(r"(?<! )([.?!])$", r" \1", text.strip()))


def normalise(sentence: str) -> str:
    text = re.sub(r" [.?!]$", "", sentence).lower().strip()
    text = re.sub(r"\(?(\d{3})\)?[-.\s]?(\d{3})[-.\s]?(\d{4})", r"\1\2\3", text)
    text = text.replace(";", ",").replace("/", " and ").replace(" - ", "")
    text = re.sub(r'[":<>@]', "", text)
    text = re.sub(r"(?<!\d)[?.,!]|[?.,!](?!\d)", r" \g<0> ", text)
    text = f" {_without_quotes(text)} "
    for old, new in _mapping(data_file("rnnlg/mapping.pair")):
        text = text.replace(f" {old} ", f" {new} ")
    tokens: list[str] = []
    for token in re.sub(r"'s\b", " 's", text).split():
        if token.isdigit() and tokens and tokens[-1].isdigit():
            tokens[-1] += token
        else:
            tokens.append(token)
    return " ".join(tokens)


def delexicalise(sentence: str, act: Act) -> str:
    for name, value in sorted(act.ordinary, key=lambda slot: -len(slot[1])):
        parts = re.split(" and | or ", value)
        orders = list(permutations(parts)) if len(parts) <= _MAX_PARTS else [tuple(parts)]
        wordings = (joint.join(order) for order in orders for joint in (" and ", " or "))
        if wording := next((each for each in wordings if each in sentence), None):
            sentence = f" {sentence} ".replace(f" {wording} ", f" {_slot(name)} ", 1)[1:-1]
    return sentence


def relexicalise(sentence: str, act: Act) -> str:
    for name, value in sorted(act.ordinary, key=lambda slot: -len(slot[0])):
        sentence = sentence.replace(_slot(name), value, 1)
    return sentence


def slot_errors(sentence: str, act: Act) -> tuple[int, int]:
    """(errors, expected slots). It counts placeholders and keywords, and reads nothing."""
    if act.name in ("?select", "suggest"):
        return 0, 0
    categorical, binary = _detectors(data_file("rnnlg/detect.pair"))
    found = Counter(delexicalise(sentence, act).split())
    asked = Counter(name for name, _ in act.ordinary if name in categorical)
    counts = [(min(3, asked[name]), found[token]) for name, token in categorical.items()]
    stated = Counter(name for name, value in act.special if value != "?")
    counts += [(stated[name], sum(found[word] for word in words)) for name, words in binary.items()]
    return sum(abs(wanted - got) for wanted, got in counts), sum(wanted for wanted, _ in counts)


def _slot(name: str) -> str:
    return f"SLOT_{name.upper()}"


def _without_quotes(text: str) -> str:
    return re.sub(r"^'|'$|'(?=\s)|(?<=\s)'", "", text)


@cache
def _mapping(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in read_text(path).splitlines() if line]


@cache
def _detectors(path: Path) -> tuple[dict[str, str], dict[str, list[str]]]:
    lists = json.loads(read_text(path))
    return lists["general"], lists["binary"]
