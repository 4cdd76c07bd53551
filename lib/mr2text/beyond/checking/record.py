"""A record, read once: its facts with their cells, and its columns."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from mr2text.data.mr import MR, Slot
from mr2text.english.terms import Term, terms_of
from mr2text.english.words import spaced

from .facts import Fact, facts_of
from .layout import Leaf, Row, leaves_of
from .typed import NUMERIC_DATE, PERIOD_KEY, UNIT_KEY, Cell, cell_of

_IDLE = {"a", "an", "the", "of", "is", "has", "and", "name", "s"}  # in a label
_SERIES = 8  # rows


class Record:
    def __init__(self, mr: MR) -> None:
        self.mr, given = mr, facts_of(mr)
        leaves = leaves_of(mr.record) if mr.record else []
        self.facts = [fact for fact in given if not fact.is_unknown()]
        self.unknown = [fact for fact in given if fact.is_unknown()]
        blanks = (leaf for leaf in leaves if leaf.value is None)
        self.unknown += [_fact_of(leaf, "none" if leaf.is_empty else "?") for leaf in blanks]
        keys = [_fact_of(leaf, leaf.value.title()) for leaf in leaves if leaf.is_key]
        beside = _units_by_object(self.facts)
        order = _day_first(self.facts)
        self.cells = {
            fact: _cell(fact, beside, bool(leaves), order) for fact in (*self.facts, *keys)
        }
        self.columns: dict[str, list[Fact]] = {}
        for fact in self.cells:
            self.columns.setdefault(fact.property, []).append(fact)

    @cached_property
    def labels(self) -> dict[str, frozenset[str]]:
        """The words of each column's name."""
        return {name: words_of(self.cells[own[0]].label) for name, own in self.columns.items()}

    @cached_property
    def table_labels(self) -> dict[str, frozenset[str]]:
        return {table: words_of(spaced(table.rpartition(".")[2])) for table in self.tables}

    @cached_property
    def typed(self) -> list[Fact]:
        """The facts with values. A series has so many that its codes would match by chance."""
        cells = ((fact, cell) for fact, cell in self.cells.items() if cell.values)
        return [
            fact
            for fact, cell in cells
            if not (self.is_series and fact.rows) or (cell.is_whole and not fact.is_code())
        ]

    @cached_property
    def worded(self) -> list[Fact]:
        """The facts whose values are names or words."""
        cells = self.cells.items()
        return [fact for fact, cell in cells if not cell.is_whole and fact.polarity() is None]

    @cached_property
    def by_key(self) -> dict[str, list[Fact]]:
        """The worded facts, by each key of each of their words. A link has no words."""
        found: dict[str, list[Fact]] = {}
        for fact in (fact for fact in self.worded if "://" not in fact.value):
            terms = terms_in(" ".join((fact.value, *self.cells[fact].names)))
            for key in {key for term in terms if term.states for key in term.keys}:
                found.setdefault(key, []).append(fact)
        return found

    @cached_property
    def tables(self) -> dict[str, dict[Row, list[Fact]]]:
        """Each outermost table's rows."""
        found: dict[str, dict[Row, list[Fact]]] = {}
        for fact in (fact for fact in self.cells if fact.rows):
            found.setdefault(fact.rows[0][0], {}).setdefault(fact.rows[0], []).append(fact)
        return found

    @cached_property
    def is_series(self) -> bool:
        """Whether it has so many rows that a text can only sum them up."""
        return any(len(rows) >= _SERIES for rows in self.tables.values())

    @cached_property
    def two_sided(self) -> set[str]:
        """The keys that are yes in one object and no in another, as each side's `winner` is."""
        keys = [(spaced(f.slot.name.rpartition(".")[2]), f.polarity()) for f in self.facts]
        return {key for key, it in keys if it} & {key for key, it in keys if it is False}

    def notes(self) -> Iterator[str]:
        """How each column was read, where that was a guess."""
        for fact, cell in self.cells.items():
            name = re.sub(r"\[\d+\]", "[]", fact.slot.name)
            if len(fact.value) == 1 and fact.polarity() is not None:
                yield f"{name} was read as yes or no"
            elif cell.note:
                yield f"{name} was read as {cell.note}"


@lru_cache(maxsize=16)
def record_of(mr: MR) -> Record:
    return Record(mr)


@lru_cache(maxsize=16384)
def terms_in(phrase: str) -> list[Term]:
    return [term for term in terms_of(f", {phrase}") if term.kind != "sign"]


@lru_cache(maxsize=4096)
def words_of(label: str) -> frozenset[str]:
    return frozenset(term.word for term in terms_in(label)) - _IDLE


def _fact_of(leaf: Leaf, value: str) -> Fact:
    return Fact(Slot(leaf.path, value), "", leaf.words, value, rows=leaf.rows)


def _day_first(facts: list[Fact]) -> bool | None:
    """One date such as 13/06/2024 shows the order of all. With stops, the day is always first."""
    for date in filter(None, (re.match(NUMERIC_DATE, fact.value) for fact in facts)):
        if max(int(date[1]), int(date[3])) > 12 or date[2] == ".":
            return int(date[3]) <= 12
    return None


def _units_by_object(facts: list[Fact]) -> dict[str, list[tuple[str, str]]]:
    """For each object, its fields such as `unit` and `weight_unit`, with what they are for."""
    found: dict[str, list[tuple[str, str]]] = {}
    for fact in facts:
        parent, _, key = fact.slot.name.rpartition(".")
        if unit := UNIT_KEY.fullmatch(spaced(key)):
            is_for = (
                "" if "c" in spaced(key).split()[-1] else unit[1] or ""
            )  # a currency is for all
            found.setdefault(parent, []).append((is_for, fact.value))
        elif PERIOD_KEY.fullmatch(spaced(key)):
            found.setdefault(parent, []).append(("", fact.value))
        elif spaced(parent).endswith("units"):  # {"hourly_units": {"speed": "km/h"}}
            found.setdefault("", []).append((spaced(key), fact.value))
    return found


def _cell(
    fact: Fact, units: dict[str, list[tuple[str, str]]], nested: bool, day_first: bool | None
) -> Cell:
    beside, path = list[str](), fact.slot.name
    while units and path and not beside:  # the nearest object that has any
        path = path.rpartition(".")[0]
        beside = [unit for is_for, unit in units.get(path, ()) if is_for in fact.property]
    flat = not nested and fact.property == spaced(fact.slot.name)
    return cell_of(fact.slot.name if flat else fact.property, fact.value, tuple(beside), day_first)
