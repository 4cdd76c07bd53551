"""The recorded results are the solutions', and a hint names only a mistake that was made."""

import pytest

from exercises import RIGHT, check, verdict, verdict_of
from exercises.comparing import OPEN, RECORDED
from exercises.drawing import Draw
from exercises.values import same, signature, written
from solutions.record import VARIANTS, comparisons, record_of, right_results, solutions

each_comparison = pytest.mark.parametrize("comparison", comparisons(), ids=lambda each: each.name)
STALE = "run `python -m solutions.record` in notebooks/"


def test_each_comparison_has_a_record_and_variants():
    names = {comparison.name for comparison in comparisons()}
    assert {path.stem for path in RECORDED.iterdir()} == names == set(VARIANTS)


@each_comparison
def test_the_record_is_up_to_date(comparison):
    results = right_results(comparison, comparison.inputs)
    assert len(results) == len(comparison.expected), STALE
    for result, wanted in zip(results, comparison.expected, strict=True):
        assert result is wanted is OPEN or same(result, wanted, comparison.tolerance), STALE
    assert sum(result is not OPEN for result in results) >= max(10, len(results) / 4)
    assert same(record_of(comparison)["mistakes"], comparison.record["mistakes"], 0.01), STALE


@each_comparison
def test_a_known_mistake_gets_its_own_hint_and_another_right_answer_passes(comparison):
    solution, variants = solutions()[comparison.name], VARIANTS[comparison.name]
    assert len(variants["wrong"]) >= 2
    for old, new, hint in variants["wrong"]:
        given = verdict_of(comparison, solution.edited(old, new))
        assert given.startswith("not yet. ") and given.endswith(f" {hint}"), new
    for old, new in variants.get("right", []):
        assert verdict_of(comparison, solution.edited(old, new)) == RIGHT


@each_comparison
def test_an_answer_that_is_no_known_mistake_gets_no_blame(comparison):
    solution, variants = solutions()[comparison.name], VARIANTS[comparison.name]
    mistaken, calls = solution.edited(*variants["wrong"][0][:2]), []

    def nearly(*arguments):
        """The known mistake, but for one input."""
        calls.append(arguments)
        return 1 / 0 if len(calls) == 1 else mistaken(*arguments)

    for answer in (nearly, lambda *_: 1 / 0, lambda *_: None, lambda *_: [], lambda *_: 0):
        given = verdict_of(comparison, answer)
        assert given.startswith("not yet. ") and ", expected " in given
        assert not any(hint in given for *_, hint in variants["wrong"])


def test_the_smallest_input_that_fails_is_shown_with_what_it_printed(capsys):
    tried = []

    def pairs_after_splitting(sentences):
        tried.append(sentences)
        print("got", sentences)
        return sum(n + (n > 1) for n in sentences) if len(sentences) < 3 else 0

    check("5.2", pairs_after_splitting)
    first = next(each for each in tried if len(each) >= 3)
    right = sum(n + (n > 1) for n in first)
    assert len(first) == 3 and len(tried) > 50
    assert capsys.readouterr().out.splitlines() == [
        f"got {first}",
        f"5.2: not yet. For pairs_after_splitting({first}), expected {right}, but got 0.",
    ]


def test_an_answer_that_changes_its_arguments_does_not_spoil_the_next():
    assert verdict("2.2", lambda sizes: sizes.clear()) != RIGHT
    assert verdict("2.2", solutions()["2.2"].answer()) == RIGHT


def test_a_count_is_exact_and_a_decimal_has_six_digits():
    assert not same(1_000_001, 1_000_000, 1e-5)
    assert same(1234.5678, 1234.57, 1e-5)
    assert not same(float("nan"), 1.0, 1e-5)
    assert not same(10**400, 1.0, 1e-5)
    assert not same({2, 1}, [1, 2], 1e-5)


def test_a_signature_ignores_the_kind_of_container_and_not_the_order_of_numbers():
    assert signature([{"a": (1, 2.0), "b": 0}]) == signature([{"b": 0.0, "a": [1.0, 2]}])
    assert signature([[1, 2]]) != signature([[2, 1]])


def test_what_is_written_reads_back():
    def value(draw, depth):
        if not depth:
            return draw.pick([draw.whole(-9, 9), draw.decimal(-9, 9, 3), "it's £5", True, 1e-30])
        items = draw.many(lambda: value(draw, depth - 1), 0)
        keys = [(str(n),) for n in range(len(items))]
        return draw.pick([items, tuple(items), set(keys), dict(zip(keys, items, strict=True))])

    for seed in range(200):
        original = value(Draw(str(seed), 3), seed % 4)
        assert eval(written(original)) == original
