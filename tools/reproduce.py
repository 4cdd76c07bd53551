"""The first half of `make reproduce`: say what is to be trained, and train it."""

import argparse
import sys
from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle, islice, pairwise
from pathlib import Path

from joblib import Parallel, cpu_count, delayed

from mr2text.data import InputError, load_split
from mr2text.data.corpus import CORPUS_DOMAINS
from mr2text.models import load_domain
from mr2text.models.experiments import runs_of
from mr2text.models.runs import RUNS_ON_A_GPU, Run, finish_runs, plan_runs, relays_of
from mr2text.neural import fit, new_network
from mr2text.neural.batches import sorted_batches
from mr2text.neural.hardware import describe_device, pick_device
from mr2text.slug2slug.prepare.parsing import check_parser
from mr2text.slug2slug.recipes import Recipe

_TRIAL_STEPS = 20


def train_all(
    table: Mapping[str, Mapping[str, Recipe]], folder: Path, device: str, jobs: int
) -> None:
    """List the runs of each corpus with the time that they need, then train the unfinished ones."""
    hardware = describe_device(pick_device(device))
    device = str(pick_device(device))
    if any(recipe.selected for recipes in table.values() for recipe in recipes.values()):
        check_parser()
    # Runs on one GPU share its time, so there the estimate is of one after another.
    at_once = jobs if device == "cpu" else 1
    print("Preparing the training pairs, to see which runs are there. This takes a few minutes.")
    domains = {corpus: load_domain(CORPUS_DOMAINS[corpus]) for corpus in table}
    plans, seconds = {}, []
    for corpus, recipes in table.items():
        plans[corpus] = plan_runs(recipes, domains[corpus], load_split(corpus, "train"), folder)
        pending = {name: run for name, run in plans[corpus].items() if not run.path.exists()}
        # The trials share the machine as the runs will.
        trials = Parallel(at_once)(delayed(_seconds_for)(run, device) for run in pending.values())
        needs = dict(zip(pending, trials, strict=True))
        for names in relays_of(pending):  # each goes on from where the last one stopped
            seconds.append(needs[names[-1]])
            needs |= {late: needs[late] - needs[early] for early, late in pairwise(names)}
        for name, run in plans[corpus].items():
            state = f"already in {folder}"
            if name in needs:
                verb = "to resume, at most" if run.checkpoint.exists() else "to train, about"
                state = f"{verb} {_minutes(needs[name])}"
            print(f"{corpus:8}{name:24}{state}")
    if seconds:
        total = _minutes(max(sum(seconds) / at_once, *seconds))
        count = sum(not run.path.exists() for runs in plans.values() for run in runs.values())
        print(f"{count} to train, {jobs} at a time: about {total} on {hardware}.")
    sys.stdout.flush()
    for corpus, runs in plans.items():
        finish_runs(runs, domains[corpus], load_split(corpus, "dev"), device, jobs)


def _seconds_for(run: Run, device: str) -> float:
    """The time of a few steps on typical pairs, scaled up to the whole run."""
    recipe, schedule = run.recipe, run.recipe.schedule
    lengths = sorted(len(target) + 1 for _, target in run.pairs)
    usual = lengths[len(lengths) // 2]
    alike = [pair for pair in run.pairs if len(pair[1]) + 1 == usual]
    batch = list(islice(cycle(alike), schedule.rows(usual)))
    network = new_network(recipe.sizes, run.pairs, schedule.min_count).to(device)
    for steps in (2, _TRIAL_STEPS):  # the first steps on a device are slow, and are not counted
        trial = fit(network, batch, replace(schedule, epochs=1, min_steps=steps))
    per_epoch = len(sorted_batches(lengths, schedule.rows, seed=0))
    tokens = sum(lengths) * schedule.steps_for(per_epoch) / per_epoch
    return tokens * trial.seconds / trial.tokens


def _minutes(seconds: float) -> str:
    return f"{max(1, round(seconds / 60))} min"


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs_dir", type=Path)
    parser.add_argument("--profile", default="compact")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--jobs", type=int, help="runs at a time: one a core, or one on a GPU")
    given = parser.parse_args(argv)
    try:
        if given.jobs is not None and given.jobs < 1:
            raise InputError(f"the number of jobs must be at least 1, not {given.jobs}")
        jobs = given.jobs or (
            cpu_count() if pick_device(given.device).type == "cpu" else RUNS_ON_A_GPU
        )
        print("After the runs below, notebooks 13 and 15 train four small models of their own.")
        train_all(runs_of(given.profile), given.runs_dir, given.device, jobs)
    except InputError as error:
        print(f"mr2text: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
