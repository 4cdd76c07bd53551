"""The training runs behind the notebooks' measurements."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..data import MR, load_split
from ..data.files import fingerprint, write_atomically
from ..neural import Architecture, Schedule
from ..text import load_domain
from .decoding import Decoding
from .folder import SHIPPED, save_model
from .model import Member, Model
from .recipes import PROFILES, Recipe
from .runs import train_runs

# Raise this when a change to search, ranking or the aligner's rules gives other texts.
DECODING_VERSION = 1

_BASE = Recipe(Architecture(), Schedule(epochs=3, learning_rate=3e-3), held_out=0.1)
_VARIANTS = {
    "base": _BASE,
    "rate-0.001": replace(_BASE, schedule=replace(_BASE.schedule, learning_rate=1e-3)),
    "rate-0.006": replace(_BASE, schedule=replace(_BASE.schedule, learning_rate=6e-3)),
    "6-epochs": replace(_BASE, schedule=replace(_BASE.schedule, epochs=6)),
    "12-epochs": replace(_BASE, schedule=replace(_BASE.schedule, epochs=12)),
    "dropout-0.3": replace(_BASE, sizes=Architecture(dropout=0.3)),
    "feed": replace(_BASE, sizes=Architecture(feed_context=True)),
    "no-bridge": replace(_BASE, sizes=Architecture(bridge=False)),
    "pool": replace(_BASE, sizes=Architecture(encoder="pooling")),
    "pool-no-bridge": replace(_BASE, sizes=Architecture(encoder="pooling", bridge=False)),
    "no-split": replace(_BASE, split=False),
    "no-denoise": replace(_BASE, denoise=False),
}

# The runs that the compact profile's settings were chosen by. With PROFILES, they are all the runs.
SETTINGS = {
    f"{name}-seed{seed}": replace(recipe, seed=seed)
    for name, recipe in _VARIANTS.items()
    for seed in (1, 2)
}


def trained_model(
    recipes: Mapping[str, Recipe], runs_dir: str | Path, device: str = "auto"
) -> Model:
    """These recipes as an ensemble on E2E. Runs in `runs_dir` are reused or resumed.

    `device` is where they train. They generate on the CPU, in float32, from the saved weights.
    """
    members = {
        name: Member.load(path) for name, path in _weights(recipes, runs_dir, device).items()
    }
    return Model(load_domain("e2e"), members, Decoding.suiting(recipes.values()), "e2e")


def outputs_of(model: Model, mrs: Sequence[MR], method: str, runs_dir: str | Path) -> list[str]:
    """The model's texts, reused if its weights, domain and decoding settings are the same."""
    key = json.dumps([DECODING_VERSION, model.describe(), method, list(map(str, mrs))])
    path = Path(runs_dir) / "outputs" / f"{fingerprint(key)}.json"
    if not path.exists():
        texts = [result.text for result in model.generate_all(mrs, method=method)]
        write_atomically(path, json.dumps(texts).encode())
    return json.loads(path.read_bytes())


def ship(runs_dir: str | Path) -> None:
    """Make the compact profile's runs the package's own `e2e` model. For maintainers."""
    recipes = PROFILES["compact"]
    weights = _weights(recipes, runs_dir, "cpu")
    save_model(SHIPPED / "e2e", weights, None, Decoding.suiting(recipes.values()), "e2e")


def _weights(recipes: Mapping[str, Recipe], runs_dir: str | Path, device: str) -> dict[str, Path]:
    train, dev = load_split("e2e", "train"), load_split("e2e", "dev")
    return train_runs(recipes, load_domain("e2e"), train, dev, Path(runs_dir), device=device)
