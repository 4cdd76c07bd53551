"""The committed measurements are what today's code and the shipped weights give."""

import json
from pathlib import Path

import pandas as pd
import pytest

import mr2text
from mr2text.data import group_by_mr, load_split
from mr2text.data.files import fingerprint
from mr2text.evaluation import compare_with_cleaned
from mr2text.prepare import training_pairs
from mr2text.report import Results
from mr2text.systems import PROFILES, Decoding

FOLDER = Path(__file__).parents[1] / "results"
RESULTS = Results(FOLDER)


@pytest.mark.parametrize(
    "name",
    ["training", "dev_scores", "test_scores", "faithful_ablation", "faithful_test", "random_mrs"],
)
def test_measurements_are_of_the_shipped_weights(shipped, name):
    measured = RESULTS.measurement(name).provenance["model"]
    assert measured["members"] == shipped.describe()["members"]
    assert Decoding(**measured["decoding"]) == shipped.decoding


def test_the_shipped_members_were_trained_by_todays_recipes_on_todays_pairs(shipped, e2e_corpus):
    pairs = training_pairs(shipped.domain, load_split("e2e", "train"))
    for name, recipe in PROFILES["compact"].items():
        record = shipped.members[name].record
        assert record["recipe"] == recipe.record()
        assert record["data_hash"] == fingerprint(json.dumps(pairs))


@pytest.mark.parametrize(
    ("method", "measurement"), [("paper", "test_scores"), ("faithful", "faithful_test")]
)
def test_the_committed_outputs_and_scores_can_be_made_again(
    shipped, e2e_corpus, method, measurement
):
    path = RESULTS.outputs_path(f"e2e_test_{method}")
    stored = RESULTS.measurement(measurement).table.iloc[-1]
    for metric, value in mr2text.score("e2e", path, meteor=False).to_json().items():
        assert metric == "meteor" or value == pytest.approx(stored[metric], abs=1e-6)
    mrs = [item.mr for item in group_by_mr(load_split("e2e", "test"))][::10]
    fresh = [result.text for result in shipped.generate_all(mrs, method=method)]
    committed = path.read_text(encoding="utf-8").splitlines()[::10]
    # Another processor rounds differently, and may now and then flip a close choice.
    assert sum(a != b for a, b in zip(fresh, committed, strict=True)) <= 1


def test_the_aligner_agrees_with_the_official_script_as_reported(domain, corpus_file):
    corpus_file("e2e-cleaned/devel-fixed.no-ol.csv")
    verdicts = pd.DataFrame(compare_with_cleaned(domain))
    keys = ["slot", "script", "aligner"]
    stored = RESULTS.measurement("aligner_against_script").table.set_index(keys)["count"]
    assert verdicts.value_counts(keys).to_dict() == stored.to_dict()
    found = (verdicts.script != "none").sum() + (verdicts.aligner != "none").sum()
    assert 2 * (verdicts.script == verdicts.aligner).sum() / found >= 0.85
    labels = pd.read_csv(FOLDER / "labels" / "aligner_disagreements.csv")
    assert len(labels.merge(verdicts, on=["row", *keys])) == len(labels)


def test_the_labelled_texts_are_the_committed_outputs():
    texts = RESULTS.outputs_path("random_faithful").read_text(encoding="utf-8").splitlines()
    labels = pd.read_csv(FOLDER / "labels" / "random_faithful.csv")
    assert list(labels.text) == [texts[item] for item in labels["item"]]
