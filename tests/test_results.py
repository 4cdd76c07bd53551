"""The committed measurements are what today's code and the shipped weights give."""

import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import mr2text
from mr2text.beyond.biography.audit import audit_biographies
from mr2text.data import group_by_mr, load_split
from mr2text.data.files import fingerprint
from mr2text.evaluation import RnnlgScorer, compare_with_cleaned, score_items
from mr2text.models.experiments import LEADS, SETTINGS, runs_of
from mr2text.models.planner_training import lessons
from mr2text.models.runs import plan_runs
from mr2text.report import Results
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.delex.source_words import as_words
from mr2text.slug2slug.prepare.pairs import training_pairs
from mr2text.slug2slug.prepare.selection import select_brief
from mr2text.slug2slug.recipes import PROFILES, members_of

FOLDER = Path(__file__).parents[1] / "results"
RESULTS, PAPER_SIZE = Results(FOLDER), Results(FOLDER, "paper")


def committed(name):
    return RESULTS.outputs(name)


@pytest.mark.parametrize("name", ["training", "dev_scores", "test_scores"])
def test_the_papers_method_was_measured_with_the_shipped_members(shipped, name):
    measured = RESULTS.measurement(name).provenance["model"]
    assert measured["members"] == shipped.describe()["members"]
    # Only the faithful method has a pool's width.
    assert Decoding(**measured["decoding"] | {"pool_width": 1}) == replace(
        shipped.decoding, pool_width=1
    )


@pytest.mark.parametrize("name", ["faithful_ablation", "faithful_test", "random_mrs"])
def test_the_faithful_method_was_measured_with_the_shipped_model(shipped, name):
    assert RESULTS.measurement(name).provenance["model"] == shipped.describe()


def test_the_shipped_members_were_trained_by_todays_recipes_on_todays_pairs(shipped, e2e_corpus):
    pairs = training_pairs(shipped.domain, select_brief(shipped.domain, load_split("e2e", "train")))
    for name, recipe in PROFILES["compact"].items():
        record = shipped.members[name].record
        assert record["recipe"] == recipe.record()
        assert record["data_hash"] == fingerprint(json.dumps(pairs))


def test_the_papers_experiments_rest_on_todays_recipes_and_pairs(domain, e2e_corpus, tmp_path):
    models = [*RESULTS.measurement("ensembles").provenance["models"].values()]
    for name in ("splitting", "ablations", "permutation"):
        models.append(RESULTS.measurement(name).provenance["model"])
    stored = {name: run for model in models for name, run in model["members"].items()}
    recipes = {name: runs_of("compact")["e2e"][name] for name in stored}
    for name, recipe in recipes.items():
        assert stored[name]["recipe"] == recipe.record()
    # Selected pairs would need the parser.
    unparsed = {name: recipe for name, recipe in recipes.items() if not recipe.selected}
    for name, run in plan_runs(unparsed, domain, load_split("e2e", "train"), tmp_path).items():
        assert stored[name]["data_hash"] == run.record["data_hash"], name


def test_the_settings_were_compared_by_todays_recipes_on_todays_pairs(domain, e2e_corpus, tmp_path):
    compared, leads = (
        RESULTS.measurement(name).provenance["model"]["members"] for name in ("settings", "leads")
    )
    for name, run in plan_runs(SETTINGS, domain, load_split("e2e", "train"), tmp_path).items():
        assert compared[name]["recipe"] == run.record["recipe"], name
        assert compared[name]["data_hash"] == run.record["data_hash"], name
    assert leads["base-seed1"]["recipe"] == LEADS["base-seed1"].record()
    assert leads["base-seed1"]["data_hash"] == compared["base-seed1"]["data_hash"]


@pytest.mark.parametrize("corpus", ["tv", "laptop"])
def test_table8_is_of_the_shipped_models_and_they_of_todays_recipes(rnnlg_corpora, corpus):
    model = mr2text.load(corpus)
    assert RESULTS.measurement("tv_and_laptop").provenance["models"][corpus] == model.describe()
    sweep = RESULTS.measurement("exponents").table.query("corpus == @corpus")
    assert sweep.exponent[sweep.bleu.idxmax()] == model.decoding.length_exponent
    pairs = training_pairs(model.domain, load_split(corpus, "train"))
    for name, recipe in members_of("compact", corpus).items():
        assert model.members[name].record["recipe"] == recipe.record()
        assert model.members[name].record["data_hash"] == fingerprint(json.dumps(pairs))


@pytest.mark.parametrize("corpus", ["tv", "laptop"])
def test_table8_is_what_its_outputs_score(rnnlg_corpora, corpus):
    rows = RESULTS.measurement("tv_and_laptop").table.query("corpus == @corpus")
    scorer = RnnlgScorer(corpus)
    for _, row in rows.dropna(subset="outputs").iterrows():
        scores = scorer.score(committed(row.outputs))
        for tally, suffix in ((scores.table8, ""), (scores.per_item, ", per item")):
            for metric, value in tally.to_json().items():
                assert value == pytest.approx(row[metric + suffix], abs=1e-6)


@pytest.mark.parametrize("corpus", ["tv", "laptop"])
@pytest.mark.parametrize(("method", "system"), [("paper", "ensemble"), ("faithful", "faithful")])
def test_the_shipped_models_write_table8s_outputs_again(rnnlg_corpora, corpus, method, system):
    examples = load_split(corpus, "test")
    step = len(examples) // 50
    mrs = [example.mr for example in examples[::step]]
    fresh = [result.text for result in mr2text.load(corpus).generate_all(mrs, method=method)]
    stored = committed(f"table8/{corpus}/{system}")[::step]
    assert sum(a != b for a, b in zip(fresh, stored, strict=True)) <= 1


@pytest.mark.parametrize(
    ("name", "split"),
    [
        ("dev_scores", "dev"),
        ("averaging", "dev"),
        ("search", "dev"),
        ("permutation", "dev"),
        ("splitting", "dev"),
        ("ablations", "dev"),
        ("ensembles", "test"),
        ("planner_e2e", "test"),
        ("induced_e2e", "test"),
    ],
)
def test_an_e2e_table_is_what_its_outputs_score(domain, e2e_corpus, name, split):
    items = group_by_mr(load_split("e2e", split))
    for _, row in RESULTS.measurement(name).table.iterrows():
        scores = score_items(items, committed(row.outputs), domain, meteor=False)
        for metric, value in scores.to_json().items():
            assert metric == "meteor" or value == pytest.approx(row[metric], abs=1e-6)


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
    stored = committed(f"e2e_test_{method}")[::10]
    # Another processor rounds differently, and may now and then flip a close choice.
    assert sum(a != b for a, b in zip(fresh, stored, strict=True)) <= 1


def test_the_paper_size_was_trained_by_todays_recipes_on_todays_pairs(domain, e2e_corpus):
    pairs = training_pairs(domain, load_split("e2e", "train"))
    data_hash = fingerprint(json.dumps([(as_words(source), target) for source, target in pairs]))
    model = PAPER_SIZE.measurement("training").provenance["model"]
    for name, recipe in PROFILES["paper"].items():
        # The stored runs are a pilot, with the schedule that docs/reproduction.md gives.
        epochs = 3 if name == "lstm1" else 4
        pilot = {"epochs": epochs, "min_steps": 1250 * epochs, "learning_rate": 3e-4}
        schedule = replace(recipe.schedule, exact=False, batch_pairs=0, **pilot)
        assert model["members"][name]["recipe"] == replace(recipe, schedule=schedule).record()
        assert model["members"][name]["data_hash"] == data_hash
    for name in ("dev_scores", "formula", "consistency", "test_scores"):
        assert PAPER_SIZE.measurement(name).provenance["model"] == model


def test_the_paper_sizes_scores_are_what_its_outputs_score(e2e_corpus):
    dev, test = (PAPER_SIZE.measurement(name).table for name in ("dev_scores", "test_scores"))
    for split, rows in {"dev": dev, "test": test.assign(outputs="e2e_test_paper")}.items():
        for row in rows.itertuples():
            path = PAPER_SIZE.outputs_path(row.outputs)
            scores = mr2text.score("e2e", path, split=split, meteor=False)
            assert (scores.bleu, scores.nist) == pytest.approx((row.bleu, row.nist), abs=1e-6)


@pytest.mark.parametrize("results", [RESULTS, PAPER_SIZE], ids=["compact", "paper"])
def test_the_two_kinds_of_swap_are_all_that_parts_the_ensemble_from_its_member(results):
    swaps, scores = results.load("formula"), results.load("dev_scores").set_index("system").bleu
    both = zip(results.outputs("table5/cnn"), results.outputs("table5/ensemble"), strict=True)
    assert swaps.texts.sum() == sum(own != pooled for own, pooled in both)
    # BLEU is no sum over texts, so the two gains add up only roughly.
    assert swaps.gain.sum() == pytest.approx(scores["ensemble"] - scores["cnn"], abs=5e-4)


def test_webnlgs_bleu_is_what_its_outputs_score(corpus_file):
    corpus_file("webnlg/test/rdf-to-text-generation-test-instance-types.json")
    scores = mr2text.score("webnlg", RESULTS.outputs_path("webnlg_test"), meteor=False)
    assert scores.bleu == pytest.approx(RESULTS.load("pretrained_webnlg").bleu[0], abs=1e-6)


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


@pytest.mark.parametrize(
    ("name", "outputs"),
    [
        ("random_faithful", "random_faithful"),
        ("tv_faithful", "table8/tv/faithful"),
        ("laptop_faithful", "table8/laptop/faithful"),
        ("people_faithful", "spread/faithful"),
        ("viggo_faithful", "viggo_test"),
        ("pretrained_viggo", "pretrained/viggo_test"),
        ("pretrained_wikidata", "pretrained/wikidata"),
        ("webnlg", "webnlg_test"),
    ],
)
def test_the_labelled_texts_are_the_committed_outputs(name, outputs):
    texts, labels = committed(outputs), pd.read_csv(FOLDER / "labels" / f"{name}.csv")
    assert list(labels.text) == [texts[item] for item in labels["item"]]


@pytest.fixture(scope="module")
def people(corpus_file):
    corpus_file("wikiperson/person_valid.json"), corpus_file("wikiperson/person_test.json")
    return mr2text.load("wikiperson")


def test_the_shipped_realisers_were_trained_on_todays_pairs(people):
    assert RESULTS.measurement("biographies").provenance["model"] == people.describe()
    for method, taught in lessons(people.domain, load_split("wikiperson", "train")).items():
        assert people.members[method].record["data_hash"] == fingerprint(json.dumps(taught.pairs))
        assert people.planners[method].sentences == taught.planner.sentences


@pytest.mark.parametrize(
    ("test", "corpus"), [("people", "wikiperson"), ("spread", "wikiperson-spread")]
)
def test_the_biographies_and_their_table_can_be_made_again(people, corpus_file, test, corpus):
    corpus_file("wikiperson-spread/valid_P.pkl")
    mrs = [each.mr for each in load_split(corpus, "test")]
    fresh = [result.text for result in people.generate_all(mrs)]
    assert sum(a != b for a, b in zip(fresh, committed(f"{test}/faithful"), strict=True)) <= 3
    audit = audit_biographies(people.domain, mrs, fresh)
    assert audit["stated"] == 1 and audit["same_opening"] <= 0.1 and audit["full_name"] <= 0.02
    for _, row in RESULTS.measurement("biographies").table.query("test == @test").iterrows():
        for key, value in audit_biographies(people.domain, mrs, committed(row.outputs)).items():
            assert value == pytest.approx(row[key], abs=1e-6)


def test_the_judged_biographies_are_the_labelled_ones():
    labels = pd.read_csv(FOLDER / "labels" / "people_faithful.csv")
    assert RESULTS.measurement("biography_judges").provenance["items"] == list(labels["item"])


def test_viggos_table_is_what_its_outputs_score(corpus_file):
    corpus_file("viggo/test.csv")
    bleu = mr2text.score("viggo", RESULTS.outputs_path("viggo_test"), meteor=False).bleu
    assert bleu == pytest.approx(RESULTS.measurement("viggo").table.bleu[0], abs=1e-6)


def test_the_pretrained_models_table_is_what_its_outputs_score(corpus_file):
    corpus_file("viggo/test.csv")
    bleu = mr2text.score("viggo", RESULTS.outputs_path("pretrained/viggo_test"), meteor=False).bleu
    assert bleu == pytest.approx(RESULTS.measurement("pretrained_viggo").table.bleu[0], abs=1e-6)


def test_every_text_of_the_small_tables_is_labelled():
    labels = pd.read_csv(FOLDER / "labels" / "pretrained_tables.csv")
    assert list(labels.text) == list(RESULTS.measurement("pretrained_tables").table.text)


def test_every_text_of_the_chat_model_is_labelled_at_its_own_words():
    labels = pd.read_csv(FOLDER / "labels" / "chat_texts.csv")
    texts = RESULTS.measurement("chat_texts").table
    written = {*enumerate(texts.draft), *enumerate(texts.final)}
    assert set(zip(labels.record, labels.text, strict=True)) == written
    for row in labels.dropna(subset="start").itertuples():
        assert row.text.startswith(row.words, int(row.start))


def test_the_labelled_texts_of_the_rare_acts_are_the_ensembles():
    for row in pd.read_csv(FOLDER / "labels" / "rare_acts.csv").itertuples():
        assert row.text == committed(f"table8/{row.corpus}/ensemble")[row.item]
