"""The verdicts on the paper's claims follow from one rule, and from the stored results."""

from pathlib import Path

import pytest

import claims
from verdicts import Claim, verdict

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        ({"a": (0.1, 0.3), "b": (0.2, 0.2)}, "holds"),
        ({"a": (0.1, 0.3), "b": (-0.1, 0.2)}, "undecided"),
        ({"a": (0.00001, 0.3)}, "undecided"),
        ({"a": (0.1, 0.3), "b": (-0.2, 0.0)}, "does not hold"),
        ({}, "not tested"),
    ],
)
def test_the_rule(evidence, expected):
    assert verdict(Claim("§1", "It gains", "the gain", "above 0", evidence)) == expected


def test_the_table_in_the_docs_is_what_the_results_give(corpus_file, e2e_corpus):
    for system in ("slug", "tgen"):
        corpus_file(f"e2e-challenge/outputs/{system}.tsv")
    corpus_file("laptop/test.json")
    page = (ROOT / "docs" / "reproduction.md").read_text("utf-8")
    assert claims.TABLE.search(page)[0] == claims.claims_table(ROOT / "results")
