"""The prompts of the first release, for the adapters that were tuned on them.

Nothing here may change, so it borrows nothing from the reading of facts, which does.
"""

import re
from itertools import groupby

from mr2text.data.mr import DEFAULT_ACT, MR, Slot, name_key

_POLAR = {"yes": True, "true": True, "no": False, "false": False, "none": False}
_ADJECTIVE = re.compile(r".*(ed|ly|ble|less|free|proof|ive|ous|ful)")
_PLURAL = re.compile(r".*[^\Wsui]s")
_RELATIONS = set(
    "about as at by during for from in into of on to under with near after before".split()
)


def for_first_adapters(mr: MR, opening: bool = True) -> str:
    task = "describe" if opening else "go on"
    return " & ".join(
        f"{task if act.act == DEFAULT_ACT or not opening else _spaced(act.act)}: {_listed(act)}"
        for act in mr.acts or [mr]
    )


def _listed(mr: MR) -> str:
    if not mr.subjects:
        return "; ".join(map(_in_words, mr.slots))
    parts = []
    triples = zip(map(_plain, mr.subjects), mr.slots, strict=True)
    for subject, own in groupby(triples, key=lambda triple: triple[0]):
        parts += [f"about {subject}", *(_in_words(slot) for _, slot in own)]
    return "; ".join(parts)


def _in_words(slot: Slot) -> str:
    name, value = _spaced(slot.name), _plain(slot.value)
    if name_key(value) == "dontcare":
        return f"any {name}"
    if name_key(value) in ("", "?"):
        return f"{name}?"
    if value.lower() in _POLAR:
        return _yes_or_no(name.split() or [""], _POLAR[value.lower()])
    return f"{value} {name}" if value.isdigit() and _PLURAL.fullmatch(name) else f"{name}: {value}"


def _yes_or_no(words: list[str], yes: bool) -> str:
    if words[0] not in ("is", "has", "was", "can"):
        done = len(words) > 1 and words[-1].endswith("ed") and _PLURAL.fullmatch(words[0])
        shaped = _ADJECTIVE.fullmatch(words[-1]) or _RELATIONS.intersection(words)
        words = ["is" if shaped and not done else "has", *words]
    denial = [] if yes else ["no" if words[0] == "has" else "not"]
    return " ".join([words[0], *denial, *words[1:]])


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_?]", " ", name).lower().strip() or name


def _plain(value: str) -> str:
    return re.sub(r'^"(.*)"(\^\^\S+|@\w+)?$', r"\1", value).replace("_", " ")
