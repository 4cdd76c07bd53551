"""Notebook 14's measurements: the faithful method's steps, its test scores, and odd MRs."""

import random
import time
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any
from unittest.mock import patch

import pandas as pd

import mr2text
from mr2text import report
from mr2text.beyond.faithful import style
from mr2text.beyond.faithful.guard.rules import objections
from mr2text.beyond.faithful.pool import by_consensus
from mr2text.data import MR, Item, data_file, group_by_mr, load_split, read_examples
from mr2text.evaluation import SCORER_SETTINGS, bleu_gain, score_items, variety
from mr2text.models import load_domain
from mr2text.models.experiments import outputs_of, trained_model
from mr2text.models.slug2slug import Model, pools, with_forecast
from mr2text.report import Results
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.delex.lexicalising import delexicalise, relexicalise
from mr2text.slug2slug.recipes import PROFILES

ODD_NAMES = ["Zoë's", "Café 54", "O'Neill & Sons", "Cheap Eats", "Riverside", "The Family Pub"]
ODD_NAMES += ["No. 9", "Île de Ré", "High Five", "The Italian Job", "Not Just Tea", "St. John's"]
ODD_NAMES += ["bar-bar", "Cheap"]
NEW_FOODS = ["Thai", "Ethiopian", "Ukrainian", "Tex-Mex", "seafood", "Afghan", "tapas"]
_SEED = 2032  # the style rules were written with the texts of the seeds before it in view


def default_model(profile: str, runs_dir: str, device: str) -> Model:
    """The profile's members, and a forecast of the training references."""
    members = trained_model(PROFILES[profile], runs_dir, device)
    return with_forecast(members, load_split("e2e", "train"), runs_dir)


def steps(results: Results, trained: Model, runs_dir: str) -> None:
    """The paper's method, and the faithful one a step at a time, on the development set."""
    dev = load_split("e2e", "dev")
    items = group_by_mr(dev)
    mrs = [item.mr for item in items]
    decoding = Decoding.suiting(PROFILES[results.profile].values())
    sampling = replace(trained, forecast=None, decoding=decoding)
    texts = pd.DataFrame(_first_steps(sampling, mrs))
    texts.insert(0, "paper's method", outputs_of(trained, mrs, "paper", runs_dir))
    texts["+ guard and repair"] = outputs_of(sampling, mrs, "faithful", runs_dir)
    with patch.object(style, "clumsy_wordings", return_value=()):
        texts["+ forecast"] = [each.text for each in trained.generate_all(mrs)]
    texts["+ clumsy wordings last"] = outputs_of(trained, mrs, "faithful", runs_dir)
    baseline = list(texts["paper's method"])
    rows = [{"step": step} | _scores(items, list(texts[step]), baseline) for step in texts]
    results.save("faithful_ablation", rows, data_hash=report.data_hash(dev), **_about(trained))


def on_test_set(results: Results, trained: Model, runs_dir: str) -> None:
    """Both methods beside the authors' outputs: their scores, and their variety."""
    test = load_split("e2e", "test")
    items = group_by_mr(test)
    mrs = [item.mr for item in items]
    about = _about(trained) | {"data_hash": report.data_hash(test)}
    slug = {row.mr: row.text for row in read_examples(data_file("e2e-challenge/outputs/slug.tsv"))}
    outputs = {"Slug2Slug's outputs": [slug[mr] for mr in mrs]}
    for method in ("paper", "faithful"):
        outputs[f"ours, {method} method"] = outputs_of(trained, mrs, method, runs_dir)
    results.save_outputs("e2e_test_faithful", outputs["ours, faithful method"])
    baseline = outputs["Slug2Slug's outputs"]
    rows = [{"system": name} | _scores(items, texts, baseline) for name, texts in outputs.items()]
    results.save("faithful_test", rows, **about)
    outputs["one reference an MR"] = [item.references[0] for item in items]
    rows = [{"system": k} | variety(trained.domain, items, texts) for k, texts in outputs.items()]
    results.save("variety", rows, **about)


def templates(results: Results, shipped: Results) -> None:
    """The guard's opinion of notebook 0's templates, and their variety, from their outputs."""
    rows, hashes = [], {}
    for split in ("dev", "test"):
        examples = load_split("e2e", split)
        items, hashes[split] = group_by_mr(examples), report.data_hash(examples)
        texts = shipped.outputs(f"templates_{split}/templates")
        row = {"split": split, "guard objects": _refused(items, texts)}
        rows.append(row | variety(load_domain("e2e"), items, texts))
    results.save("templates_guard", rows, data_hash=hashes)


def odd_mrs(count: int, seed: int = 2026) -> list[MR]:
    """Synthetic MRs: a name, and one to seven other slots. A shorter list begins a longer one."""
    domain, rng, mrs = load_domain("e2e"), random.Random(seed), []
    values = {name: list(slot.values) for name, slot in domain.slots.items() if name != "name"}
    values["food"] += NEW_FOODS
    for _ in range(count):
        name, landmark = rng.sample(ODD_NAMES, 2)
        slots = rng.sample(list(values), rng.randint(1, 7))
        mr = {"name": name} | {slot: rng.choice(values[slot] or [landmark]) for slot in slots}
        mrs.append(domain.ordered(domain.check(mr)))
    return mrs


def on_odd_mrs(results: Results, trained: Model, count: int) -> None:
    """Each method's time and faults on the synthetic MRs."""
    mrs, rows = odd_mrs(count, _SEED), []
    for method in ("paper", "faithful"):
        started = time.perf_counter()
        found = list(trained.generate_all(mrs, method=method))
        row = {"method": method, "seconds": round(time.perf_counter() - started)}
        row["with a slot error"] = sum(bool(each.errors) for each in found)
        row["guard objects"] = sum(bool(objections(trained.domain, each)) for each in found)
        row["repaired"] = sum(each.candidates[0].member not in trained.members for each in found)
        rows.append(row)
    results.save("random_mrs", rows, model=trained.describe(), seed=_SEED, mrs=count)
    results.save_outputs("random_faithful", [each.text for each in found])


def _first_steps(model: Model, mrs: Sequence[MR]) -> list[dict[str, str]]:
    """For each MR, the text that wins in one pool after each step that comes before the guard."""
    domain, rows = model.domain, []
    for mr, pool in zip(mrs, pools(domain, model.networks, mrs, model.decoding), strict=True):
        plain = relexicalise(domain, mr, by_consensus(pool, 1.0)[0][1])
        ranked = by_consensus(pool, model.decoding.length_share)
        texts = [relexicalise(domain, mr, tokens) for _, tokens, _ in ranked]
        right = next((t for t in texts if not mr2text.align(domain, mr, t).errors), texts[0])
        rows.append({"consensus": plain, "+ length share": texts[0], "+ aligner": right})
    return rows


def _scores(items: list[Item], texts: list[str], baseline: list[str]) -> dict[str, Any]:
    scores = score_items(items, texts, load_domain("e2e")).to_json()
    gain = bleu_gain(items, texts, baseline)._asdict()
    domain = load_domain("e2e")
    clumsy = fmean(
        any(style.clumsy_wordings(domain, delexicalise(domain, domain.check(item.mr), text)))
        for item, text in zip(items, texts, strict=True)
    )
    return scores | {"guard objects": _refused(items, texts), "clumsy": clumsy} | gain


def _refused(items: list[Item], texts: list[str]) -> float:
    domain, pairs = load_domain("e2e"), zip(items, texts, strict=True)
    alignments = (mr2text.align(domain, item.mr, text) for item, text in pairs)
    return sum(bool(objections(domain, each)) for each in alignments) / len(items)


def _about(trained: Model) -> dict[str, Any]:
    return {"model": trained.describe(), "scorer": SCORER_SETTINGS}
