"""A nested record as slots or triples, which is what proposers and their judges take."""

from collections.abc import Iterator
from functools import lru_cache

from mr2text.beyond.checking.facts import facts_of
from mr2text.beyond.checking.layout import Leaf
from mr2text.data import MR, Slot
from mr2text.data.nesting import Steps, leaves, parse_json


@lru_cache(maxsize=256)
def flattened(mr: MR) -> MR:
    """Each value keeps its place. An object in a list is a subject of its own."""
    if not mr.record:
        return mr
    rows: dict[Steps, list[Slot]] = {}
    paths = [steps for steps, _ in leaves(parse_json(mr.record))]
    for steps, slot in zip(paths, mr.slots, strict=True):
        row = _row_of(steps)
        rows.setdefault(row, []).append(Slot(_words(steps[len(row) :]), slot.value))
    unread = {row: iter(list(_triples(row, rows))) for row in rows}
    subjects, slots = zip(*(next(unread[_row_of(steps)]) for steps in paths), strict=True)
    return MR(slots, subjects=subjects if any(rows) else ())


def paths_of(mr: MR, names: list[str]) -> list[str]:
    """The record's own names for these slots of its flattened form."""
    if not mr.record:
        return names
    pairs = zip(flattened(mr).slots, mr.slots, strict=True)
    return list(dict.fromkeys(own.name for flat, own in pairs if flat.name in names))


def _row_of(steps: Steps) -> Steps:
    """The path of the innermost item of a list that has the value inside it."""
    ends = (end for end, step in enumerate(steps[:-1], 1) if isinstance(step, int))
    return steps[: max(ends, default=0)]


def _words(steps: Steps) -> str:
    return Leaf("", tuple(step for step in steps if isinstance(step, str)), (), None).words


def _triples(row: Steps, rows: dict[Steps, list[Slot]]) -> Iterator[tuple[str, Slot]]:
    """A row's name is a value of what holds it: the players of Rovers include Ann."""
    name, holder = _name_of(row, rows), row and _name_of(_row_of(row), rows)
    for slot in rows[row]:
        is_name = holder and slot.value == name
        yield (str(holder), Slot(_words(row), name)) if is_name else (name, slot)


def _name_of(row: Steps, rows: dict[Steps, list[Slot]]) -> str:
    """Failing a name, a row is known by a first value that no other has, or by its number."""
    if not (slots := rows.get(row)):
        return ""
    named = next((f.slot.value for f in facts_of(MR(tuple(slots))) if f.is_name()), "")
    if not row:
        return named
    name = named or slots[0].value
    others = (own for other, own in rows.items() if other != row)
    is_shared = any(slot.value == name for own in others for slot in own)
    is_figure = name.lstrip("-").replace(".", "").isdigit()
    if name and not is_shared and not is_figure and name not in ("yes", "no"):
        return name
    return f"item {[each for each in rows if each].index(row) + 1}"
