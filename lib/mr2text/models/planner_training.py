"""Training the two planners and the two realisers."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mr2text.data import Example, InputError
from mr2text.data.errors import located
from mr2text.neural import Architecture, Schedule
from mr2text.neural.settings import MAX_SOURCE_TOKENS, Pair
from mr2text.planner.chain import Planner
from mr2text.planner.realiser import RECIPE
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.recipes import Recipe

from .kinds import parts_for
from .runs import new_run, train_side_by_side

MAX_PAIRS = 100_000  # for each realiser; of a larger corpus, it gets a random sample
_TOKENS_TO_READ = 2_000_000  # by a realiser in all its epochs, which bounds the time

REALISERS = {
    "paper": RECIPE,
    "faithful": Recipe(
        Architecture(embedding=64, encoder_cells=64, decoder_cells=128),
        Schedule(epochs=20, batch_tokens=400, learning_rate=5e-3, min_count=1, max_tokens=60),
    ),
}


class Lessons(NamedTuple):
    """What one method learns from a corpus."""

    planner: Planner
    pairs: list[Pair]


def lessons(domain: Domain, examples: Iterable[Example]) -> dict[str, Lessons]:
    """`paper` learns from each sentence with a value in it, `faithful` from supported clauses."""
    found = {method: Lessons(Planner(), []) for method in REALISERS}
    parts = parts_for(domain)
    seen, rng = dict.fromkeys(found, 0), random.Random(1)
    for example in examples:
        with located(example.place):
            script, *others = parts.scripts(domain, domain.check(example.mr))
        if others:
            continue  # a comparison's sentences belong to no one plan
        readers = {"paper": script.sentences, "faithful": script.clauses}
        for method, (planner, pairs) in found.items():
            clauses = [
                c for c in readers[method](example.text) if len(c.source) <= MAX_SOURCE_TOKENS
            ]
            planner.learn(clause.plan for clause in clauses)
            for _, source, target in clauses:
                seen[method] += 1
                if len(pairs) < MAX_PAIRS:
                    pairs.append((source, target))
                elif (place := rng.randrange(seen[method])) < MAX_PAIRS:
                    pairs[place] = source, target
    for _, pairs in found.values():
        sources, targets = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        pairs[:] = zip(sources, parts.spell(targets), strict=True)
    return found


def train_planner(
    domain: Domain,
    examples: Iterable[Example],
    dev_examples: Iterable[Example],
    recipes: Mapping[str, Recipe],
    folder: Path,
    device: str,
) -> tuple[dict[str, Planner], dict[str, Path]]:
    """Each method's planner, and its realiser's weights in `folder`."""
    if set(recipes) != set(REALISERS):
        raise InputError(f"the planner needs a recipe for each of {' and '.join(REALISERS)}")
    learnt = lessons(domain, examples)
    runs = {
        method: new_run(method, _in_time(recipes[method], pairs), pairs, folder)
        for method, (_, pairs) in learnt.items()
    }
    if not all(run.path.exists() for run in runs.values()):
        dev_pairs = {method: each.pairs for method, each in lessons(domain, dev_examples).items()}
        train_side_by_side(runs, dev_pairs, device, None)
    planners = {method: each.planner for method, each in learnt.items()}
    return planners, {method: run.path for method, run in runs.items()}


def _in_time(recipe: Recipe, pairs: list[Pair]) -> Recipe:
    tokens = max(1, sum(len(target) + 1 for _, target in pairs))
    epochs = max(1, min(recipe.schedule.epochs, round(_TOKENS_TO_READ / tokens)))
    return replace(recipe, schedule=replace(recipe.schedule, epochs=epochs))
