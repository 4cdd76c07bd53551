"""Runs that differ only in where they stop share their steps."""

from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from mr2text.models.runs import new_run, train_side_by_side
from mr2text.neural import Schedule, training
from mr2text.neural.weights import training_record
from mr2text.slug2slug.recipes import Recipe

LEVEL = Schedule(epochs=0, exact=True, decay=False, batch_pairs=64, min_count=1)


@pytest.fixture
def train(tiny, pairs, monkeypatch):
    """Train runs of these lengths. Returns them, and how many steps were taken in all."""
    steps, step = [], training.training_step
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(training, "training_step", lambda *a, **k: steps.append(1) or step(*a, **k))

    def trained(folder, schedule, *lengths):
        steps.clear()
        recipes = {str(n): Recipe(tiny, replace(schedule, min_steps=n)) for n in lengths}
        runs = {name: new_run(name, it, pairs[:200], folder) for name, it in recipes.items()}
        train_side_by_side(runs, dict.fromkeys(runs, pairs[:5]), "cpu", 1)
        assert not list(folder.glob("*.checkpoint"))
        return runs, len(steps)

    return trained


@pytest.mark.parametrize("shorter", [4, 6])  # at the end of an epoch, and within one
def test_a_longer_run_goes_on_from_a_shorter_and_ends_as_it_would_alone(train, tmp_path, shorter):
    together, steps = train(tmp_path / "together", LEVEL, 10, shorter)
    assert steps == 11  # the shorter one's last step is taken again
    for name, run in together.items():
        alone = train(tmp_path / name, LEVEL, int(name))[0][name].path
        torch.testing.assert_close(load_file(run.path), load_file(alone), rtol=0, atol=0)
        for key in ("step", "tokens", "train_loss", "dev_loss", "epochs"):
            assert training_record(run.path)[key] == training_record(alone)[key]


@pytest.mark.parametrize("change", [{"decay": True}, {"averaged": 0.5}])
def test_runs_whose_steps_depend_on_their_length_share_none(train, tmp_path, change):
    assert train(tmp_path, replace(LEVEL, **change), 10, 6)[1] == 16
