"""Training again into a folder loses neither its model nor its user's edits."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from joblib.externals.loky.process_executor import TerminatedWorkerError

import mr2text
from mr2text.cli import main
from mr2text.data import InputError, parse_mr
from mr2text.data.readers.columns import FileOptions
from mr2text.models import runs
from mr2text.models.own_corpus import examples_of, read_splits
from mr2text.models.replacing import claimed, replacement
from mr2text.neural import Architecture, Schedule
from mr2text.slug2slug.recipes import Recipe

SIZES = Architecture(embedding=8, encoder_cells=8, decoder_cells=8, attention=8)
RECIPE = Recipe(SIZES, Schedule(epochs=1, min_steps=1, min_count=1))

# Each child of one process retrains a copy, and is killed just before its nth change to a folder.
KILLED_AT_EACH_STEP = """
import itertools, os, shutil, signal, sys
import torch._dynamo, mr2text
from mr2text.neural import Architecture, Schedule
from mr2text.models import load_domain, parse_domain
from mr2text.slug2slug.recipes import Recipe
torch.set_num_threads(1)
corpus, old, out = sys.argv[1:]
sizes = Architecture(embedding=8, encoder_cells=8, decoder_cells=8, attention=8)
profile = {"new": Recipe(sizes, Schedule(epochs=1, min_steps=1, min_count=1))}
domain = parse_domain(load_domain("e2e").source + "# new")
for step in itertools.count():
    folder = shutil.copytree(old, f"{out}/{step:02}")
    if not os.fork():
        changes = itertools.count()
        def kill(event, arguments):
            if event in ("os.rename", "os.rmdir") and next(changes) == step:
                os.kill(os.getpid(), signal.SIGKILL)
        sys.addaudithook(kill)
        mr2text.train(corpus, folder, profile=profile, domain=domain, device="cpu")
        os._exit(0)
    if (status := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
        sys.exit(status)
"""


def write_corpus(path, rows, header="mr,ref"):
    path.write_text(header + "".join(f"\nname[Inn {n}],Inn {n} is here." for n in range(rows)))
    return path


def train(corpus, folder, domain="e2e", seed=1, **options):
    profile = {"old": replace(RECIPE, seed=seed)}
    return mr2text.train(corpus, folder, profile=profile, domain=domain, device="cpu", **options)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus") / "rows.csv", 5)


@pytest.fixture
def folder(corpus, tmp_path):
    train(corpus, tmp_path / "model")
    return tmp_path / "model"


def edit(path):
    path.write_text(edited := path.read_text("utf-8") + "# mine\n", "utf-8")
    return edited


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_at_any_step_leaves_the_old_model_or_the_new(corpus, folder, tmp_path):
    command = [sys.executable, "-c", KILLED_AT_EACH_STEP, corpus, folder, tmp_path / "killed"]
    subprocess.run(command, check=True, capture_output=True)
    copies = sorted((tmp_path / "killed").iterdir())
    models = list(map(mr2text.load, copies))
    states = [(*model.members, model.domain.source.endswith("# new")) for model in models]
    old, new = states.count(("old", False)), states.count(("new", True))
    assert states == [("old", False)] * old + [("new", True)] * new and min(old, new) > 4
    for copy in copies[old - 1 :: 2]:
        train(corpus, copy)
        assert {path.name for path in copy.iterdir()} == {path.name for path in folder.iterdir()}


def test_a_second_training_in_the_folder_is_refused(corpus, folder):
    with claimed(folder), pytest.raises(InputError, match="another train is at work"):
        train(corpus, folder, seed=2)
    assert train(corpus, folder, seed=2).members["old"].record["recipe"]["seed"] == 2


def test_an_edited_domain_outlives_any_other_even_once_it_was_trained_with(corpus, folder):
    edited = edit(path := folder / "domain.toml")
    for _ in ("before", "after"):
        for other in (None, "e2e"):
            with pytest.raises(InputError, match="has been edited"):
                train(corpus, folder, other)
        assert train(corpus, folder, path).domain.source == edited == path.read_text("utf-8")
    path.unlink()
    assert train(corpus, folder).domain.source != edited


def test_an_edit_made_during_training_is_set_aside(folder, tmp_path, caplog):
    new = shutil.copytree(folder, tmp_path / "new")
    with claimed(folder), replacement(folder) as draft:
        shutil.copytree(new, draft)
        edited = edit(folder / "domain.toml")
    assert (folder / "domain-edited-1.toml").read_text("utf-8") == edited
    assert "domain-edited-1.toml" in caplog.text and mr2text.load(folder).domain.source != edited


def test_a_killed_worker_gets_a_message_and_the_old_model_stays(
    corpus, folder, monkeypatch, capsys
):
    def killed(*_):
        raise TerminatedWorkerError("SIGKILL(-9)")

    monkeypatch.setattr(runs, "train_side_by_side", killed)
    assert main(["train", str(corpus), "--out", str(folder), "--domain", "e2e"]) == 2
    assert "was killed" in capsys.readouterr().err
    assert list(mr2text.load(folder).members) == ["old"]


def test_only_the_train_split_of_one_file_has_its_training_rows(tmp_path):
    corpus = write_corpus(tmp_path / "rows.csv", 10, header="x,y")
    train(corpus, folder := tmp_path / "model", mr_column="x", text_column="y")
    trained = read_splits(corpus, "e2e", False, FileOptions("x", "y")).train
    (held,) = examples_of(folder, "dev", FileOptions())
    assert held.mr in {parse_mr(f"name[Inn {n}]") for n in range(10)} - {row.mr for row in trained}
    with pytest.raises(InputError, match="no test split"):
        examples_of(folder, "test", FileOptions())
    write_corpus(corpus, 40, header="x,y")
    with pytest.raises(InputError, match="has changed since training"):
        examples_of(folder, "dev", FileOptions())


def test_the_least_number_of_rows_counts_those_that_are_held_out(tmp_path):
    splits = read_splits(write_corpus(tmp_path / "rows.csv", 30), None, False)
    assert (len(splits.train), len(splits.dev)) == (27, 3)
    with pytest.raises(InputError, match="29 rows are too few"):
        read_splits(write_corpus(tmp_path / "rows.csv", 29), None, False)
