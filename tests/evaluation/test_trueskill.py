from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mr2text.data import InputError
from mr2text.evaluation import (
    challenge_ratings,
    pairwise_judgements,
    rank_systems,
    trueskill_update,
)
from mr2text.evaluation.trueskill import _standings
from mr2text.report import Results, published

RESULTS = Results(Path(__file__).parents[2] / "results")
HEADER = "mr,sys1,sys2,sys3,sys4,sys5,natur1,natur2,natur3,natur4,natur5\n"
MARGIN = 0.450624  # a gap between equals, with beta 1, is smaller than this one time in four


def duels(one, other, wins, losses, ties=0):
    marks = wins * [(1, 0)] + losses * [(0, 1)] + ties * [(1, 1)]
    return [{one: first, other: second} for first, second in marks]


def ranking(ratings, **settings):
    return pd.DataFrame(rank_systems(ratings, **settings)).set_index("system")


def stored(criterion, kept):
    table = RESULTS.measurement("trueskill").table.set_index("system")
    return table[(table.criterion == criterion) & (table.kept == kept)]


def test_a_rating_becomes_its_pairs():
    assert pairwise_judgements([{"c": 5, "b": 111111, "a": 5}, {"d": 1}]) == [
        ("b", "a", False),
        ("b", "c", False),
        ("a", "c", True),
    ]


@pytest.mark.parametrize("tie", [False, True])
@pytest.mark.parametrize("mu", [(0, 0), (1.5, -0.5), (-2, 1)])
def test_the_update_is_bayes_rule(mu, tie):
    sigma, random = (0.7, 1.3), np.random.default_rng(0)
    skills = random.normal(mu, sigma, (500_000, 2))
    gap = (skills + random.normal(size=skills.shape)) @ [1, -1]
    kept = skills[abs(gap) < MARGIN if tie else gap > MARGIN]
    after = trueskill_update(mu, sigma, tie=tie, beta=1)
    assert np.array(after) == pytest.approx(np.array([kept.mean(0), kept.std(0)]), abs=0.02)


def test_a_first_win_has_its_known_value():
    # c = 2, so the gap is cut at x = MARGIN / 2: v = pdf(x) / (1 - cdf(x)) and w = v (v - x).
    mu, sigma = trueskill_update([0, 0], [1, 1], tie=False, beta=1)
    assert mu == pytest.approx([0.4733, -0.4733], abs=1e-4)
    assert sigma == pytest.approx([0.9106, 0.9106], abs=1e-4)


def test_a_tie_between_unequals_is_the_same_either_way_round():
    one = trueskill_update([12, 0], [0.5, 0.4], tie=True, beta=0.25)
    other = trueskill_update([0, 12], [0.4, 0.5], tie=True, beta=0.25)
    assert np.array(one) == pytest.approx(np.array(other)[:, ::-1])
    assert 0 < one[0][1] < one[0][0] < 12


def test_games_played_at_once_are_as_if_played_alone():
    mu, sigma, ties = np.array([[0, 1], [0.5, -1]]), np.array([[1, 0.5], [0.3, 2]]), [True, False]
    together = np.array(trueskill_update(mu, sigma, tie=ties, beta=1))
    for i, tie in enumerate(ties):
        alone = trueskill_update(mu[:, i], sigma[:, i], tie=tie, beta=1)
        assert together[..., i] == pytest.approx(np.array(alone))


@pytest.mark.parametrize("seed", range(3))
def test_true_skills_are_recovered_and_equals_share_a_cluster(seed):
    random, skills = np.random.default_rng(seed), {"d": 2, "c": 0, "b": 0, "a": -2}
    ratings = [{s: random.normal(skill) for s, skill in skills.items()} for _ in range(100)]
    table = ranking(ratings, seed=seed)
    assert table.cluster.to_dict() == {"d": 1, "c": 2, "b": 2, "a": 3}
    assert table.score.is_monotonic_decreasing


def test_only_the_seed_and_the_order_within_ratings_matter():
    marks = np.random.default_rng(0).integers(1, 5, (20, 3))
    ratings = [dict(zip("abc", row, strict=True)) for row in marks]
    rescaled = [{s: r[s] ** 3 * (i + 1) for s in "cab"} for i, r in enumerate(ratings)]
    assert rank_systems(ratings) == rank_systems(reversed(rescaled))
    assert rank_systems(ratings) != rank_systems(ratings, seed=2)


@pytest.mark.parametrize("seed", range(12))
def test_the_systems_names_make_no_difference(seed):
    random = np.random.default_rng(seed)
    marks = random.integers(3, size=(random.integers(1, 9), 4)) + np.arange(4) // 2
    marks[:, 0] = marks[:, seed % 2]  # in half of the studies, two systems wrote the same texts

    def standings(names):
        table = ranking([dict(zip(names, row, strict=True)) for row in marks], repeats=40)
        return table.loc[list(names)].to_numpy().tolist()

    assert standings("abcd") == standings("dcba") == standings("bdac")


def test_systems_that_beat_each_other_in_a_ring_stand_alike():
    table = ranking([r for pair in ("ab", "bc", "ca") for r in duels(*pair, 3, 0)], repeats=1)
    assert len(table.drop_duplicates()) == 1


def test_meeting_a_weak_opponent_often_earns_nothing():
    league = duels("a", "b", 70, 30) + duels("a", "c", 8, 2) + duels("a", "d", 9, 1)
    league += duels("b", "c", 7, 3) + duels("b", "d", 9, 1) + duels("c", "d", 85, 15)
    assert list(ranking(league).index) == ["a", "b", "c", "d"]


@pytest.mark.parametrize(
    "records", [3 * [(16, 4)], 3 * [(160, 40)], 5 * [(16, 4)], [(70, 30), (16, 4), (95, 5)]]
)
def test_a_chain_in_which_only_neighbours_met_keeps_its_order(records):
    names = "fedcba"[: len(records) + 1]
    chain = [r for i, record in enumerate(records) for r in duels(*names[i : i + 2], *record)]
    assert "".join(ranking(chain).index) == names


def test_ties_separate_nobody():
    table = ranking([rating for a, b in combinations("abc", 2) for rating in duels(a, b, 0, 0, 5)])
    assert table.to_numpy().tolist() == 3 * [[0, 1, 1, 1]]


@pytest.mark.parametrize(("upsets", "ranges"), [(5, [(1, 1, 1), (2, 2, 2)]), (6, 2 * [(1, 2, 1)])])
def test_a_rank_range_drops_five_repeats_of_200_at_each_end(upsets, ranges):
    skills = np.array(upsets * [[0.0, 1.0]] + (200 - upsets) * [[1.0, 0.0]])
    assert [standing[2:] for standing in _standings(["a", "b"], skills, [0, 1])] == ranges


@pytest.mark.parametrize(
    ("ratings", "message"),
    [
        ([], "at least two systems"),
        ([{"a": 1}, {"a": 2}], "at least two systems"),
        ([{"a": 1, "b": 2}, {"c": 3}], "'c' has no judgement"),
        ([{"a": 1, "b": 2}, {"c": 3, "d": 4}], "joins 'a' and 'c'"),
        ([{"a": 1, "b": 2}, {"a": float("nan"), "b": 2}], "rating 2: the mark of 'a' is nan"),
        ([{"a": "9", "b": "10"}], "not a finite number"),
        ([{"a": 1, 2: 0}], "must be a string"),
        ([("a", "b")], "rating 1 is a tuple"),
    ],
)
def test_unusable_ratings_are_refused(ratings, message):
    with pytest.raises(InputError, match=message):
        rank_systems(ratings)


def test_there_must_be_a_repeat():
    with pytest.raises(InputError, match="at least 1"):
        rank_systems(duels("a", "b", 1, 0), repeats=0)


def test_the_reader_pairs_marks_with_systems_and_names_a_bad_row(tmp_path, monkeypatch):
    monkeypatch.setenv("MR2TEXT_DATA", str(tmp_path))
    path = tmp_path / "e2e-challenge" / "naturalness.csv"
    path.parent.mkdir()
    content = HEADER + '"name[Fig], food[Thai]",e,d,c,b,a,1,2,3,4,50\n'
    path.write_text(content)
    marks = {"e": 1, "d": 2, "c": 3, "b": 4, "a": 50}
    assert challenge_ratings("naturalness") == [("name[Fig], food[Thai]", marks)]
    path.write_text(content + "name[Fig],a,b\n")
    with pytest.raises(InputError, match=r"naturalness\.csv, row 3"):
        challenge_ratings("naturalness")
    with pytest.raises(InputError, match="unknown criterion 'fluency'"):
        challenge_ratings("fluency")


def test_naturalness_is_as_published_and_as_stored(corpus_file):
    corpus_file("e2e-challenge/naturalness.csv")
    table = ranking(rating for _, rating in challenge_ratings("naturalness"))
    scores = table.score.to_dict()
    assert len(scores) == 21
    assert scores == pytest.approx(published("trueskill_naturalness").score.to_dict(), abs=0.01)
    # Another processor rounds differently, which may send a few repeats down another path.
    committed = stored("naturalness", "all")
    assert scores == pytest.approx(committed.score.to_dict(), abs=0.002)
    assert (table - committed)[["best_rank", "worst_rank"]].abs().max(axis=None) <= 1


@pytest.mark.parametrize(("kept", "winner"), [("all", "tuda"), ("without tuda", "slug")])
def test_the_winner_in_quality_depends_on_the_later_ratings(corpus_file, kept, winner):
    corpus_file("e2e-challenge/quality.csv")
    ratings = [r for _, r in challenge_ratings("quality") if kept == "all" or "tuda" not in r]
    scores = ranking(ratings, repeats=40).score  # fewer than stored: quicker, and less exact
    assert scores.index[0] == winner
    assert scores.to_dict() == pytest.approx(stored("quality", kept).score.to_dict(), abs=0.012)
