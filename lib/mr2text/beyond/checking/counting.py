"""Claims that count a record's rows, or the items of its lists."""

import re
from collections import Counter

from mr2text.english.dates import Moment
from mr2text.english.grammar import PREPOSITIONS, is_plural
from mr2text.english.values import ORDINAL, WORDS, Quantity

from .claims import Claim, Claims
from .derived import FEW_ROWS, Derived
from .layout import Row
from .record import Record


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
    return 0 <= said.value <= most and (said.value <= FEW_ROWS or claim.value.form != ORDINAL)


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
