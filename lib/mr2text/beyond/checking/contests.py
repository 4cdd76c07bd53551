"""Who won, where a record has two sides with a score each."""

import re
from collections.abc import Iterator

from .claims import Claims
from .facts import Fact
from .findings import Finding, against

LOSER = "the wrong winner"

_SIDES = [("home", "away"), ("home", "visitor"), ("host", "guest"), ("1", "2"), ("a", "b")]
_POINTS = re.compile(r"\b(scores?|points|pts|goals|runs|sets|votes|total)\b")
_WON = re.compile(r"\b(beat\w*|defeat\w*|w[io]n|wins|winning|victory|triumph\w*|edged)\b")
_LOST = re.compile(
    r"\b(lost|los(e|es|ing|s)|fell|suffer\w*|(was|were|been) (\w+ )?(beaten|defeated))\b"
)
_DRAWN = re.compile(
    r"\b(drew (with|\d+)|ended in an? (\S+ )?(draw|tie)|played (out |to )an? (\S+ )?(draw|tie))\b"
)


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


def wrong_winner(claims: Claims) -> Iterator[Finding]:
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
