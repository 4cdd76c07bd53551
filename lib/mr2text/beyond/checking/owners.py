"""Doubts about whose a value is: its row, its label, and the way that it moved."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mr2text.english.dates import Moment
from mr2text.english.values import Quantity

from .claims import FALLING, Claim, Claims
from .contests import wrong_winner
from .extremes import no_extreme, wrong_superlatives
from .facts import Fact
from .findings import Finding, Values, against
from .layout import Rows

OTHER_ROW, FAR_ROW = "a value of another row", "a value of a row that is named elsewhere"
OTHER_NAME_ROW, ODD_ONE = "a name of another row", "the odd one in a list"
MISNAMED, SPARE = "words under another's label", "a second value for one row"
NOT_ITS_ROW = "a value that the one row named does not have"
WRONG_WAY = "a change in the wrong direction"

_CHANGE = re.compile(r"change|growth|delta|diff|yoy|variance|return")
_RISING = re.compile(r"\b(r[io]s(e|ing)|up|gain\w*|gr[eo]w\w*|increas\w*|climb\w*|higher)\b")
_MOVING = re.compile(
    r"\b(?:(?P<up>r[io]se|gr[eo]w|increas|climb|jump)|f[ae]ll|drop|declin|decreas)\w*"
)
_ORDER = re.compile(
    r"(?:, | is | was )(?:(?P<up>up from|above|exceeding|higher than)|down from|below|lower than) "
    r"(?:\w+ ){0,3}$"
)


def doubts(claims: Claims, values: Values) -> Iterator[Finding]:
    text = claims.passage.text
    for claim in claims.all:
        if (derived := values.follows.get(claim.span)) and derived.is_rough:
            rough = claim._replace(facts=derived.facts)
            yield from no_extreme(claims, rough)
        elif derived:
            yield from _wrong_movement(claims, claim, derived.facts)
        if derived or not claim.facts or claims.seldom_counts(claim):
            continue
        if not claim.value and (rival := values.rival(claim)):
            yield Finding(MISNAMED, against(text, claim.span, rival))
        yield from _other_rows(claims, claim)
        if not claim.is_key():
            yield from no_extreme(claims, claim)
            yield from _wrong_way(claims, claim)
    yield from _wrong_order(claims)
    yield from wrong_superlatives(claims)
    yield from wrong_winner(claims)


def _other_rows(claims: Claims, claim: Claim) -> Iterator[Finding]:
    """A claim must share a row with some name or day of each other column that is beside it."""
    passage, columns = claims.passage, _columns(claim)
    tables = {fact.rows[0][0] for fact in claim.facts if fact.rows}
    if (
        len(tables) != 1
        or not _stands_alone(claims, claim)
        or (claim.value and not all(fact.rows for fact in claim.facts))
    ):
        return
    table = tables.pop()
    near, far = (
        [
            each
            for each in claims.inside(passage.around(claim.span, spans))
            if each.rows(table) and _stands_alone(claims, each)
        ]
        for spans in (passage.parts, passage.sentences)
    )

    def has_partner(one: Claim, like: Claim, among: list[Claim]) -> bool:
        peers = (each for each in among if not _columns(like).isdisjoint(_columns(each)))
        return any(_meet(one.rows(table), each.rows(table)) for each in peers)

    for key in (each for each in near if each.is_key() and columns.isdisjoint(_columns(each))):
        if has_partner(claim, key, near):
            continue
        sign = OTHER_ROW if not claim.is_key() else OTHER_NAME_ROW
        if claim.is_key() and has_partner(key, claim, near):
            sign = ODD_ONE
        elif has_partner(key, claim, near):
            sign = SPARE
        if has_partner(claim, key, far):
            sign = FAR_ROW
        if sign == OTHER_ROW and len(key.rows(table)) == 1 and len(near) == 2:
            sign = NOT_ITS_ROW
        rows, own = key.rows(table), (claims.record.columns[name] for name in sorted(columns))
        right = next((fact for facts in own for fact in facts if fact.rows in rows), key.facts[0])
        yield Finding(sign, against(passage.text, claim.span, right))
        return


def _stands_alone(claims: Claims, claim: Claim) -> bool:
    """One common word of a longer value may belong to its neighbour, as in "light winds"."""
    passage, own = claims.passage, claims.passage.within(claim.span)
    if claim.value or len(own) > 1 or passage.terms[own[0]].kind != "word":
        return True
    after_another = any(each.span[1] == claim.span[0] - 1 for each in claims.named)
    return not after_another and own[0] + 1 not in claims.labels


def _columns(claim: Claim) -> set[str]:
    return {fact.property for fact in claim.facts}


def _meet(one: set[Rows], other: set[Rows]) -> bool:
    """A row of an inner table is in its outer row too."""
    outer = [{rows[:n] for rows in each for n in range(1, len(rows) + 1)} for each in (one, other)]
    return not (one.isdisjoint(outer[1]) and other.isdisjoint(outer[0]))


def _wrong_way(claims: Claims, claim: Claim) -> Iterator[Finding]:
    """ "Fell 3.2%" for a change of +3.2%."""
    passage = claims.passage
    beside = " ".join(passage.words[i] for i in claims.window(claim))
    rose = all(_CHANGE.search(f.property) and not f.value.startswith("-") for f in claim.facts)
    if rose and FALLING.search(beside) and not _RISING.search(beside):
        yield Finding(WRONG_WAY, against(passage.text, claim.span, claim.facts[0]))


def _wrong_movement(claims: Claims, claim: Claim, ends: tuple[Fact, ...]) -> Iterator[Finding]:
    """ "Fell by 30" for a column that rose by 30 between two dated rows."""
    passage, cells = claims.passage, claims.record.cells
    if len(ends) != 2 or ends[0].property != ends[1].property:
        return
    dated = [(_date_of(claims, fact), fact) for fact in ends]
    if not all(date for date, _ in dated):
        return
    before, after = (fact for _, fact in sorted(dated))
    start, _ = passage.around(claim.span, passage.parts)
    verbs = list(_MOVING.finditer(passage.plain, start, claim.span[0]))
    rose = (cells[after].values[0][0] or 0) > (cells[before].values[0][0] or 0)
    if verbs and bool(verbs[-1]["up"]) != rose:
        yield Finding(WRONG_WAY, against(passage.text, verbs[-1].span(), after))


def _date_of(claims: Claims, fact: Fact) -> list[int]:
    """Its row's, in a form that sorts."""
    row = claims.record.tables[fact.rows[0][0]][fact.rows[0]] if fact.rows else []
    values = (each for own in row for each in claims.record.cells[own].values)
    moment = next((each for each in values if isinstance(each, Moment) and each.month), None)
    return [moment.year or 0, moment.month or 0, moment.day or 0] if moment else []


def _wrong_order(claims: Claims) -> Iterator[Finding]:
    """ "54, up from 59"."""
    passage = claims.passage
    for one, other in pairwise(each for each in claims.typed if each.value and not each.is_key()):
        a, b = (each.value.readings[0] for each in (one, other) if each.value)
        said = _ORDER.search(passage.plain, one.span[1], other.span[0])
        if not (said and isinstance(a, Quantity) and isinstance(b, Quantity) and other.facts):
            continue
        is_level = (
            one.facts and b.unit in (None, a.unit) and not _CHANGE.search(one.facts[0].property)
        )
        together = passage.around(one.span, passage.clauses)[1] > other.span[0]
        if is_level and together and (a.value > b.value) != bool(said["up"]):
            yield Finding(WRONG_WAY, against(passage.text, said.span(), other.facts[0]))
