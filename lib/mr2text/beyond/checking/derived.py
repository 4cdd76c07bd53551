"""What follows from a record's facts: sums, differences, shares and lengths of time."""

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import combinations, groupby, islice, permutations
from statistics import fmean
from typing import NamedTuple

from mr2text.english.dates import Moment
from mr2text.english.units import SHARE, TIME, Unit, converted
from mr2text.english.values import Quantity

from .amounts import amounts_of, is_near
from .claims import Claim, Claims
from .facts import Fact
from .layout import Rows
from .record import Record

_MOST_OPERANDS, FEW_ROWS, _FEW_NAMED = 30, 12, 3
_ADDING = r"total|combined|altogether|in all|together|overall|sum|c[oa]mes? to|add|across|includ"
_TAKING = (
    r"than|\bby\b|\bup\b|down|differ|remain|le(ft|av)|short|margin|sav|\boff\b|increas|decreas|gain"
    r"|f[ae]ll|gr[eo]w|loss|declin|jump|climb|chang|after|later|before"
    r"|r[io]s(e|ing)|drop|above|below|\bover\b|under|ahead|behind|more|less|fewer|extra|available|outstand|still"
)
_RATING = r"\bper\b|each|average|apiece"
_SHARING = r"\bof\b|rate|" + _TAKING


class Derived(NamedTuple):
    amount: float  # in the text's unit
    name: str  # of what it is, for a sentence
    facts: tuple[Fact, ...]
    cue: str = ""  # a pattern for the words by which a text shows that it means this
    is_rough: bool = False  # a bound on a column, or a figure in its range


def derivation(claims: Claims, claim: Claim) -> tuple[Derived, bool] | None:
    """A way to reach the claim's value, and whether its clause shows that this is meant."""
    assert claim.value
    passage, found = claims.passage, None
    clause = passage.plain[slice(*passage.around(claim.span, passage.clauses))].lower()
    for said in claim.value.readings:
        if isinstance(said, Moment):
            return next(((each, True) for each in _later_moments(claims.record, said)), None)
        for each in (*_durations(claims.record, said.unit), *_arithmetic(claims, claim, said.unit)):
            if is_near(said, each.amount):
                if re.search(each.cue, clause):
                    return each, True
                found = found or (each, False)
    return found


def _moments(record: Record) -> list[tuple[Fact, Moment]]:
    found = ((fact, each) for fact in record.typed for each in record.cells[fact].values)
    moments = [(fact, each) for fact, each in found if isinstance(each, Moment)]
    years = (f for f in record.typed if re.fullmatch(r"(1[5-9]|20)\d\d", f.value))
    moments += [(fact, Moment(int(fact.value))) for fact in years]
    return moments[: FEW_ROWS - 1] + moments[FEW_ROWS - 1 :][-1:]


def _durations(record: Record, unit: Unit | None) -> Iterator[Derived]:
    if unit and unit.dimension != TIME:
        return
    for (one, a), (other, b) in combinations(_moments(record), 2):
        first, last = a.as_datetime(), b.as_datetime()
        if first and last and first != last and bool(a.year) == bool(b.year):
            seconds = abs((last - first).total_seconds())
            amount = converted(seconds, Unit(TIME, "second"), unit or Unit(TIME, "year")) or 0
            name = f"time between the {one.property} and the {other.property}"
            name = f"length of the {one.property}" if one == other else name
            # An age is rounded down, and a stay may count both its ends.
            whole = {"year": [int(amount)], "day": [round(amount), round(amount) + 1]}
            amounts = [amount] * bool(unit) + whole.get(unit.name if unit else "year", [])
            for place, each in enumerate(amounts):
                cue = r"\bage" if not unit else r"\w-day|days" * (place > 1)
                yield Derived(each, name, (one, other), cue)
            if (
                not a.year
                and unit
                and (night := converted(86_400 - seconds, Unit(TIME, "second"), unit))
            ):
                yield Derived(night, name, (one, other))


def _later_moments(record: Record, said: Moment) -> Iterator[Derived]:
    """A start and a length give an end."""
    lengths = [
        (fact, seconds)
        for fact, each in _quantities(record, record.typed[:_MOST_OPERANDS])
        if each.unit and (seconds := converted(each.value, each.unit, Unit(TIME, "second")))
    ]
    for (fact, moment), (other, seconds) in ((a, b) for a in _moments(record) for b in lengths):
        if (start := moment.as_datetime()) and abs(seconds) < 1e9 and 1000 < start.year < 9000:
            end = Moment.of(start + timedelta(seconds=seconds))
            kept = Moment(
                *(new if old is not None else None for old, new in zip(moment, end, strict=True))
            )
            if kept.gives(said):
                yield Derived(0, f"{fact.property} plus the {other.property}", (fact, other))


def _quantities(record: Record, facts: list[Fact]) -> Iterator[tuple[Fact, Quantity]]:
    for fact in facts:
        cell = record.cells[fact]
        if cell.is_whole and isinstance(cell.values[0], Quantity) and not fact.is_code():
            yield fact, cell.values[0]


def _arithmetic(claims: Claims, claim: Claim, unit: Unit | None) -> Iterator[Derived]:
    record, passage = claims.record, claims.passage
    keys = [
        each for each in claims.inside(passage.around(claim.span, passage.clauses)) if each.is_key()
    ]

    def in_unit(facts: list[Fact]) -> list[Derived]:
        found = (
            (fact, next(amounts_of(each, record.cells[fact].guesses, unit), None))
            for fact, each in _quantities(record, facts)
        )
        return [Derived(it, record.cells[f].label, (f,)) for f, it in found if it is not None]

    for facts in (facts for facts in record.columns.values() if len(facts) > 1):
        yield from _movements(record, facts, keys, unit)
        yield from _summaries(column := in_unit(facts))
        yield from _subtotals(column)
        for key in keys:
            rows = {fact.rows[:1] for fact in key.facts if fact.rows}
            yield from _summaries(in_unit([fact for fact in facts if fact.rows[:1] in rows]))
    for row in {fact.rows[0] for key in keys for fact in key.facts if fact.rows}:
        cells = in_unit(record.tables[row[0]][row])
        for _, same in groupby(cells, lambda each: each.facts[0].slot.name.rpartition(".")[0]):
            # As minute 90 and 5 more make 95, and a month's adults and children its visitors.
            yield from (each._replace(cue="") for each in islice(_summaries(list(same)), 1))
    few = (f for f in record.typed if not f.rows or len(record.columns[f.property]) <= FEW_ROWS)
    beside = claims.inside(passage.around(claim.span, passage.sentences))
    stated = (each.facts[0] for each in beside if each.value and 0 < len(each.facts) <= _FEW_NAMED)
    if len(days := _days_named(keys)) == 2:  # "from May to June" says which rows are compared
        few = (fact for fact in few if not fact.rows or fact.rows in days)
    facts = list(islice(dict.fromkeys((*stated, *few)), _MOST_OPERANDS))
    alike: dict[object, list[Derived]] = {}
    for each in (own := in_unit(facts)):
        fact, cell = each.facts[0], record.cells[each.facts[0]]
        parent = fact.slot.name.rpartition(".")[0]
        for likeness in (parent or None, cell.values[0][2], *record.labels[fact.property]):
            alike.setdefault(likeness, []).append(each)
    said = {fact for each in claims.typed for fact in each.facts}
    alike["said"] = [each for each in own if each.facts[0] in said]
    for start in _two_sentences(claims, claim):
        near = {f for each in claims.inside((start, claim.span[0])) for f in each.facts}
        alike[start] = [each for each in own if each.facts[0] in near]
    for group in alike.values():
        yield from _summaries(group)
    is_share = bool(unit and unit.dimension == SHARE)  # a difference in pounds is none in percent
    pairs = (
        each for each in own if not is_share or record.cells[each.facts[0]].values[0][2] == unit
    )
    for a, b in combinations(pairs, 2):
        both = a.facts + b.facts
        yield Derived(a.amount + b.amount, f"total of the {a.name} and the {b.name}", both, _ADDING)
        name = f"difference between the {a.name} and the {b.name}"
        yield Derived(abs(a.amount - b.amount), name, both, _TAKING)
    yield from _products(list(_quantities(record, facts)), unit)


def _days_named(keys: list[Claim]) -> set[Rows]:
    return {fact.rows for key in keys if key.value for fact in key.facts if fact.rows}


def _subtotals(column: list[Derived]) -> Iterator[Derived]:
    """The first or the last rows of a short column, as a half or a quarter is."""
    for size in range(2, len(column)) if len(column) <= FEW_ROWS else ():
        for run in (column[:size], column[-size:]):
            yield next(_summaries(run))._replace(
                cue=r"half|quarter|\b(first|last|final) \w+ \w+s\b"
            )


def _movements(
    record: Record, column: list[Fact], keys: list[Claim], unit: Unit | None
) -> Iterator[Derived]:
    """A column's change over all its rows, between rows that are named, or since the row before."""
    given = list(_quantities(record, column))
    named = {fact.rows for key in keys for fact in key.facts}
    places = [i for i, (fact, _) in enumerate(given) if fact.rows and fact.rows in named]
    places = places if len(places) <= _FEW_NAMED else []
    steps = [*combinations(places, 2), *((i - 1, i) for i in places if i)]
    steps += [(0, len(given) - 1)] * (len(given) > 2)
    for (one, a), (other, b) in ((given[i], given[j]) for i, j in steps):
        name, change = f"change in the {one.property}", a._replace(value=abs(b.value - a.value))
        if not unit or unit.dimension != SHARE or a.unit == unit:
            for amount in islice(amounts_of(change, record.cells[one].guesses, unit), 1):
                yield Derived(amount, name, (one, other), _TAKING)
        elif a.value:
            yield Derived(100 * change.value / abs(a.value), name, (one, other), _TAKING)


def _two_sentences(claims: Claims, claim: Claim) -> list[int]:
    """Where the claim's sentence starts, and the one before it."""
    return [start for start, _ in claims.passage.sentences if start <= claim.span[0]][-2:]


def _summaries(group: list[Derived]) -> Iterator[Derived]:
    if len(group) > 1:
        amounts, name = [each.amount for each in group], group[0].name
        facts = tuple(each.facts[0] for each in group[:FEW_ROWS])
        of_one_column = len({fact.property for fact in facts}) == 1
        name = name if of_one_column else "amount"
        yield Derived(sum(amounts), f"total {name}", facts, "" if of_one_column else _ADDING)
        yield Derived(fmean(amounts), f"average {name}", facts, "averag|mean|typical")
        yield Derived(max(amounts) - min(amounts), f"range of the {name}", facts, _TAKING)
        yield Derived(abs(amounts[-1] - amounts[0]), f"change in the {name}", facts, _TAKING)


def _products(given: list[tuple[Fact, Quantity]], unit: Unit | None) -> Iterator[Derived]:
    totals: dict[tuple[str, str], float] = {}
    for (one, a), (other, b) in permutations(given, 2):
        both, x, y = (one, other), a.value, b.value
        if not y or (
            one.rows != other.rows and one.property != other.property and one.rows and other.rows
        ):
            continue
        if unit and unit.dimension == SHARE:
            if a.unit == b.unit:
                name = f"{one.property} as a share of the {other.property}"
                yield Derived(100 * x / y, name, both, _SHARING)
                yield Derived(
                    abs(100 * (x - y) / y),
                    f"change from the {other.property} to the {one.property}",
                    both,
                    _TAKING,
                )
                if x + y:
                    yield Derived(100 * x / (x + y), f"rate of the {one.property}", both, _SHARING)
        elif one.property != other.property and y != 1:
            y /= 100 if b.unit and b.unit.dimension == SHARE else 1
            yield Derived(
                x * y, f"{one.property} times the {other.property}", both, f"{_ADDING}|worth|sav"
            )
            yield Derived(x / y, f"{one.property} for each of the {other.property}", both, _RATING)
        if one.rows and one.rows == other.rows:
            totals[one.property, other.property] = (
                totals.get((one.property, other.property), 0) + x * y
            )
    yield from (Derived(total, "total", (), _ADDING) for total in totals.values())
