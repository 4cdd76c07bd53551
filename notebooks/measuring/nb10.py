"""Notebook 10's measurements: the challenge's systems, Tables 4, 6 and 7, and the ablations."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

import mr2text
from mr2text import report
from mr2text.data import Item, data_file, group_by_mr, load_split, read_examples
from mr2text.evaluation import (
    SCORER_SETTINGS,
    bleu_gain,
    paired_bootstrap,
    score_items,
    slot_errors,
    variety,
)
from mr2text.models import load_domain
from mr2text.models.experiments import outputs_of, runs_of, trained_model
from mr2text.models.slug2slug import Model
from mr2text.report import Results
from mr2text.slug2slug.prepare.parsing import parse_texts
from mr2text.slug2slug.prepare.style import style_of
from mr2text.slug2slug.recipes import PROFILES

from .nb09 import FORMULA


def challenge_scores(results: Results) -> None:
    """Score the outputs that each system sent to the challenge."""
    rows = [
        {"system": system} | mr2text.score("e2e", _submitted(system)).to_json()
        for system in report.published("challenge").index
    ]
    results.save("challenge_scores", rows, **_split("test")[1])


def runs(profile: str, runs_dir: str, device: str) -> Model:
    """E2E's runs, trained if they are missing, but for notebook 5's permutations."""
    recipes = {name: run for name, run in runs_of(profile)["e2e"].items() if "permuted" not in name}
    return trained_model(recipes, runs_dir, device)


def table6(results: Results, trained: Model, runs_dir: str) -> None:
    """The profile's ensemble on the test set, with its gain over the authors' outputs."""
    model, (items, about) = trained.only(*PROFILES[results.profile]), _split("test")
    mrs = [item.mr for item in items]
    for name in model.members:
        alone = outputs_of(model.only(name), mrs, "paper", runs_dir)
        results.save_outputs(f"e2e_test_{name}", alone)
    texts = outputs_of(model, mrs, "paper", runs_dir)
    results.save_outputs("e2e_test_paper", texts)
    theirs = {example.mr: example.text for example in read_examples(_submitted("slug"))}
    gain = bleu_gain(items, texts, [theirs[mr] for mr in mrs])
    row = score_items(items, texts, load_domain("e2e")).to_json() | gain._asdict()
    results.save("test_scores", [row], model=model.describe(), **about)


def members(results: Results) -> None:
    """Each member's test scores and its say in the ensemble, from the outputs of `table6`."""
    items, about = _split("test")
    outputs = {name: results.outputs(f"e2e_test_{name}") for name in PROFILES[results.profile]}
    outputs["ensemble"] = pooled = results.outputs("e2e_test_paper")
    rows = []
    for name, texts in outputs.items():
        scores = score_items(items, texts, load_domain("e2e"), meteor=False).to_json()
        row = {"same as the ensemble": sum(a == b for a, b in zip(texts, pooled, strict=True))}
        row['with "providing"'] = sum(FORMULA in text for text in texts)
        rows.append({"system": name} | scores | row)
    results.save("test_members", rows, **about)


def table4(results: Results, trained: Model, runs_dir: str) -> None:
    """Each encoder with and without split pairs, three seeds each."""
    runs, baselines = {}, {}
    for kind, member in {"lstm": "lstm2", "cnn": "cnn"}.items():
        for seed in (1, 2, 3):
            unsplit, split = f"{kind}, unsplit, seed {seed}", f"{kind}, split, seed {seed}"
            runs[unsplit], baselines[split] = f"{member}-unsplit-seed{seed}", unsplit
            runs[split] = _whole(trained, member, seed)
    _each_alone(results, "splitting", trained, runs, baselines, runs_dir)


def ablations(results: Results, trained: Model, runs_dir: str) -> None:
    """The pooling encoder without denoising, and without features in its placeholders."""
    ablated = {"unaligned slots kept": "cnn-noisy-seed3", "plain placeholders": "cnn-plain-seed3"}
    runs = {"cnn": _whole(trained, "cnn", 3)} | ablated
    _each_alone(results, "ablations", trained, runs, dict.fromkeys(ablated, "cnn"), runs_dir)


def table7(results: Results, trained: Model, runs_dir: str) -> None:
    """The errors and the style of the three ensembles of §5.2.3, on the test set."""
    items, about = _split("test")
    mrs = [item.mr for item in items]
    *lstms, cnn = (_whole(trained, name, it.seed) for name, it in PROFILES[results.profile].items())
    ensembles = {
        "conservative": trained.only(*lstms, cnn),
        "progressive": trained.only("lstm1-selected", "lstm2-selected", "cnn-selected"),
        "hybrid": trained.only("lstm1-selected", "lstm2-selected", cnn),
    }
    outputs = {name: outputs_of(each, mrs, "paper", runs_dir) for name, each in ensembles.items()}
    baselines = dict.fromkeys(["progressive", "hybrid"], "conservative")
    rows = report.compare(results, "table7", items, outputs, baselines, trained.domain)
    rows["error_rate"] = [_missing(items, texts) for texts in outputs.values()]
    used = {name: each.describe() for name, each in ensembles.items()}
    results.save("ensembles", rows, models=used, **about)
    outputs["one reference an MR"] = [item.references[0] for item in items]
    styles = [{"system": name} | _style(items, texts, runs_dir) for name, texts in outputs.items()]
    results.save("ensemble_styles", styles, models=used, **about)


def dropped_slots(results: Results) -> None:
    """Table 7's missing slots less the conservative ensemble's, with an interval over MRs."""
    items, about = _split("test")
    counts = {
        row.system: _missing_slots(items, results.outputs(row.outputs))
        for row in results.measurement("ensembles").table.itertuples()
    }
    rows = [
        {"system": name} | paired_bootstrap(own, counts["conservative"], _share)._asdict()
        for name, own in counts.items()
        if name != "conservative"
    ]
    results.save("dropped_slots", rows, **about)


def templates_style(results: Results, shipped: Results, runs_dir: str) -> None:
    """Table 7's measures for the test outputs of notebook 0's templates."""
    items, about = _split("test")
    texts = shipped.outputs("templates_test/templates")
    row = {"error_rate": _missing(items, texts)} | _style(items, texts, runs_dir)
    results.save("templates_style", [row], **about)


def _split(name: str) -> tuple[list[Item], dict[str, Any]]:
    """A split's items, and what a measurement records of them."""
    examples = load_split("e2e", name)
    about = {"scorer": SCORER_SETTINGS, "data_hash": report.data_hash(examples)}
    return group_by_mr(examples), about


def _submitted(system: str) -> Path:
    return data_file(f"e2e-challenge/outputs/{system}.tsv")


def _whole(trained: Model, member: str, seed: int) -> str:
    """The run of a member that saw every reference. In the paper profile, the members do."""
    return run if (run := f"{member}-seed{seed}") in trained.members else member


def _each_alone(
    results: Results,
    name: str,
    trained: Model,
    runs: Mapping[str, str],
    baselines: Mapping[str, str],
    runs_dir: str,
) -> None:
    """Score each run by itself on the development set, and store the rows."""
    items, about = _split("dev")
    mrs = [item.mr for item in items]
    outputs = {
        row: outputs_of(trained.only(run), mrs, "paper", runs_dir) for row, run in runs.items()
    }
    rows = report.compare(results, name, items, outputs, baselines, trained.domain)
    results.save(name, rows, model=trained.only(*runs.values()).describe(), **about)


def _missing(items: Sequence[Item], texts: Sequence[str]) -> float:
    """The paper's error rate, which counts only the slots that a text leaves out."""
    return _share([sum(column) for column in zip(*_missing_slots(items, texts), strict=True)])


def _missing_slots(items: Sequence[Item], texts: Sequence[str]) -> list[tuple[int, int]]:
    """For each text, how many slots it leaves out, and of how many."""
    domain, pairs = load_domain("e2e"), zip(items, texts, strict=True)
    counts = (slot_errors([mr2text.align(domain, item.mr, text)]) for item, text in pairs)
    return [(each["missing"], each["slots"]) for each in counts]


def _share(sums: Sequence[int]) -> float:
    return sums[0] / sums[1]


def _style(items: Sequence[Item], texts: Sequence[str], runs_dir: str) -> dict[str, Any]:
    styles = pd.DataFrame(map(style_of, parse_texts(texts, runs_dir))).drop(columns="score")
    return dict(styles.mean()) | variety(load_domain("e2e"), items, texts)
