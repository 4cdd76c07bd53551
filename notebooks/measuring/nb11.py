"""Notebook 11's measurements: the length exponents, Table 8, and its intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from mr2text import report
from mr2text.data import MR, data_file, load_split
from mr2text.evaluation import RNNLG_SETTINGS, RnnlgScorer, RnnlgScores
from mr2text.models.experiments import outputs_of, trained_model
from mr2text.models.slug2slug import Model
from mr2text.report import Results
from mr2text.slug2slug.recipes import members_of

PAPER_EXPONENTS = {"tv": 0.9, "laptop": 1.0}
_AUTHORS = "authors' ensemble, rescored"


def ensembles(profile: str, runs_dir: str, device: str) -> dict[str, Model]:
    """Each corpus's ensemble, trained if it is missing. The paper profile keeps §5.1's settings."""
    trained = {
        corpus: trained_model(members_of(profile, corpus), runs_dir, device, corpus=corpus)
        for corpus in PAPER_EXPONENTS
    }
    if profile == "paper":
        return {c: _with_exponent(model, PAPER_EXPONENTS[c]) for c, model in trained.items()}
    return trained


def exponents(results: Results, trained: Mapping[str, Model], runs_dir: str) -> None:
    """The paper's exponent and three larger ones, on the development sets."""
    rows, hashes = [], {}
    for corpus, model in trained.items():
        dev, scorer = load_split(corpus, "dev"), RnnlgScorer(corpus, "dev")
        mrs, hashes[corpus] = [each.mr for each in dev], report.data_hash(dev)
        tried = [round(PAPER_EXPONENTS[corpus] + more, 1) for more in (0, 0.3, 0.6, 0.9)]
        outputs = [outputs_of(_with_exponent(model, x), mrs, "paper", runs_dir) for x in tried]
        for exponent, texts in zip(tried, outputs, strict=True):
            row = {"corpus": corpus, "exponent": exponent} | _cells(scorer.score(texts))
            gain = scorer.bleu_gain(texts, outputs[0])._asdict()
            rows.append(row if texts is outputs[0] else row | gain)
    results.save("exponents", rows, data_hash=hashes, **_about(trained))


def table8(results: Results, trained: Mapping[str, Model], runs_dir: str) -> None:
    """The authors' outputs and ours on the test sets, with our gains over theirs."""
    rows, hashes = [], {}
    for corpus, model in trained.items():
        test, scorer = load_split(corpus, "test"), RnnlgScorer(corpus)
        mrs, hashes[corpus] = [each.mr for each in test], report.data_hash(test)
        theirs = _authors_texts(corpus)
        rows.append({"corpus": corpus, "system": _AUTHORS} | _cells(scorer.score(theirs)))
        for system, texts in _our_outputs(model, mrs, results.profile, runs_dir).items():
            file = results.save_system(f"table8/{corpus}", system, texts)
            row = {"corpus": corpus, "system": system, "outputs": file}
            gain = scorer.bleu_gain(texts, theirs)._asdict()
            rows.append(row | _cells(scorer.score(texts)) | gain)
    results.save("tv_and_laptop", rows, data_hash=hashes, **_about(trained))


def intervals(results: Results) -> None:
    """Each ensemble's own BLEU with its 95% interval, from the outputs that `table8` stored."""
    rows, hashes = [], {}
    for corpus in PAPER_EXPONENTS:
        scorer, hashes[corpus] = RnnlgScorer(corpus), report.data_hash(load_split(corpus, "test"))
        ours = ["ensemble"] if results.profile == "paper" else ["ensemble", "faithful"]
        outputs = {_AUTHORS: _authors_texts(corpus)}
        outputs |= {system: _stored_texts(results, corpus, system) for system in ours}
        for system, texts in outputs.items():
            # Empty texts score 0 in every redraw, so the gain over them is the score itself.
            bleu, low, high = scorer.bleu_gain(texts, [""] * len(texts))
            row = {"corpus": corpus, "system": system}
            rows.append(row | {"bleu": bleu, "low": low, "high": high})
    about = {"scorer": RNNLG_SETTINGS, "resamples": 2000, "seed": 1}
    results.save("table8_intervals", rows, data_hash=hashes, **about)


def ensemble_gains(results: Results, trained: Mapping[str, Model]) -> None:
    """The ensemble's gain over each member, from the outputs that `table8` stored."""
    rows = []
    for corpus, model in trained.items():
        scorer, ensemble = RnnlgScorer(corpus), _stored_texts(results, corpus, "ensemble")
        for name in model.members:
            gain = scorer.bleu_gain(ensemble, _stored_texts(results, corpus, name))
            rows.append({"corpus": corpus, "over": name} | gain._asdict())
    results.save("ensemble_gains", rows, **_about(trained))


def _our_outputs(
    model: Model, mrs: Sequence[MR], profile: str, runs_dir: str
) -> dict[str, list[str]]:
    """A member alone writes its best-ranked candidate in the pool, so one search serves all."""
    pooled = list(model.generate_all(mrs, method="paper"))
    outputs = {
        name: [
            next((c.text for c in each.candidates if c.member == name), each.text)
            for each in pooled
        ]
        for name in model.members
    }
    if profile == "paper":
        return outputs | {"ensemble": [each.text for each in pooled]}
    as_published = _with_exponent(model, PAPER_EXPONENTS[model.corpus])
    outputs["ensemble, paper's exponent"] = outputs_of(as_published, mrs, "paper", runs_dir)
    outputs["ensemble"] = [each.text for each in pooled]
    return outputs | {"faithful": outputs_of(model, mrs, "faithful", runs_dir)}


def _with_exponent(model: Model, exponent: float) -> Model:
    return replace(model, decoding=replace(model.decoding, length_exponent=exponent))


def _cells(scores: RnnlgScores) -> dict[str, Any]:
    per_item = {f"{name}, per item": value for name, value in scores.per_item.to_json().items()}
    return scores.table8.to_json() | per_item


def _about(trained: Mapping[str, Model]) -> dict[str, Any]:
    models = {corpus: model.describe() for corpus, model in trained.items()}
    return {"models": models, "scorer": RNNLG_SETTINGS}


def _authors_texts(corpus: str) -> list[str]:
    return data_file(f"slug2slug-outputs/{corpus}_ensemble.txt").read_text("utf-8").splitlines()


def _stored_texts(results: Results, corpus: str, system: str) -> list[str]:
    return results.outputs(f"table8/{corpus}/{system}")
