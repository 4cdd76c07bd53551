"""Notebook 13's measurements: the biographies, the crowd's ratings, and the planner on E2E.

`biographies` stores the texts that `people`, `second_opinion` and `faults` read.
"""

import random
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

import mr2text
from mr2text import report
from mr2text.beyond.biography.audit import audit_biographies
from mr2text.data import MR, Example, Item, group_by_mr, load_split
from mr2text.evaluation import SCORER_SETTINGS, planner_study, score_items
from mr2text.models import load_domain
from mr2text.models.experiments import outputs_of
from mr2text.models.planner import PlannerModel
from mr2text.models.planner_training import lessons
from mr2text.planner.chain import Planner
from mr2text.report import Results

Tokens = tuple[str, ...]
LookUp = Callable[[Sequence[tuple[Tokens, Tokens]]], Callable[[Tokens], list[Tokens]]]
LiteralPlan = Callable[[Planner, list[str], int], tuple[list[str], list[str]]]

_COUNTRY = "country of citizenship"
_FAULTS = {
    "a dangling word": r"\b((in|of|for|at|the|as a)[.)](?!\w)|from to\b|(in|of|as) the (in|of)\b)",
    "a slot's name for its value": r"\bof (father|mother|the religion)\b|\bsport who\b",
    "a value twice in a row": r"\b((?-i:[A-Z])[\w ]+) and (the )?\1\b(?! (?-i:[A-Z])|-)",
    "a match report": r"\bscored his\b|\bmade his debut\b",
    "a stray bracket": r"[\[\]]",
    "called American": r"\b(is|was) an American\b",
    "called Italian": r"\b(is|was) an Italian\b",
}


def biographies(results: Results, trained: PlannerModel, look_up: LookUp) -> None:
    """Both methods and the three baselines, on both sets of people."""
    taught = lessons(load_domain("wikiperson"), load_split("wikiperson", "train"))["faithful"]
    systems = {
        "as described": _sentences_by(trained, "paper"),
        "faithful": _sentences_by(trained),
        "clauses alone": trained.clauses,
        "look-up": _sentences_by(trained.with_realiser(look_up(taught.pairs))),
        "fixed templates": _sentences_by(trained.with_realiser(lambda _: [])),
    }
    rows = []
    for test, examples in _tests().items():
        items = [group_by_mr([each])[0] for each in examples]
        for name, system in systems.items():
            plans = [system(item.mr) for item in items]
            texts = [" ".join(sentence.text for sentence in plan) for plan in plans]
            plain = [[not sentence.realised for sentence in plan] for plan in plans]
            outputs = results.save_system(test, name, texts)
            row = {"test": test, "system": name, "outputs": outputs}
            rows.append(row | _audited(items, texts, plain))
    results.save("biographies", rows, scorer=SCORER_SETTINGS, **_about(trained))


def people(results: Results, trained: PlannerModel, literal_plan: LiteralPlan) -> None:
    """Who is in each set, and how many of them meet the faults that Ines met."""
    rows = []
    for test, examples in _tests().items():
        mrs, said = [each.mr for each in examples], _written(results, test, "as-described")
        slots = [[step.slot for step in trained.steps(mr)] for mr in mrs]
        slots = [[slot for slot in each if slot not in ("Name_ID", "<end>")] for each in slots]
        stuck = [literal_plan(trained.planners["paper"], each, 1000)[1] for each in slots]
        pairs = zip(*(_written(results, test, by) for by in ("faithful", "look-up")), strict=True)
        row = {
            "people": len(mrs),
            "whose name begins with Ale": sum(mr.values("Name_ID")[0][:3] == "Ale" for mr in mrs),
            "with a gender in the record": sum(bool(mr.values("sex or gender")) for mr in mrs),
            "citizens of Italy": sum("Italy" in mr.values(_COUNTRY) for mr in mrs),
            "called Italian, as described": sum("an Italian" in text for text in said),
            "on whom the literal planner loops": sum(map(bool, stuck)),
            "for whom look-up and network differ": sum(a != b for a, b in pairs),
        }
        rows.append({"test": test} | row)
    results.save("people", rows, **_about(trained))


def clause_coverage(results: Results) -> None:
    """How many of the spread's supported clauses a growing training set already holds."""
    domain, train = load_domain("wikiperson"), load_split("wikiperson", "train")
    spread, shuffled = _tests()["spread"], random.Random(1).sample(train, len(train))
    unseen, rows = lessons(domain, spread)["faithful"].pairs, []
    for size in (100, 200, 400, 800, len(train)):
        pairs = lessons(domain, shuffled[:size])["faithful"].pairs
        plans = {source for source, _ in pairs}
        row = {
            "training people": size,
            "sentences": sum(len(each.text.splitlines()) for each in shuffled[:size]),
            "supported clauses": len(pairs),
            "different clauses": len(set(pairs)),
            "different plans": len(plans),
            "new clauses whose plan is known": np.mean([source in plans for source, _ in unseen]),
            "new clauses known word for word": np.mean([pair in pairs for pair in unseen]),
        }
        rows.append(row)
    results.save("clause_coverage", rows, seed=1, data_hash=report.data_hash(spread))


def second_opinion(results: Results, trained: PlannerModel, device: str) -> None:
    """The checker and the entailment judge on fifty people of the spread."""
    domain, spread = load_domain("wikiperson"), _tests()["spread"]
    everyone = range(len(spread))
    # The first fifty were read while the rules were written, so the sample avoids them.
    unread = sorted({*everyone} - {*random.Random(1).sample(everyone, 50)})
    sample, rows = sorted(random.Random(2).sample(unread, 50)), []
    for name in ("as described", "faithful"):
        texts = _written(results, "spread", name.replace(" ", "-"))
        pairs = [(spread[item].mr, texts[item]) for item in sample]
        ours = [mr2text.align(domain, *pair) for pair in pairs]
        theirs = [mr2text.check(*pair, device=device) for pair in pairs]
        for judge, found in {
            "checker": [(bool(each.added or each.wrong), bool(each.missing)) for each in ours],
            "entailment": [(bool(each.unsupported), bool(each.missing)) for each in theirs],
        }.items():
            adds, omits = map(sum, zip(*found, strict=True))
            rows.append({"system": name, "judge": judge, "adds": adds, "omits": omits})
    model = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    results.save("biography_judges", rows, seed=2, items=sample, judge=model, **_about(trained))


def crowd_ratings(results: Results) -> None:
    """Each writer's mean mark in the study of Mahlaza et al., with its 95% interval."""
    rated = planner_study()
    study, rows = pd.DataFrame(rated), []
    for criterion in ("naturalness", "quality"):
        marks = study.explode(criterion).dropna().astype({criterion: float})
        by_text = marks.groupby(["person", "writer"])[criterion].mean().unstack()
        by_text["network minus templates"] = by_text.network - by_text.templates
        for writer, column in by_text.items():
            means = column.dropna().to_numpy()
            redrawn = np.random.default_rng(1).choice(means, (10_000, len(means))).mean(axis=1)
            low, high = np.percentile(redrawn, [2.5, 97.5])
            row = {"texts": len(means), "mean": means.mean(), "low": low, "high": high}
            rows.append({"criterion": criterion, "writer": writer} | row)
    # The study has no MRs, so its whole rows are hashed in their place.
    data_hash = report.data_hash(Example(each, "") for each in rated)  # type: ignore[arg-type]
    results.save("planner_ratings", rows, seed=1, resamples=10_000, data_hash=data_hash)


def faults(results: Results, trained: PlannerModel) -> None:
    """The share of texts that match each fault's pattern: the original system's, and ours."""
    domain: Any = load_domain("wikiperson")  # only a domain of people has relations
    names = (words for words in domain.relations[_COUNTRY].written if words != ("new", "zealand"))
    countries = "|".join(re.escape(" ".join(words)) for words in names)
    patterns = {"a country for its adjective": rf"\b(is|was) an? ({countries})\b"} | _FAULTS
    writers = {
        "the original": [each.text for each in planner_study() if each.writer == "network"],
        "ours, as described": _written(results, "spread", "as-described"),
        "ours, faithful": _written(results, "spread", "faithful"),
    }
    rows = [
        {"writer": writer}
        | {k: np.mean([bool(re.search(v, t, re.I)) for t in said]) for k, v in patterns.items()}
        for writer, said in writers.items()
    ]
    results.save("planner_faults", rows, **_about(trained))


def on_e2e(results: Results, shipped: Results, trained: PlannerModel, runs_dir: str) -> None:
    """A planner for restaurants beside Slug2Slug's stored outputs, by each method."""
    test = load_split("e2e", "test")
    items, outputs, baselines = group_by_mr(test), {}, {}
    for method in ("paper", "faithful"):
        theirs, ours = f"Slug2Slug, {method}", f"planner, {method}"
        stored = shipped.outputs_path(f"e2e_test_{method}")
        outputs[theirs], baselines[ours] = stored.read_text("utf-8").splitlines(), theirs
        outputs[ours] = outputs_of(trained, [item.mr for item in items], method, runs_dir)
    rows = report.compare(results, "planner_e2e", items, outputs, baselines, trained.domain)
    about = {"model": trained.describe(), "data_hash": report.data_hash(test)}
    results.save("planner_e2e", rows, scorer=SCORER_SETTINGS, **about)


@cache
def _tests() -> dict[str, list[Example]]:
    corpora = {"people": "wikiperson", "spread": "wikiperson-spread"}
    return {test: load_split(corpus, "test") for test, corpus in corpora.items()}


def _about(trained: PlannerModel) -> dict[str, Any]:
    hashes = {test: report.data_hash(examples) for test, examples in _tests().items()}
    return {"model": trained.describe(), "data_hash": hashes}


def _sentences_by(model: Any, method: str = "faithful") -> Callable[[MR], Sequence[Any]]:
    return lambda mr: model.generate(mr, method=method).plan


def _written(results: Results, test: str, system: str) -> list[str]:
    return results.outputs(f"{test}/{system}")


def _audited(items: list[Item], texts: list[str], plain: list[list[bool]]) -> dict[str, Any]:
    """`plain` says of each sentence of each text whether it holds a plain clause."""
    return {
        "bleu": score_items(items, texts, None, meteor=False).bleu,
        **audit_biographies(load_domain("wikiperson"), [item.mr for item in items], texts),
        "sentences": sum(map(len, plain)) / len(plain),
        "plain sentences": sum(map(sum, plain)) / sum(map(len, plain)),
        "plain texts": sum(map(any, plain)) / len(plain),
    }
