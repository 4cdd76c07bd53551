import json
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest

import mr2text
from mr2text.data import InputError, load_split
from mr2text.models import parse_domain, runs

MR = "name[The Heron], eatType[pub], area[riverside]"

TRAIN_ONE_MEMBER = """
import sys, torch, mr2text
from mr2text.neural import Architecture, Schedule, training
from mr2text.systems import Recipe
torch.set_num_threads(1)
training.CHECKPOINT_SECONDS = 0
sizes = Architecture(embedding=8, encoder_cells=8, decoder_cells=8, attention=8)
recipe = Recipe(sizes, Schedule(epochs=1, min_steps=200, batch_tokens=200))
mr2text.train("sample", sys.argv[1], profile={"lstm": recipe}, device="cpu")
"""


@pytest.fixture
def copy(model_folder, tmp_path):
    return shutil.copytree(model_folder, tmp_path / "copy")


def test_a_model_folder_is_whole_and_can_be_moved(model_folder, copy):
    names = {path.name for path in copy.iterdir()}
    assert names == {"model.json", "domain.toml", "card.md", "unaligned.txt"} | {
        f"{n}.safetensors" for n in ("lstm", "cnn")
    }
    result = mr2text.load(copy).generate(MR)
    assert result.text.startswith("The Heron is a") and result.text.endswith(".")
    assert result.text == mr2text.load(model_folder).generate(MR).text
    assert mr2text.align(copy, MR, "The Heron is a pub.").missing == ["area"]


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("lstm.safetensors", lambda content: content[:-10], "damaged: lstm.* cut short or altered"),
        ("cnn.safetensors", lambda content: content[:-1] + b"?", "damaged: cnn.* altered"),
        ("cnn.safetensors", None, "damaged: cnn.safetensors is missing"),
        ("domain.toml", None, "damaged: domain.toml is missing"),
        ("domain.toml", lambda content: content.split(b"[slots.area]")[0], "damaged: domain.toml"),
        ("model.json", None, "no model.json"),
        ("model.json", lambda content: content[:50], "damaged: model.json"),
        ("model.json", lambda _: b"[]", "damaged: model.json"),
        ("model.json", lambda content: content.replace(b'"format": 1', b'"format": 9'), "format 9"),
        ("model.json", lambda c: c.replace(b'"beam_width": 10', b'"beam_width": 2.5'), "type int"),
        ("model.json", lambda c: c.replace(b"0.6,", b"NaN,"), "length_exponent must be from"),
        ("model.json", lambda c: c.replace(b'"samples": 32', b'"samples": -1'), "samples must"),
        ("model.json", lambda c: c.replace(b'"slug2slug"', b'"planner"'), "not those of"),
        ("model.json", lambda c: c.replace(b".safetensors", b".bin"), "needs a member"),
        ("model.json", lambda c: c.replace(b'"cnn.', b'"../cnn.'), "not a file of the folder"),
    ],
)
def test_a_damaged_folder_says_so(copy, name, damage, message):
    if damage:
        (copy / name).write_bytes(damage((copy / name).read_bytes()))
    else:
        (copy / name).unlink()
    with pytest.raises(InputError, match=message):
        mr2text.load(copy)


def test_training_the_same_again_costs_nothing(copy, tiny_profile, monkeypatch):
    before = json.loads((copy / "model.json").read_text())
    monkeypatch.setattr(runs, "Parallel", None)
    mr2text.train("sample", copy, profile=tiny_profile)
    assert json.loads((copy / "model.json").read_text()) == before


def test_a_run_is_reused_unless_its_recipe_or_pairs_change(domain, tiny_profile, tmp_path):
    examples, recipe = load_split("sample", "train")[:30], tiny_profile["cnn"]
    recipe = replace(recipe, schedule=replace(recipe.schedule, min_steps=1))

    def run(recipe, source):
        found = runs.train_runs({"a": recipe}, parse_domain(source), examples, [], tmp_path)
        return found["a"], found["a"].stat().st_mtime_ns

    first = run(recipe, domain.source)
    assert run(recipe, domain.source + "# a comment\n") == first
    assert run(replace(recipe, seed=9), domain.source)[0] != first[0]
    assert run(recipe, domain.source.replace("(river|", "("))[0] != first[0]


def test_a_killed_training_resumes_to_the_same_weights(tmp_path):
    command = [sys.executable, "-c", TRAIN_ONE_MEMBER]
    with subprocess.Popen([*command, tmp_path / "killed"], stderr=subprocess.DEVNULL) as process:
        while not list(tmp_path.glob("killed/*/*.checkpoint")) and process.poll() is None:
            time.sleep(0.01)
        os.kill(process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    with pytest.raises(InputError, match="unfinished"):
        mr2text.load(tmp_path / "killed")
    weights = []
    for name in ("killed", "unbroken"):
        subprocess.run([*command, tmp_path / name], check=True, capture_output=True)
        network = mr2text.load(tmp_path / name).members["lstm"].network
        weights.append([tensor.tolist() for tensor in network.parameters()])
    assert weights[0] == weights[1]


def test_train_refuses_before_it_writes_anything(tmp_path):
    (tmp_path / "rows.csv").write_text("mr,ref\nname[a],A.\ncolour[red],Red.\n")
    with pytest.raises(InputError, match="holds other files"):
        mr2text.train("sample", tmp_path)
    with pytest.raises(InputError, match="2 rows are too few"):
        mr2text.train(tmp_path / "rows.csv", tmp_path / "out")
    with pytest.raises(InputError, match="row 3: unknown slot 'colour'"):
        mr2text.train(tmp_path / "rows.csv", tmp_path / "out", domain="e2e")
    with pytest.raises(InputError, match="unknown device"):
        mr2text.train("sample", tmp_path / "out", device="gpu")
    assert [path.name for path in tmp_path.iterdir()] == ["rows.csv"]
