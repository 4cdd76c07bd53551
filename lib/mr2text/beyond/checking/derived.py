"""What follows from a record's facts: counts, sums, differences, shares and lengths of time."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import combinations, groupby, islice, permutations
from statistics import fmean
from typing import NamedTuple

from mr2text.english.dates import Moment
from mr2text.english.grammar import PREPOSITIONS, is_plural
from mr2text.english.units import SHARE, TIME, Unit, converted
from mr2text.english.values import ORDINAL, WORDS, Quantity

from .amounts import amounts_of, is_near
from .claims import Claim, Claims
from .facts import Fact
from .layout import Row, Rows
from .record import Record

_MOST_OPERANDS, _FEW_ROWS, _FEW_NAMED = 30, 12, 3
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


def counts(claims: Claims, claim: Claim) -> list[Derived]:
    """If the claim counts rows or a list's items, as "three yellow cards" does: the fair counts."""
    assert claim.value
    passage, record, said = claims.passage, claims.record, claim.value.readings[0]
    if not isinstance(said, Quantity) or said.step != 1 or not 0 <= said.value <= 200:
        return []
    if claim.value.ranged or claim.value.form == ORDINAL:
        return []
    if said.unit or not (own := passage.within(claim.span)):
        return _days(record) if said.unit and said.unit.name == "day" else []
    if not (nouns := _counted_nouns(claims, claim, own[-1])):
        return []
    span = passage.terms[nouns[0]].start, passage.terms[nouns[-1]].end
    words, name = claims.words_at(nouns[-1:]), f"number of {passage.plain[slice(*span)]}"
    found: list[Derived] = []
    for table, rows in record.tables.items():
        kinds = [each for each in claims.inside(span) if each.rows(table) and not each.value]
        if kinds or words & record.table_labels[table]:
            counted = {row[0] for row in kinds[-1].rows(table)} if kinds else set(rows)
            sizes = _sizes(record, table, counted, _owners(claims, claim, kinds, table))
            found += [Derived(size, name, tuple(rows[min(counted)][:1])) for size in sizes]
    for column, facts in record.columns.items():
        items = len(facts) if len(facts) > 1 else len(re.split(r"[,;|] ?", facts[0].value))
        if words & record.labels[column] and items > 1 and not record.cells[facts[0]].is_whole:
            lengths = {items, len({fact.value for fact in facts})}
            lengths.update(Counter(fact.subject for fact in facts).values())
            found += [Derived(size, name, tuple(facts[:1])) for size in sorted(lengths - {1})]
    return found


def _counted_nouns(claims: Claims, claim: Claim, last: int) -> list[int]:
    """Those that follow the number. In "four cards for us and six for them", those before it."""
    assert claim.value
    passage, nouns = claims.passage, list[int]()
    for place in passage.phrase(last, 1, 3):
        if passage.words[place] in PREPOSITIONS or passage.terms[place].kind == "number":
            break
        nouns.append(place)
        if is_plural(passage.words[place]):
            break
    is_noun = bool(nouns) and (
        is_plural(passage.words[nouns[-1]]) or claim.value.readings[0][0] == 1
    )
    if is_noun and (
        claims.words_at(nouns)
        or claims.inside(passage.terms[nouns[-1]][:2])
        or claims.inside(passage.terms[nouns[0]][:2])
    ):
        return nouns
    if claim.value.form == WORDS and claims.record.is_series:
        start, _ = passage.around(claim.span, passage.sentences)
        said = (each.span for each in claims.inside((start, claim.span[0])) if not each.value)
        plural = [
            span
            for span in said
            if passage.plain[slice(*span)].islower() and is_plural(passage.plain[slice(*span)])
        ]
        return list(passage.within(plural[-1])) if plural else []
    return nouns * is_noun


def _owners(claims: Claims, claim: Claim, kinds: list[Claim], table: str) -> list[Claim]:
    """The names and days that may own what is counted: the nearest, if its part has any."""
    passage, columns = claims.passage, {fact.property for kind in kinds for fact in kind.facts}
    for spans in (passage.parts, passage.sentences):
        near = claims.inside(passage.around(claim.span, spans))
        keys = [each for each in near if each.is_key() and each.rows(table)]
        if owners := [key for key in keys if columns.isdisjoint(f.property for f in key.facts)]:
            return owners
    return []


def is_some_count(record: Record, claim: Claim) -> bool:
    """Whether a small number could count anything at all in the record."""
    assert claim.value
    said = claim.value.readings[0]
    sizes = [*map(len, record.columns.values()), *(f.value.count(",") + 1 for f in record.worded)]
    parents = Counter(fact.slot.name.rpartition(".")[0] for fact in record.facts)
    most = max([*sizes, *(n for parent, n in parents.items() if parent), 2])
    if not isinstance(said, Quantity) or said.step != 1 or (said.unit and not record.tables):
        return False
    return 0 <= said.value <= most and (said.value <= _FEW_ROWS or claim.value.form != ORDINAL)


def _sizes(record: Record, table: str, counted: set[Row], keys: list[Claim]) -> list[int]:
    """All the rows, and those of each owner that the sentence names; of any, if it names none."""
    owners = [{row[0] for row in rows} for key in keys if (rows := key.rows(table))]
    sizes = [*(len(counted & rows) for rows in owners), len(counted)]
    if len(owners) == 1 and 2 * len(owners[0]) > len(counted) > sizes[0] > 0:
        return sizes[:1]  # one side is named, so the count is that side's
    if not any(len(rows) > 2 for rows in owners):
        cells = (fact for row in counted for fact in record.tables[table][row])
        groups = Counter((fact.property, fact.value) for fact in cells)
        sizes += [size for size in groups.values() if size > 1 or len(counted) < 4]
    return list(dict.fromkeys([*sizes, sum(bool(counted & rows) for rows in owners)]))


def _days(record: Record) -> list[Derived]:
    values = (each for fact in record.typed if fact.rows for each in record.cells[fact].values)
    days = {each[:4] for each in values if isinstance(each, Moment) and each.day}
    return [Derived(len(days), "number of days", ())] if len(days) > 1 else []


def _moments(record: Record) -> list[tuple[Fact, Moment]]:
    found = ((fact, each) for fact in record.typed for each in record.cells[fact].values)
    moments = [(fact, each) for fact, each in found if isinstance(each, Moment)]
    years = (f for f in record.typed if re.fullmatch(r"(1[5-9]|20)\d\d", f.value))
    moments += [(fact, Moment(int(fact.value))) for fact in years]
    return moments[: _FEW_ROWS - 1] + moments[_FEW_ROWS - 1 :][-1:]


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
        yield from _summaries(in_unit(facts))
        yield from _subtotals(in_unit(facts))
        for key in keys:
            rows = {fact.rows[:1] for fact in key.facts if fact.rows}
            yield from _summaries(in_unit([fact for fact in facts if fact.rows[:1] in rows]))
    for row in {fact.rows[0] for key in keys for fact in key.facts if fact.rows}:
        cells = in_unit(record.tables[row[0]][row])
        for _, same in groupby(cells, lambda each: each.facts[0].slot.name.rpartition(".")[0]):
            # As minute 90 and 5 more make 95, and a month's adults and children its visitors.
            yield from (each._replace(cue="") for each in islice(_summaries(list(same)), 1))
    few = (f for f in record.typed if not f.rows or len(record.columns[f.property]) <= _FEW_ROWS)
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
    for size in range(2, len(column)) if len(column) <= _FEW_ROWS else ():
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
        facts = tuple(each.facts[0] for each in group[:_FEW_ROWS])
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
