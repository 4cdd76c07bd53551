"""Notebook 9: ways to search and to combine the members, on E2E's development set."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mr2text.data import MR, Example, Item, group_by_mr, load_split
from mr2text.evaluation import SCORER_SETTINGS, bleu_gain, shortfalls
from mr2text.models.experiments import outputs_of, trained_model
from mr2text.models.slug2slug import Model
from mr2text.report import Results, compare, data_hash
from mr2text.seams import Candidate, Result
from mr2text.slug2slug.averaging import averaged, averaged_apart
from mr2text.slug2slug.delex.lexicalising import relexicalise
from mr2text.slug2slug.prepare.pairs import training_pairs
from mr2text.slug2slug.recipes import PROFILES
from mr2text.slug2slug.reranker import alignment_score

FORMULA = " providing "  # the mark of the stiff wording that beam search favours


@dataclass(frozen=True)
class Pools:
    """An ensemble, and its ranked candidates for each item. All three measurements start here."""

    model: Model
    examples: Sequence[Example]
    items: Sequence[Item]
    ranked: Sequence[Result]

    @property
    def mrs(self) -> list[MR]:
        return [item.mr for item in self.items]


def pools(profile: str, runs_dir: str, device: str) -> Pools:
    """Train the profile's members if they are missing, and run the paper's method."""
    model, dev = trained_model(PROFILES[profile], runs_dir, device), load_split("e2e", "dev")
    items = group_by_mr(dev)
    ranked = model.generate_all([item.mr for item in items], method="paper")
    return Pools(model, dev, items, list(ranked))


def members(results: Results, dev: Pools) -> None:
    """Table 5: each member alone, and the ensemble with its reranker and without."""
    picked = pd.DataFrame(map(_choices, dev.ranked))
    outputs = picked[[*dev.model.members, "ensemble", "ensemble, no reranker"]].to_dict("list")
    baselines = {name: "ensemble" for name in outputs if name != "ensemble"}
    rows = compare(results, "table5", dev.items, outputs, baselines, dev.model.domain)
    _save(results, "dev_scores", rows, dev)


def formula(results: Results) -> None:
    """What the ensemble gains or loses by each kind of departure from its pooling member."""
    table5, dev = results.measurement("dev_scores"), load_split("e2e", "dev")
    pooled, alone = results.outputs("table5/ensemble"), results.outputs("table5/cnn")
    rows = []
    for kind, stiff in {'with "providing"': True, "without it": False}.items():
        taken = [a if (FORMULA in a) == stiff else b for a, b in zip(pooled, alone, strict=True)]
        count = sum(a != b for a, b in zip(taken, alone, strict=True))
        gain = bleu_gain(group_by_mr(dev), taken, alone)
        rows.append({"the ensemble's other texts": kind, "texts": count} | gain._asdict())
    about = {"model": table5.provenance["model"], "data_hash": data_hash(dev)}
    results.save("formula", rows, scorer=SCORER_SETTINGS, **about)


def consistency(results: Results) -> None:
    """Table 5's systems by their worst metric, each against the ensemble, from their outputs."""
    table5, dev = results.measurement("dev_scores"), load_split("e2e", "dev")
    files = table5.table.set_index("system").outputs
    outputs = {
        name: results.outputs(files[name]) for name in [*PROFILES[results.profile], "ensemble"]
    }
    worst, rows = shortfalls(group_by_mr(dev), outputs), []
    for name, own in worst.items():
        row = {"system": name, "shortfall": own[0]}
        if name != "ensemble":
            more = own - worst["ensemble"]
            low, high = np.percentile(more[1:], [2.5, 97.5])
            row |= {"more": more[0], "low": low, "high": high}
        rows.append(row)
    about = {"model": table5.provenance["model"], "data_hash": data_hash(dev)}
    results.save("consistency", rows, scorer=SCORER_SETTINGS, **about)


def search(results: Results, dev: Pools, runs_dir: str) -> None:
    """Other widths, other exponents, and the authors' form of the reranker."""
    model, outputs = dev.model, {}
    tried = [(width, 0.6) for width in (1, 3, 10, 20)] + [(10, each) for each in (0, 0.3, 0.9, 1.2)]
    for width, exponent in tried:
        decoding = replace(model.decoding, beam_width=width, length_exponent=exponent)
        texts = outputs_of(replace(model, decoding=decoding), dev.mrs, "paper", runs_dir)
        outputs[f"width {width}, exponent {exponent}"] = texts
    outputs["log P over s_align"] = [max(each.candidates, key=_divided).text for each in dev.ranked]
    usual = "width 10, exponent 0.6"
    baselines = {name: usual for name in outputs if name != usual}
    rows = compare(results, "search", dev.items, outputs, baselines, model.domain, meteor=False)
    _save(results, "search", rows, dev)


def averaging(results: Results, dev: Pools) -> None:
    """From greedy members to the reranked pool, one change at a time, with each way's seams."""
    domain, ways = dev.model.domain, _ways(dev)
    outputs = {
        way: [relexicalise(domain, *pair) for pair in zip(dev.mrs, chosen, strict=True)]
        for way, chosen in ways.items()
    }
    baselines = dict.fromkeys(list(ways)[:-1], "pooled, beam, reranked")
    rows = compare(results, "averaging", dev.items, outputs, baselines, domain, meteor=False)
    pairs = training_pairs(domain, load_split("e2e", "train"), split=False)
    seen = {trigram for _, target in pairs for trigram in _trigrams(target)}
    rows["seams"] = [
        sum(not _trigrams(tokens) <= seen for tokens in chosen) / len(chosen)
        for chosen in ways.values()
    ]
    _save(results, "averaging", rows, dev)


def _ways(dev: Pools) -> dict[str, list[Sequence[str]]]:
    """The tokens that each way of combining the members gives for each MR."""
    model, mrs = dev.model, dev.mrs
    ways = {
        f"{name} alone, greedy": _likeliest(averaged(model.only(name), mrs, 1))
        for name in model.members
    }
    ways["averaged apart, greedy"] = [averaged_apart(model, mr) for mr in mrs]
    ways["averaged, greedy"] = _likeliest(averaged(model, mrs, 1))
    pooled = [list(each.candidates) for each in dev.ranked]
    for way, beams in {"averaged": averaged(model, mrs, 10), "pooled": pooled}.items():
        ways[f"{way}, beam"] = _likeliest(beams)
        ways[f"{way}, beam, reranked"] = [beam[0].tokens for beam in beams]
    return ways


def _choices(result: Result) -> dict[str, str]:
    """What each system picks from one MR's ranked pool."""
    alone = {each.member: each.text for each in reversed(result.candidates)}
    likeliest = max(result.candidates, key=_probability)
    return alone | {"ensemble": result.text, "ensemble, no reranker": likeliest.text}


def _likeliest(beams: Iterable[Sequence[Candidate]]) -> list[Sequence[str]]:
    return [max(beam, key=_probability).tokens for beam in beams]


def _probability(candidate: Candidate) -> float:
    assert candidate.probability is not None, "a beam's texts have probabilities"
    return candidate.probability


def _divided(candidate: Candidate) -> float:
    return math.log(_probability(candidate)) / alignment_score(candidate.alignment)


def _trigrams(tokens: Sequence[str]) -> set[tuple[str, str, str]]:
    return set(zip(tokens, tokens[1:], tokens[2:], strict=False))


def _save(results: Results, name: str, rows: pd.DataFrame, dev: Pools) -> None:
    about = {"model": dev.model.describe(), "data_hash": data_hash(dev.examples)}
    results.save(name, rows, scorer=SCORER_SETTINGS, **about)
