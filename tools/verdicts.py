"""The one rule that turns a claim's evidence into its verdict, and the row that shows both."""

import operator
from collections.abc import Mapping
from typing import NamedTuple

Interval = tuple[float, float]  # a count has the same figure at both ends

HEADER = "| section | claim | what is measured | needs | evidence | verdict |\n" + "|---" * 6 + "|"
_TESTS = {
    "above": operator.gt,
    "below": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
}


class Claim(NamedTuple):
    section: str
    says: str
    measure: str
    needs: str  # such as "above 0" or "at most 5"
    evidence: Mapping[str, Interval]
    digits: int = 4


def verdict(claim: Claim) -> str:
    """From the figures as they are printed, so that a reader comes to the same one."""
    if not claim.evidence:
        return "not tested"
    relation, _, limit = claim.needs.rpartition(" ")
    met = [
        [_TESTS[relation](round(end, claim.digits), float(limit)) for end in interval]
        for interval in claim.evidence.values()
    ]
    if all(map(all, met)):
        return "holds"
    return "undecided" if all(map(any, met)) else "does not hold"


def row(claim: Claim) -> str:
    def shown(interval: Interval) -> str:
        ends = (f"{end:z.{claim.digits}f}" for end in interval)
        return " to ".join(dict.fromkeys(ends))

    evidence = "; ".join(f"{name}: {shown(each)}" for name, each in claim.evidence.items())
    return f"| {' | '.join([*claim[:4], evidence, verdict(claim)])} |"
