"""Notebook 8: training runs, and their scores."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import pandas as pd

from mr2text.data import MR, Example, group_by_mr, load_split
from mr2text.evaluation import SCORER_SETTINGS, score_items
from mr2text.models.experiments import LEADS, SETTINGS, outputs_of, trained_model
from mr2text.models.slug2slug import Model
from mr2text.report import Results
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.prepare.pairs import hold_out
from mr2text.slug2slug.recipes import PROFILES

from .nb14 import odd_mrs

_BOTH_METHODS = "paper", "faithful"
_NEW_MRS = 5000  # that a network writes for itself to learn from
_DISTILLED_TEXTS = 10  # for each MR: about as many as the corpus has references


def settings(results: Results, domain: Domain, runs_dir: str, device: str) -> None:
    """Train the runs that each change one setting, and score them by the paper's method."""
    everyone = trained_model(SETTINGS, runs_dir, device)
    _score_runs(results, "settings", everyone, ["paper"], domain, runs_dir)


def leads(results: Results, domain: Domain, runs_dir: str, device: str) -> None:
    """Train the runs that each try one lead, and score them by both methods."""
    everyone = trained_model(LEADS, runs_dir, device)
    _score_runs(results, "leads", everyone, _BOTH_METHODS, domain, runs_dir)


def taught(results: Results, domain: Domain, runs_dir: str, device: str) -> None:
    """Train the leads' base runs again, on texts that they have written, and score them alike."""
    bases = {run: recipe for run, recipe in LEADS.items() if run.startswith("base-")}
    teachers = trained_model(bases, runs_dir, device)
    kept = hold_out(domain, load_split("e2e", "train"), 0.1)[0]
    distilled = _verified(teachers, [item.mr for item in group_by_mr(kept)], _DISTILLED_TEXTS)
    members: dict[str, Any] = {}
    for run, recipe in bases.items():
        own = _verified(teachers.only(run), odd_mrs(_NEW_MRS), 1)
        for way, examples in {"self-trained": [*kept, *own], "distilled": distilled}.items():
            # The held-out references are gone already.
            student = {run.replace("base", way): replace(recipe, held_out=0.0)}
            members |= trained_model(student, runs_dir, device, examples=examples).members
    students = replace(teachers, members=members)
    _score_runs(results, "taught", students, _BOTH_METHODS, domain, runs_dir)


def training(results: Results, runs_dir: str, device: str) -> None:
    """Train the profile's members, and store their sizes, times and losses."""
    model = trained_model(PROFILES[results.profile], runs_dir, device)
    records = [{"member": name} | member.record for name, member in model.members.items()]
    results.save("training", pd.DataFrame(records).drop(columns="recipe"), model=model.describe())


def _verified(model: Model, mrs: Sequence[MR], texts: int) -> list[Example]:
    """Up to so many of the paper's method's texts for each MR, all without a slot error."""
    written = model.generate_all(mrs, method="paper", texts=texts)
    return [Example(each.mr, text) for each in written if not each.errors for text in each.texts]


def _score_runs(
    results: Results,
    name: str,
    everyone: Model,
    methods: Sequence[str],
    domain: Domain,
    runs_dir: str,
) -> None:
    """Score each run by itself, on the development set and on the held-out MRs."""
    train, dev = load_split("e2e", "train"), load_split("e2e", "dev")
    splits = {"dev": group_by_mr(dev), "held out": group_by_mr(hold_out(domain, train, 0.1)[1])}
    rows = []
    for run, (split, items), method in product(everyone.members, splits.items(), methods):
        texts = outputs_of(everyone.only(run), [item.mr for item in items], method, runs_dir)
        variant, seed = run.rsplit("-seed")
        row = {"variant": variant, "seed": int(seed), "split": split, "method": method}
        row["dev_loss"] = everyone.members[run].record["dev_loss"][-1]
        rows.append(row | score_items(items, texts, domain, meteor=False).to_json())
    results.save(name, rows, model=everyone.describe(), scorer=SCORER_SETTINGS)
