"""Training runs: side by side, resumed when stopped, and reused when nothing has changed."""

import json
import os
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import torch
from joblib import Parallel, cpu_count, delayed

from mr2text.data import Example, InputError
from mr2text.data.files import fingerprint
from mr2text.neural import new_network
from mr2text.neural.hardware import describe_device, gains_from_bfloat16, pick_device, threads_for
from mr2text.neural.recording import take_turns
from mr2text.neural.settings import MAX_SOURCE_TOKENS, Pair
from mr2text.neural.training import fit_steps
from mr2text.neural.weights import save_network
from mr2text.slug2slug.delex.plain import with_plain_placeholders
from mr2text.slug2slug.delex.source_words import as_words
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.prepare.mend import mended
from mr2text.slug2slug.prepare.pairs import hold_out, training_pairs
from mr2text.slug2slug.prepare.parsing import parse_texts
from mr2text.slug2slug.prepare.permute import permute_slots
from mr2text.slug2slug.prepare.selection import select_brief, select_elaborate
from mr2text.slug2slug.recipes import Recipe

# Raise this when a change to neural/ gives other weights for the same settings and pairs.
RECIPE_VERSION = 1
RUNS_ON_A_GPU = 1  # at a time, unless told: large networks gain little by sharing one


class Run(NamedTuple):
    """A recipe with its prepared pairs. It is finished once its weights are at `path`."""

    recipe: Recipe
    pairs: list[Pair]
    record: dict[str, Any]
    path: Path

    @property
    def checkpoint(self) -> Path:
        return self.path.with_suffix(".checkpoint")


def train_runs(
    recipes: Mapping[str, Recipe],
    domain: Domain,
    examples: Sequence[Example],
    dev_examples: Sequence[Example],
    folder: Path,
    *,
    device: str = "auto",
    jobs: int | None = None,
) -> dict[str, Path]:
    """Each recipe's weights in `folder`. Those not yet there are trained, `jobs` at a time."""
    device = str(pick_device(device))
    runs = plan_runs(recipes, domain, examples, folder)
    finish_runs(runs, domain, dev_examples, device, jobs)
    return {name: run.path for name, run in runs.items()}


def plan_runs(
    recipes: Mapping[str, Recipe], domain: Domain, examples: Sequence[Example], folder: Path
) -> dict[str, Run]:
    """Prepare each recipe's pairs, which decide whether `folder` has its weights already."""

    @cache
    def chosen(held_out: float, selected: bool, brief: bool, mend: str) -> Sequence[Example]:
        kept = hold_out(domain, examples, held_out)[0] if held_out else examples
        if selected:
            kept = select_elaborate(kept, parse_texts([each.text for each in kept], folder))
        kept = select_brief(domain, kept) if brief else kept
        return mended(domain, kept, mend) if mend else kept

    @cache
    def prepared(denoise: bool, split: bool, *choice: Any) -> list[Pair]:
        return training_pairs(domain, chosen(*choice), denoise=denoise, split=split)

    runs = {}
    for name, recipe in recipes.items():
        choice = recipe.held_out, recipe.selected, recipe.brief, recipe.mend
        pairs = permute_slots(prepared(recipe.denoise, recipe.split, *choice), recipe.permutations)
        pairs = _as_spelt_by(recipe, pairs)
        runs[name] = new_run(name, recipe, pairs, folder)
    return runs


def new_run(name: str, recipe: Recipe, pairs: list[Pair], folder: Path) -> Run:
    data_hash = fingerprint(json.dumps(pairs))
    record = {"version": RECIPE_VERSION, "recipe": recipe.record(), "data_hash": data_hash}
    record["key"] = fingerprint(json.dumps(record))
    run = Run(recipe, pairs, record, run_path(folder, name, record))
    if not run.path.exists():
        _check_pairs(pairs, recipe)
    return run


def finish_runs(
    runs: Mapping[str, Run],
    domain: Domain,
    dev_examples: Sequence[Example],
    device: str,
    jobs: int | None,
) -> None:
    """Train the unfinished runs, `jobs` at a time; by default, one for each core or GPU."""
    if not all(run.path.exists() for run in runs.values()):
        dev_pairs = training_pairs(domain, dev_examples, split=False)
        train_side_by_side(runs, dict.fromkeys(runs, dev_pairs), device, jobs)


def train_side_by_side(
    runs: Mapping[str, Run], dev_pairs: Mapping[str, list[Pair]], device: str, jobs: int | None
) -> None:
    pending = {name: run for name, run in runs.items() if not run.path.exists()}
    if not pending:
        return
    on_gpu = torch.device(device).type == "cuda"
    relays = relays_of(pending)
    jobs = min(len(relays), jobs or (RUNS_ON_A_GPU if on_gpu else cpu_count()))
    tasks = [
        ({name: (pending[name], dev_pairs[name]) for name in names}, device, n % jobs)
        for n, names in enumerate(relays)
    ]
    if on_gpu and jobs > 1:  # processes would only have the GPU in turn
        take_turns([_in_relay(*task) for task in tasks], torch.device(device), jobs)
    else:
        Parallel(jobs, max_nbytes=None)(delayed(_train)(os.getpid(), *task) for task in tasks)


def relays_of(runs: Mapping[str, Run]) -> list[list[str]]:
    """Runs that differ only in where they stop, shortest first. Each begins as the next does."""
    alike = defaultdict(list)
    for name, (recipe, _, record, _) in runs.items():
        schedule = recipe.schedule
        looks_ahead = schedule.decay or schedule.averaged
        endless = replace(recipe, schedule=replace(schedule, min_steps=0))
        alike[name if looks_ahead else (endless, record["data_hash"])].append(name)
    return [sorted(it, key=lambda n: runs[n].recipe.schedule.min_steps) for it in alike.values()]


def run_path(folder: Path, name: str, record: Mapping[str, Any]) -> Path:
    return folder / f"{name}-{record['key']}.safetensors"


def _check_pairs(pairs: list[Pair], recipe: Recipe) -> None:
    if not any(len(target) <= recipe.schedule.max_tokens for _, target in pairs):
        raise InputError(
            f"nothing to train on: no text of at most {recipe.schedule.max_tokens} tokens "
            "states a slot of its MR in a way that the domain knows"
        )
    if (longest := max(len(source) for source, _ in pairs)) > MAX_SOURCE_TOKENS:
        raise InputError(f"an MR has {longest} values; the limit is {MAX_SOURCE_TOKENS}")


def _as_spelt_by(recipe: Recipe, pairs: list[Pair]) -> list[Pair]:
    pairs = with_plain_placeholders(pairs) if recipe.plain_placeholders else pairs
    return [(as_words(source), target) for source, target in pairs] if recipe.words else pairs


def _train(parent: int, *task: Any) -> None:
    if os.getpid() != parent:
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    for _ in _in_relay(*task):
        pass


def _in_relay(
    legs: Mapping[str, tuple[Run, list[Pair]]], device: str, line: int
) -> Iterator[object]:
    """Train each run, and hand its last checkpoint on to the next, unless that has its own."""
    checkpoints = [run.checkpoint for run, _ in legs.values()]
    for (name, (run, dev_pairs)), following in zip_longest(legs.items(), checkpoints[1:]):
        yield from _steps(run, dev_pairs, device, name, line)
        if following and run.checkpoint.exists() and not following.exists():
            run.checkpoint.rename(following)
        run.checkpoint.unlink(missing_ok=True)


def _steps(run: Run, dev_pairs: list[Pair], device: str, label: str, line: int) -> Iterator[object]:
    """Train a run, a step at a time, and save it."""
    recipe, pairs, record, path = run
    network = new_network(recipe.sizes, pairs, recipe.schedule.min_count, recipe.seed).to(device)
    checkpoint, dev_pairs = run.checkpoint, _as_spelt_by(recipe, dev_pairs)
    for progress in fit_steps(
        network, pairs, recipe.schedule, dev_pairs, recipe.seed, checkpoint, label, line
    ):
        yield progress
    measured = {
        "pairs": len(pairs),
        "parameters": sum(weights.numel() for weights in network.parameters()),
        "hardware": describe_device(network.device),
        "threads": threads_for(network),
        "precision": "bfloat16" if gains_from_bfloat16(network.device) else "float32",
        "torch": torch.__version__,
        **{key: value for key, value in asdict(progress).items() if key != "epoch_loss"},
    }
    save_network(path, network, record | measured)


def _exit_with(parent: int) -> None:
    """A worker that outlived a killed command would race its resumption for the checkpoint."""
    if sys.platform == "win32":
        # There, getppid never changes, and in a venv it names Python's launcher.
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    os._exit(1)
