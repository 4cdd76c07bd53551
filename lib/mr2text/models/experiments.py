"""The training runs behind the notebooks' measurements."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mr2text.data import MR, Example, load_split
from mr2text.data.corpus import CORPUS_DOMAINS
from mr2text.data.files import fingerprint, write_atomically
from mr2text.neural import Architecture, Schedule
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.generator import Generator, Member
from mr2text.slug2slug.recipes import Recipe, members_of

from .domains import load_domain
from .folder import SHIPPED, member_path, save_model
from .kinds import parts_for
from .planner import PlannerModel
from .runs import train_runs
from .slug2slug import Model, with_forecast
from .training import train

# Raise this when a change to search, ranking, style or a judge's rules gives other texts.
DECODING_VERSION = 5


def _scheduled(recipe: Recipe, **changes: Any) -> Recipe:
    return replace(recipe, schedule=replace(recipe.schedule, **changes))


def _sized(recipe: Recipe, **changes: Any) -> Recipe:
    return replace(recipe, sizes=replace(recipe.sizes, **changes))


def _seeded(variants: Mapping[str, Recipe], seeds: Sequence[int]) -> dict[str, Recipe]:
    return {f"{name}-seed{s}": replace(r, seed=s) for name, r in variants.items() for s in seeds}


_LSTM = Recipe(Architecture(), Schedule(learning_rate=3e-3), held_out=0.1)
_POOLING = Recipe(Architecture(encoder="pooling"), Schedule(), held_out=0.1)

# The runs that the compact profile was chosen by. Notebook 8 repeats them on request.
SETTINGS = _seeded(
    {
        "base": _LSTM,
        "rate-0.001": _scheduled(_LSTM, learning_rate=1e-3),
        "rate-0.006": _scheduled(_LSTM, learning_rate=6e-3),
        "6-epochs": _scheduled(_LSTM, epochs=6),
        "12-epochs": _scheduled(_LSTM, epochs=12),
        "dropout-0.3": _sized(_LSTM, dropout=0.3),
        "feed": _sized(_LSTM, feed_context=True),
        "no-bridge": _sized(_LSTM, bridge=False),
        "pool": _sized(_LSTM, encoder="pooling"),
        "pool-no-bridge": _sized(_LSTM, encoder="pooling", bridge=False),
        "no-split": replace(_LSTM, split=False),
        "no-denoise": replace(_LSTM, denoise=False),
    },
    (1, 2),
)
LEADS = _seeded(
    {
        "base": _POOLING,
        "brief": replace(_POOLING, brief=True),
        "selected": replace(_POOLING, selected=True),
        "plain": replace(_POOLING, plain_placeholders=True),
        "brief-plain": replace(_POOLING, brief=True, plain_placeholders=True),
        "words": replace(_POOLING, words=True),
        "previous-token": _sized(_POOLING, previous_token=True),
        "lenient": replace(_POOLING, denoise=False, mend="lenient"),
        "repair": replace(_POOLING, mend="repair"),
        "smoothing": _scheduled(_POOLING, smoothing=0.1),
        "averaged": _scheduled(_POOLING, decay=False, averaged=0.3),
    },
    (1, 2, 3),
)


def runs_of(profile: str) -> dict[str, dict[str, Recipe]]:
    """Every run that `make reproduce` trains: corpus, then run name, then recipe."""
    others = {corpus: members_of(profile, corpus) for corpus in ("tv", "laptop")}
    return {"e2e": _e2e_runs(members_of(profile)), **others}


def _e2e_runs(members: dict[str, Recipe]) -> dict[str, Recipe]:
    # The paper's experiments start from members that see every reference, at one learning rate.
    rate = members["lstm1"].schedule.learning_rate
    whole = {
        name: _scheduled(replace(recipe, brief=False), learning_rate=rate)
        for name, recipe in members.items()
    }
    lstm, cnn = whole["lstm2"], whole["cnn"]
    table4 = {"lstm2": lstm, "lstm2-unsplit": replace(lstm, split=False)}
    table4 |= {"cnn": cnn, "cnn-unsplit": replace(cnn, split=False)}
    runs = _seeded(table4, (1, 2, 3)) | _seeded({"lstm1": whole["lstm1"]}, [1])
    # Table 7. Half as many references get twice as many epochs.
    for name, recipe in whole.items():
        twice = _scheduled(recipe, epochs=2 * recipe.schedule.epochs)
        runs[f"{name}-selected"] = replace(twice, selected=True)
    # An epoch of permuted pairs has six times the steps, so its control gets six times the epochs.
    unsplit, epochs = table4["cnn-unsplit"], math.ceil(cnn.schedule.epochs / 6)
    orders = {
        "cnn-permuted": replace(_scheduled(unsplit, epochs=epochs), permutations=5),
        "cnn-unpermuted": _scheduled(unsplit, epochs=6 * epochs),
    }
    ablations = {
        "cnn-noisy": replace(cnn, denoise=False),
        "cnn-plain": replace(cnn, plain_placeholders=True),
    }
    runs |= _seeded(orders, (1, 2, 3)) | _seeded(ablations, [cnn.seed])
    return members | {name: run for name, run in runs.items() if run not in members.values()}


def trained_model(
    recipes: Mapping[str, Recipe],
    runs_dir: str | Path,
    device: str = "auto",
    *,
    corpus: str = "e2e",
    jobs: int | None = None,
    examples: Sequence[Example] = (),
) -> Model:
    """These recipes as an ensemble on a named corpus. Runs in `runs_dir` are reused or resumed.

    `device` is where they train, `jobs` at a time. They generate on the CPU, in float32, from the
    saved weights. Any `examples` stand in for the corpus's training set.
    """
    weights = _weights(recipes, runs_dir, device, corpus, jobs, examples)
    members = {name: Member.load(path) for name, path in weights.items()}
    domain = load_domain(CORPUS_DOMAINS[corpus])
    return Model(domain, members, Decoding.suiting(recipes.values(), corpus), corpus)


def outputs_of(model: Generator, mrs: Sequence[MR], method: str, runs_dir: str | Path) -> list[str]:
    """The model's texts, reused if its weights, domain and decoding settings are the same."""
    key = json.dumps([DECODING_VERSION, model.describe(), method, list(map(str, mrs))])
    path = Path(runs_dir) / "outputs" / f"{fingerprint(key)}.json"
    if not path.exists():
        texts = [result.text for result in model.generate_all(mrs, method=method)]
        write_atomically(path, json.dumps(texts).encode())
    return json.loads(path.read_bytes())


def ship(runs_dir: str | Path) -> None:
    """Make the compact profile's runs the package's own models. For maintainers."""
    for corpus in runs_of("compact"):
        recipes = members_of("compact", corpus)
        weights = _weights(recipes, runs_dir, "cpu", corpus)
        model = trained_model(recipes, runs_dir, "cpu", corpus=corpus)
        if corpus in parts_for(model.domain).forecast_corpora:
            model = with_forecast(model, load_split(corpus, "train"), runs_dir)
        save_model(SHIPPED / corpus, weights, None, model.decoding, corpus, forecast=model.forecast)
    people = train("wikiperson", folder := Path(runs_dir) / "planner-wikiperson", device="cpu")
    assert isinstance(people, PlannerModel)
    weights = {name: member_path(folder, name) for name in people.members}
    save_model(
        SHIPPED / people.corpus, weights, None, people.decoding, people.corpus, people.planners
    )


def _weights(
    recipes: Mapping[str, Recipe],
    runs_dir: str | Path,
    device: str,
    corpus: str = "e2e",
    jobs: int | None = None,
    examples: Sequence[Example] = (),
) -> dict[str, Path]:
    train, dev = examples or load_split(corpus, "train"), load_split(corpus, "dev")
    domain = load_domain(CORPUS_DOMAINS[corpus])
    return train_runs(recipes, domain, train, dev, Path(runs_dir), device=device, jobs=jobs)
