"""Notebook 16's measurements: the judges against people, on minimal pairs, and on systems."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

import mr2text
from mr2text import evaluation, report
from mr2text.beyond.checking.check import Check
from mr2text.beyond.checking.inference import entailment_model
from mr2text.beyond.induction.induce import induce_domain
from mr2text.data import MR, Example, data_file, group_by_mr, load_split, parse_mr, read_examples
from mr2text.models import load_domain
from mr2text.report import Results
from mr2text.slug2slug.domain.schema import Domain

Checker = Callable[[MR, str], Check]

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
COLUMNS = ["premise", "hypothesis", "entailed", "contradicted"]
TRUE, FALSE = ["plain", "paraphrase"], ["number", "roles", "negation", "added", "dropped"]
_OUTPUTS = {
    "e2e": "e2e_test_faithful",
    "tv": "table8/tv/faithful",
    "laptop": "table8/laptop/faithful",
    "viggo": "viggo_test",
    "wikiperson": "people/faithful",
}


class Answers:
    """The model's answers to the notebook's own questions: stored ones, or new ones on `device`."""

    def __init__(self, results: Results, device: str | None) -> None:
        self._results, self._device = results, device
        stored = [] if device else results.load("check_answers")[COLUMNS].to_numpy()
        self._known = {(premise, hypothesis): (yes, no) for premise, hypothesis, yes, no in stored}

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[float, float]]:
        if self._device:
            self._known.update(zip(pairs, entailment_model(self._device)(pairs), strict=True))
        return [self._known[pair] for pair in pairs]

    def save(self) -> None:
        rows = [(*pair, *answer) for pair, answer in self._known.items()]
        self._results.save("check_answers", pd.DataFrame(rows, columns=COLUMNS), model=MODEL)


def quintd(results: Results, judges: Mapping[str, Checker]) -> None:
    """The spans that each judge marks, against those that crowd workers marked."""
    try:
        rows = [*_quintd_rows("reporting", judges), *_quintd_rows("tuning", judges)]
        data_hash = _hashed(evaluation.quintd_texts("reporting"))
        results.save("check_quintd", rows, model=MODEL, data_hash=data_hash)
    except mr2text.InputError as error:  # Quintd is the one corpus that must be cloned by hand
        print(f"Not measured again: {error}")


def webnlg(results: Results, judges: Mapping[str, Checker]) -> None:
    """The correlation of each judge's scores with crowd workers' ratings."""
    texts, rows = evaluation.webnlg_texts("reporting"), []
    for name, judge in judges.items():
        checks = [judge(each.mr, each.text) for each in texts]
        for rating, score, values in (
            ("DataCoverage", "coverage", [c.coverage for c in checks]),
            ("Correctness", "mean of both", [(c.coverage + c.support) / 2 for c in checks]),
        ):
            row = {"people's rating": rating, "score": score, "judge": name}
            rows.append(row | evaluation.rating_agreement(texts, values, rating))
    results.save("check_webnlg", rows, model=MODEL, texts=len(texts), data_hash=_hashed(texts))


def minimal_pairs(
    results: Results, judges: Mapping[str, Checker], records: Sequence[Mapping[str, str]]
) -> None:
    """How many texts of each kind each judge gets right."""
    rows = []
    for name, judge in judges.items():
        for kind in TRUE + FALSE:
            right = sum(judge(parse_mr(r["mr"]), r[kind]).ok == (kind in TRUE) for r in records)
            rows.append({"judge": name, "kind": kind, "right": right, "texts": len(records)})
    results.save("check_pairs", rows, model=MODEL)


def our_systems(results: Results, shipped: Results, judge: Checker, size: int) -> None:
    """The judge beside the aligner, on a sample of the faithful method's texts for each corpus."""
    rows, hashes = [], {}
    for corpus, name in _OUTPUTS.items():
        test = load_split(corpus, "test")
        store = results if results.outputs_path(name).exists() else shipped
        texts = store.outputs_path(name).read_text("utf-8").splitlines()
        mrs = [each.mr for each in (test if corpus in ("tv", "laptop") else group_by_mr(test))]
        if corpus == "viggo":
            domain = induce_domain(load_split(corpus, "train"), also=load_split(corpus, "dev"))
        else:
            domain = load_domain(corpus)
        pairs = list(zip(mrs, texts, strict=True))
        rows.append({"corpus": corpus} | _opinions(judge, domain, pairs, size))
        hashes[name] = report.data_hash(Example(*pair) for pair in pairs)
    results.save("check_ours", rows, model=MODEL, seed=1, data_hash=hashes)


def challenge_systems(results: Results, judge: Checker, size: int) -> None:
    """The same for each system of the E2E challenge, on one sample of MRs."""
    test, rows = load_split("e2e", "test"), []
    for system in report.published("challenge").index:
        theirs = read_examples(data_file(f"e2e-challenge/outputs/{system}.tsv"))
        texts = {each.mr.unordered(): each.text for each in theirs}
        pairs = [(each.mr, texts[each.mr.unordered()]) for each in group_by_mr(test)]
        row = _opinions(judge, load_domain("e2e"), pairs, size)
        del row["commonest objections"]  # they quote the texts, which are not ours to store
        rows.append({"system": system} | row)
    results.save("check_challenge", rows, model=MODEL, seed=1, data_hash=report.data_hash(test))


def templates(results: Results, shipped: Results, judge: Checker, size: int) -> None:
    """The same for notebook 0's templates. An equal `size` gives the challenge's sample of MRs."""
    test = load_split("e2e", "test")
    texts = shipped.outputs_path("templates_test/templates").read_text("utf-8").splitlines()
    pairs = [(item.mr, text) for item, text in zip(group_by_mr(test), texts, strict=True)]
    row = _opinions(judge, load_domain("e2e"), pairs, size)
    results.save("check_templates", [row], model=MODEL, seed=1, data_hash=report.data_hash(test))


def _quintd_rows(part: str, judges: Mapping[str, Checker]) -> Iterator[dict[str, Any]]:
    texts = evaluation.quintd_texts(part)
    marks = {"everything": [[(0, len(each.text))] for each in texts]}
    marks["GPT-4"] = [each.labels["gpt-4"] for each in texts]
    for name, judge in judges.items():
        checks = [judge(each.mr, each.text) for each in texts]
        marks[name] = [[fault.span for fault in each.unsupported] for each in checks]
    for name, spans in marks.items():
        yield {"part": part, "judge": name} | evaluation.span_agreement(texts, spans)


def _hashed(texts: Iterable[Any]) -> str:
    return report.data_hash(Example(each.mr, each.text) for each in texts)


def _opinions(
    judge: Checker, domain: Domain, pairs: list[tuple[MR, str]], size: int
) -> dict[str, Any]:
    drawn = random.Random(1).sample(pairs, len(pairs))[:size]
    checks = [judge(*pair) for pair in drawn]
    errors = [bool(mr2text.align(domain, *pair).errors) for pair in drawn]
    marked = Counter(c.text[slice(*fault.span)] for c in checks for fault in c.unsupported)
    marked.update(f"missing {slot}" for each in checks for slot in each.missing)
    counts = Counter(zip(errors, (not each.ok for each in checks), strict=True))
    return {
        "texts": len(drawn),
        "both object": counts[True, True],
        "only the aligner": counts[True, False],
        "only entailment": counts[False, True],
        "commonest objections": "; ".join(f"{said} ({n})" for said, n in marked.most_common(3)),
    }
