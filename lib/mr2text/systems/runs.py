"""Training runs: side by side, resumed when stopped, and reused when nothing has changed."""

import json
import os
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import torch
from joblib import Parallel, cpu_count, delayed

from ..data import Example, InputError
from ..data.files import fingerprint
from ..neural import fit, new_network
from ..neural.hardware import describe_device, gains_from_bfloat16, pick_device
from ..neural.settings import MAX_SOURCE_TOKENS, Pair
from ..neural.weights import save_network
from ..prepare import hold_out, training_pairs
from ..text import Domain
from .recipes import Recipe

# Raise this when a change to neural/ gives other weights for the same settings and pairs.
RECIPE_VERSION = 1


def train_runs(
    recipes: Mapping[str, Recipe],
    domain: Domain,
    examples: Sequence[Example],
    dev_examples: Sequence[Example],
    folder: Path,
    *,
    device: str = "auto",
    jobs: int | None = None,
    progress: bool = True,
) -> dict[str, Path]:
    """Each recipe's weights in `folder`. Those not yet there are trained, `jobs` at a time."""
    device = str(pick_device(device))

    @cache
    def prepared(denoise: bool, split: bool, held_out: float) -> tuple[list[Pair], str]:
        kept = hold_out(domain, examples, held_out)[0] if held_out else examples
        pairs = training_pairs(domain, kept, denoise=denoise, split=split)
        return pairs, fingerprint(json.dumps(pairs))

    paths, pending = {}, []
    for name, recipe in recipes.items():
        pairs, data_hash = prepared(recipe.denoise, recipe.split, recipe.held_out)
        record = {"version": RECIPE_VERSION, "recipe": asdict(recipe), "data_hash": data_hash}
        record["key"] = fingerprint(json.dumps(record))
        paths[name] = run_path(folder, name, record)
        if not paths[name].exists():
            _check_pairs(pairs, recipe)
            pending.append((name, recipe, pairs, record))
    if pending:
        dev_pairs = training_pairs(domain, dev_examples, split=False)
        jobs = min(len(pending), jobs or cpu_count())
        Parallel(jobs, max_nbytes=None)(
            delayed(_train)(
                recipe, pairs, dev_pairs, paths[name], record, device, os.getpid(),
                label=name if progress else "", line=line,
            )
            for line, (name, recipe, pairs, record) in enumerate(pending)
        )  # fmt: skip
    return paths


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


def _train(
    recipe: Recipe,
    pairs: list[Pair],
    dev_pairs: list[Pair],
    path: Path,
    record: dict[str, Any],
    device: str,
    parent: int,
    **bar: Any,
) -> None:
    if os.getpid() != parent:
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    network = new_network(recipe.sizes, pairs, recipe.schedule.min_count, recipe.seed).to(device)
    checkpoint = path.with_suffix(".checkpoint")
    progress = fit(
        network, pairs, recipe.schedule,
        dev_pairs=dev_pairs, seed=recipe.seed, checkpoint=checkpoint, **bar,
    )  # fmt: skip
    measured = {
        "pairs": len(pairs),
        "parameters": sum(weights.numel() for weights in network.parameters()),
        "hardware": describe_device(network.device),
        "threads": torch.get_num_threads(),
        "precision": "bfloat16" if gains_from_bfloat16(network.device) else "float32",
        "torch": torch.__version__,
        **{key: value for key, value in asdict(progress).items() if key != "epoch_loss"},
    }
    save_network(path, network, record | measured)
    checkpoint.unlink(missing_ok=True)


def _exit_with(parent: int) -> None:
    """A worker that outlived a killed command would race its resumption for the checkpoint."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
