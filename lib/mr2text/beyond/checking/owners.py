"""Doubts about whose a value is: its row, its rank in its column, and the side that won."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mr2text.english.values import UNDER, Quantity

from .amounts import amounts_of
from .claims import FALLING, Claim, Claims
from .facts import Fact
from .findings import Finding, Values, against
from .layout import Rows

OTHER_ROW, FAR_ROW = "a value of another row", "a value of a row that is named elsewhere"
OTHER_NAME_ROW, ODD_ONE = "a name of another row", "the odd one in a list"
MISNAMED, NO_EXTREME = "words under another's label", "a high or low that is none"
NEAR_EXTREME = "a high or low that is a little off"
LOSER, WRONG_WAY = "the wrong winner", "a change in the wrong direction"

_HIGH = re.compile(r"\b(high(s|est)?|peak\w*|max\w*|up to|as high as|top\w*|most|largest)\b")
_LOW = re.compile(r"\b(low(s|est)?|min(imum)?|down to|as low as|bottom\w*|least|smallest)\b")
_SLACK = 0.12  # of a column's spread
_CHANGE = re.compile(r"change|growth|delta|diff|yoy|variance|return")
_RISING = re.compile(r"\b(r[io]s(e|ing)|up|gain\w*|gr[eo]w\w*|increas\w*|climb\w*|higher)\b")
_ORDER = re.compile(
    r"(?:, | is | was )(?:(?P<up>up from|above|exceeding|higher than)|down from|below|lower than) "
    r"(?:\w+ ){0,3}$"
)
_SIDES = [("home", "away"), ("home", "visitor"), ("host", "guest"), ("1", "2"), ("a", "b")]
_POINTS = re.compile(r"\b(scores?|points|pts|goals|runs|sets|votes)\b")
_WON = re.compile(r"\b(beat\w*|defeat\w*|w[io]n|wins|winning|victory|triumph\w*|edged)\b")
_LOST = re.compile(
    r"\b(lost|los(e|es|ing|s)|fell|suffer\w*|(was|were|been) (\w+ )?(beaten|defeated))\b"
)
_DRAWN = re.compile(
    r"\b(drew (with|\d+)|ended in an? (\S+ )?(draw|tie)|played (out |to )an? (\S+ )?(draw|tie))\b"
)


def doubts(claims: Claims, values: Values) -> Iterator[Finding]:
    text = claims.passage.text
    for claim in claims.all:
        if (derived := values.follows.get(claim.span)) and derived.is_rough:
            rough = claim._replace(facts=derived.facts)
            yield from _no_extreme(claims, rough)
        if derived or not claim.facts:
            continue
        if not claim.value and (rival := values.rival(claim)):
            yield Finding(MISNAMED, against(text, claim.span, rival))
        yield from _other_rows(claims, claim)
        if not claim.is_key():
            yield from _no_extreme(claims, claim)
            yield from _wrong_way(claims, claim)
    yield from _wrong_order(claims)
    yield from _wrong_winner(claims)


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
        if has_partner(claim, key, far):
            sign = FAR_ROW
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


def _no_extreme(claims: Claims, claim: Claim) -> Iterator[Finding]:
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
        scopes = [each for each in scopes if each]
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


def _wrong_way(claims: Claims, claim: Claim) -> Iterator[Finding]:
    """ "Fell 3.2%" for a change of +3.2%."""
    passage = claims.passage
    beside = " ".join(passage.words[i] for i in claims.window(claim))
    rose = all(_CHANGE.search(f.property) and not f.value.startswith("-") for f in claim.facts)
    if rose and FALLING.search(beside) and not _RISING.search(beside):
        yield Finding(WRONG_WAY, against(passage.text, claim.span, claim.facts[0]))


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


def contest(claims: Claims) -> list[tuple[Fact, Fact]]:
    """The name and the score of each of two sides, the higher first."""
    record = claims.record
    for sides in _SIDES:
        found = []
        for side in sides:
            own = [
                f
                for f in record.facts
                if side in re.findall(r"[a-z]+|\d+", f.property) and not f.rows
            ]
            names = [
                f for f in own if f.value[:1].isupper() and f in record.worded and not f.is_code()
            ]
            scores = [f for f in own if f.value.isdigit() and _POINTS.search(f.property)]
            found += (
                [(names[0], max(scores, key=lambda f: int(f.value)))] if names and scores else []
            )
        if len(found) == 2:
            return sorted(found, key=lambda each: -int(each[1].value))
    return []


def _wrong_winner(claims: Claims) -> Iterator[Finding]:
    passage = claims.passage
    if not any(each.search(passage.plain) for each in (_WON, _LOST, _DRAWN)) or not (
        sides := contest(claims)
    ):
        return
    (winner, most), (loser, fewest) = sides
    for start, end in passage.clauses:
        found = [each.search(passage.plain, start, end) for each in (_LOST, _DRAWN, _WON)]
        if not (verb := min(filter(None, found), key=lambda each: each.start(), default=None)):
            continue
        named = claims.inside((start, verb.start()))
        subjects = {f for each in named for f in each.facts if f in (winner, loser)}
        hedged = re.search(
            r"\b(not|unable|fail\w*|neither)\b|n't", passage.plain[start : verb.start()]
        )
        if verb.re is _DRAWN:
            wrong = most.value != fewest.value
        else:
            right = {winner if verb.re is _WON else loser} if most.value != fewest.value else set()
            wrong = len(subjects) == 1 and subjects != right
        if wrong and not hedged:
            yield Finding(LOSER, against(passage.text, verb.span(), most))
