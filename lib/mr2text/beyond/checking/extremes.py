"""Doubts about highs and lows: whether a value, or a row, is its column's extreme."""

import re
from collections.abc import Iterator

from mr2text.english.values import UNDER, Quantity

from .amounts import amounts_of
from .claims import Claim, Claims
from .findings import Finding, against

NO_EXTREME, NEAR_EXTREME = "a high or low that is none", "a high or low that is a little off"
NOT_FIRST = "a superlative that another row has"

_HIGH = re.compile(r"\b(high(s|est)?|peak\w*|max\w*|up to|as high as|top\w*|most|largest)\b")
_LOW = re.compile(r"\b(low(s|est)?|min(imum)?|down to|as low as|bottom\w*|least|smallest)\b")
_UTMOST = re.compile(r"\b(peak\w*|bottom\w*|(high|low|larg|small)est)\b")
_MOST = re.compile(r"\b(?:(highest|largest|biggest|most|peak\w*)|lowest|smallest|fewest|least)\b")
_SLACK = 0.12  # of a column's spread


def no_extreme(claims: Claims, claim: Claim) -> Iterator[Finding]:
    assert claim.value
    said = next(each for each in claim.value.readings if isinstance(each, Quantity))
    passage, record = claims.passage, claims.record
    before = " ".join(
        passage.words[i]
        for i in sorted(claims.window(claim))
        if passage.terms[i].start < claim.span[0]
    )
    direction = bool(_HIGH.search(before)) - bool(_LOW.search(before)) or (said.bound == UNDER)
    if claim.value.ranged and (
        direction or not re.search(r"\b(rang|var|fluctuat|between)", before)
    ):
        return
    if not (direction or claim.value.ranged) or not all(fact.rows for fact in claim.facts):
        return
    start, _ = passage.around(claim.span, passage.sentences)
    keys = claims.inside((start, passage.around(claim.span, passage.parts)[1]))
    is_scoped = any(key.value and key.is_key() and key.span < claim.span for key in keys)
    words, missed = claims.words_at(claims.window(claim)), None
    columns = sorted({fact.property for fact in claim.facts})
    for column in [each for each in columns if words & record.labels[each]] or columns:
        cells = [(f, record.cells[f]) for f in record.columns[column] if record.cells[f].values]
        amounts = {
            fact: amount
            for fact, cell in cells
            if isinstance(cell.values[0], Quantity)
            for amount in list(amounts_of(cell.values[0], cell.guesses, said.unit))[:1]
        }
        if len(amounts) < 3:
            return
        slack = max(said.step, _SLACK * (max(amounts.values()) - min(amounts.values())))
        days = [{f.rows[:1] for f in key.facts} for key in keys if key.value and key.is_key()]
        scopes = [
            [f for f in amounts if f.rows[:1] in rows] for rows in (*days, set().union(*days))
        ]
        # One row has a high if it is a day's summary, but it has no peak.
        scopes = [each for each in scopes if len(each) > bool(_UTMOST.search(before))]
        for scope in scopes if scopes and is_scoped else [*scopes, list(amounts)]:
            for pick in {1: [max], -1: [min], 0: [min, max]}[direction]:
                extreme = pick(scope, key=amounts.__getitem__)
                if abs(amounts[extreme] - said.value) <= said.step * (1 if said.bound else 0.5):
                    return
                if not missed or abs(amounts[extreme] - said.value) < missed[0]:
                    missed = abs(amounts[extreme] - said.value), extreme, slack
    if missed:
        sign = NO_EXTREME if missed[0] > missed[2] else NEAR_EXTREME
        yield Finding(sign, against(passage.text, claim.span, missed[1]))


def wrong_superlatives(claims: Claims) -> Iterator[Finding]:
    """ "Orders were highest in May" names a column and a row, and no figure."""
    passage, record = claims.passage, claims.record
    for said in _MOST.finditer(passage.plain):
        part = passage.around(said.span(), passage.parts)
        own, words = claims.inside(part), claims.words_at(passage.within(part))
        rows = {fact.rows for each in own for fact in each.facts if fact.rows}
        amounts = [
            {fact: record.cells[fact].values[0][0] or 0 for fact in facts}
            for name, facts in record.columns.items()
            if len(facts) > 2 and record.labels[name] & words - _of_tables(claims)
            if all(isinstance(next(iter(record.cells[f].values), None), Quantity) for f in facts)
        ]
        if len(amounts) != 1 or not all(each.is_key() for each in own):
            continue
        (column,) = amounts
        first = (max if said[1] else min)(column, key=column.__getitem__)
        named = {amount for fact, amount in column.items() if fact.rows in rows}
        if named and column[first] not in named:
            yield Finding(NOT_FIRST, against(passage.text, said.span(), first))


def _of_tables(claims: Claims) -> set[str]:
    """Every column of a table has the table's own words."""
    return set().union(*claims.record.table_labels.values())
