"""TrueSkill as the E2E challenge ran it (§5.2.2; Sakaguchi, Post and Van Durme 2014)."""

import math
from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mr2text.data import InputError

from .judgements import Judgement, Rating, pairwise_judgements

Floats = NDArray[np.float64]

_FIRST_SIGMA = 0.5
_TIE_PROBABILITY = 0.25  # between equals
_TIE_MARGIN = math.sqrt(2) * NormalDist().inv_cdf((1 + _TIE_PROBABILITY) / 2)  # in units of beta
_FAR = 1e3  # stands for infinity, which times a density of zero would be NaN


class Standing(NamedTuple):
    system: str
    score: float  # the mean skill over the repeats
    best_rank: int  # the ends of the range that holds 95% of the repeats
    worst_rank: int
    cluster: int  # counted from 1


def rank_systems(ratings: Iterable[Rating], *, repeats: int = 200, seed: int = 1) -> list[Standing]:
    """The systems from best to worst, by TrueSkill on `repeats` redraws of the judgements.

    A rating maps two or more systems to marks, higher being better: see `pairwise_judgements`.
    If every pair has met, this is the challenge's procedure. That misranks a study with gaps,
    which gets plain TrueSkill instead: judgements drawn evenly, and a small beta.
    The systems' names, and the order of the ratings, make no difference.
    """
    if repeats < 1:
        raise InputError(f"repeats must be at least 1, not {repeats}")
    ratings = list(ratings)
    judgements = pairwise_judgements(ratings)
    systems = sorted({system for rating in ratings for system in rating})
    _check_comparable(systems, judgements)
    wins, ties = _tally(systems, judgements)
    records = _records(wins, ties, [0] * len(systems))
    order = _seating(wins, ties, records)
    seated = np.ix_(order, order)
    skills = _play(wins[seated], ties[seated], repeats, np.random.default_rng(seed))
    return _standings([systems[i] for i in order], skills, [records[i] for i in order])


def trueskill_update(
    mu: ArrayLike, sigma: ArrayLike, *, tie: ArrayLike, beta: float
) -> tuple[Floats, Floats]:
    """The beliefs about (winner, loser) after one judgement. Further axes are separate games."""
    mu, variance = np.asarray(mu, float), np.square(sigma)
    spread = np.sqrt(2 * beta**2 + variance.sum(0))  # of the gap between two performances
    lead, margin = (mu[0] - mu[1]) / spread, _TIE_MARGIN * beta / spread
    # A tie says that the gap fell within the margin; a win, that it fell above.
    low, high = np.where(tie, -margin, margin), np.where(tie, margin, _FAR)
    surprise, learnt = _truncated_normal(low - lead, high - lead)
    return (
        mu + np.array([surprise, -surprise]) * variance / spread,
        np.sqrt(variance * (1 - learnt * variance / spread**2)),
    )


def _truncated_normal(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """A standard normal's mean, and the variance that it loses, once known to lie in a range."""
    side = np.copysign(
        1, low + high
    )  # work in the nearer tail, where small areas keep their digits
    area = side * (_tail(side * low) - _tail(side * high))
    at_low, at_high = np.exp(-np.square([low, high]) / 2) / (math.sqrt(2 * math.pi) * area)
    mean = at_low - at_high
    return mean, mean**2 + high * at_high - low * at_low


def _tail(x: Floats) -> Floats:
    """The standard normal's area above x. NumPy has no error function."""
    areas = map(math.erfc, (x / math.sqrt(2)).ravel().tolist())
    return np.fromiter(areas, float).reshape(x.shape) / 2


def _tally(systems: list[str], judgements: list[Judgement]) -> tuple[Floats, Floats]:
    """How often each system beat each other, and tied with it."""
    place = {system: i for i, system in enumerate(systems)}
    wins, ties = np.zeros((2, len(systems), len(systems)))
    for winner, loser, tie in judgements:
        (ties if tie else wins)[place[winner], place[loser]] += 1
    return wins, ties + ties.T


def _records(wins: Floats, ties: Floats, groups: list[int]) -> list[int]:
    """Split the groups until the systems in each have the same results against the same groups."""
    while True:
        results = [
            (group, *sorted(zip(groups, wins[i], wins[:, i], ties[i], strict=True)))
            for i, group in enumerate(groups)
        ]
        distinct = sorted(set(results))
        if (split := [distinct.index(each) for each in results]) == groups:
            return groups
        groups = split


def _seating(wins: Floats, ties: Floats, records: list[int]) -> list[int]:
    """The systems in an order that follows from their results, since it decides the draws."""
    while shared := [each for each in records if records.count(each) > 1]:
        records = records.copy()
        records[records.index(min(shared))] = len(records)  # either of two equals will do
        records = _records(wins, ties, records)
    return sorted(range(len(records)), key=records.__getitem__)


def _play(wins: Floats, ties: Floats, repeats: int, random: np.random.Generator) -> Floats:
    """The skills (repeat, system) after as many games as there are judgements, plus one."""
    met = wins + wins.T + ties
    games = int(met.sum()) // 2 + 1
    all_met = np.count_nonzero(met) == met.size - len(met)
    # The challenge's beta is so large that the update hardly heeds the opponent's skill. With
    # gaps it must, since nothing else relates two systems that never met.
    beta = _FIRST_SIGMA * (games / 40 if all_met else 0.5)
    mu = np.zeros((repeats, len(met)))
    sigma, each = np.full_like(mu, _FIRST_SIGMA), np.arange(repeats)
    for _ in range(games):
        if all_met:  # the least known system plays another, preferably of like skill
            one = sigma.argmax(1)
            other = _choose(np.exp(-abs(mu - mu[each, one, None])) * (met[one] > 0), random)
        else:
            one = _choose(np.broadcast_to(met.sum(1), mu.shape), random)
            other = _choose(met[one], random)
        # Draw one of the pair's judgements, as if lined up: ties, then wins, then losses.
        drawn = random.random(repeats) * met[one, other] - ties[one, other]
        pair = each, np.where(drawn < wins[one, other], [one, other], [other, one])
        mu[pair], sigma[pair] = trueskill_update(mu[pair], sigma[pair], tie=drawn < 0, beta=beta)
    return mu


def _choose(weights: Floats, random: np.random.Generator) -> NDArray[np.intp]:
    """A column for each row, drawn in proportion to its weight."""
    sums = weights.cumsum(1)
    return np.argmax(sums > random.random((len(sums), 1)) * sums[:, -1:], axis=1)


def _standings(systems: list[str], skills: Floats, records: list[int]) -> list[Standing]:
    """Systems with the same record share their repeats, so that chance cannot part them."""
    ranks = 1 + (skills[:, None, :] > skills[:, :, None]).sum(2)  # (repeat, system)
    rows = []
    for system, record in zip(systems, records, strict=True):
        alike = np.equal(records, record)
        theirs = np.sort(ranks[:, alike], axis=None).tolist()
        dropped = len(theirs) // 40  # 2.5% at each end
        rows.append((system, float(skills[:, alike].mean()), theirs[dropped], theirs[-1 - dropped]))
    rows.sort(key=lambda row: -row[1])
    standings, cluster = [], 1
    for i, (system, score, best, worst) in enumerate(rows):
        standings.append(Standing(system, score, best, worst, cluster))
        if worst < min((row[2] for row in rows[i + 1 :]), default=0):
            cluster += 1
    return standings


def _check_comparable(systems: list[str], judgements: list[Judgement]) -> None:
    """Skills are relative, so a chain of comparisons must join every two systems."""
    if len(systems) < 2:
        raise InputError(f"a ranking needs at least two systems; the ratings hold {len(systems)}")
    groups = {system: {system} for system in systems}
    for winner, loser in {judgement[:2] for judgement in judgements}:
        joined = groups[winner] | groups[loser]
        groups |= dict.fromkeys(joined, joined)
    for system in systems:
        if len(groups[system]) == 1:
            raise InputError(f"{system!r} has no judgement: it was never rated beside another")
        if system not in groups[systems[0]]:
            raise InputError(
                f"no chain of comparisons joins {systems[0]!r} and {system!r}; "
                "rate them side by side, or rank the two groups apart"
            )
