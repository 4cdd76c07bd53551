"""Notebook 16's measurements: the judges against people, on synthetic cases, and on systems."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

import pandas as pd

import mr2text
from mr2text import evaluation, report
from mr2text.beyond.checking.check import OPINION, Check, Checker
from mr2text.beyond.checking.inference import MODEL, entailment_model
from mr2text.beyond.checking.marking import server_marker
from mr2text.beyond.checking.served import served_judge
from mr2text.beyond.induction.induce import induce_domain
from mr2text.data import MR, Example, data_file, group_by_mr, load_split, parse_mr, read_examples
from mr2text.english.sentences import sentences_of
from mr2text.english.words import Span
from mr2text.evaluation.agreement import mark_correlation
from mr2text.evaluation.labelled import Labelled, annotated_texts
from mr2text.models import load_domain
from mr2text.report import Results
from mr2text.slug2slug.domain.schema import Domain

from .replay import replaying
from .weights import rows_of, span_of

COLUMNS = ["premise", "hypothesis", "entailed", "contradicted"]
TRUE, FALSE = ["plain", "paraphrase"], ["number", "roles", "negation", "added", "dropped"]
_MARKERS = {"a second person": "second person", "GPT-4o": "gpt4o", "o3-mini": "o3-mini"}
_RECORDS = {
    "short cases, seen": "record_cases.jsonl",
    "descriptions, seen": "described_tuning.jsonl",
    "descriptions, fresh": "described_reporting.jsonl",
}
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
    except mr2text.InputError as error:  # Quintd must be cloned by hand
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


def series(results: Results, judge: Checker) -> None:
    """Sentences that are marked in texts about football and weather, against people's marks."""
    rows, hashes = [], {}
    for domain in ("football", "weather"):
        try:
            texts = annotated_texts(domain, "reporting")
        except mr2text.InputError as error:  # it must be cloned by hand
            return print(f"Not measured again: {error}")
        marks = _by_length(annotated_texts(domain, "tuning"), texts)
        marks["check"] = [_errors(judge(each.mr, each.text)) for each in texts]
        for name, key in _MARKERS.items():
            marks[name] = [each.labels.get(key) for each in texts]
        with replaying(texts, "o3-mini"):
            mark = cache(server_marker("o3-mini"))
            marks["o3-mini, replayed"] = [[m[:2] for m in mark(e.mr, e.text)] for e in texts]
            served = served_judge(mark)
            marks["o3-mini, replayed, with code"] = [_errors(served(e.mr, e.text)) for e in texts]
        for name, writer in product(marks, ["all", *sorted({each.system for each in texts})]):
            both = zip(texts, marks[name], strict=True)
            kept = [(e, own) for e, own in both if own is not None and writer in ("all", e.system)]
            row = {"domain": domain, "marks of": name, "writer": writer, "texts": len(kept)}
            rows.append(row | mark_correlation(*zip(*kept, strict=True)))
        hashes[domain] = _hashed(texts)
    results.save("check_series", rows, data_hash=hashes)


def records(results: Results, judges: Mapping[str, Checker]) -> None:
    """Faithful texts that pass, and errors that are marked, for records as people bring them."""
    rows = []
    for (name, judge), (cases, file) in product(judges.items(), _RECORDS.items()):
        passed, marked = [], []
        for mr, text, (start, end) in _cases(file):
            spans = _errors(judge(mr, text))
            if end:
                marked.append(any(first < end and start < last for first, last in spans))
            else:
                passed.append(not spans)
        counts = {"faithful": len(passed), "passed": sum(passed)}
        counts |= {"faulty": len(marked), "marked": sum(marked)}
        rows.append({"cases": cases, "judge": name} | counts)
    results.save("check_records", rows, model=MODEL)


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
        texts = store.outputs(name)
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
    texts = shipped.outputs("templates_test/templates")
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


def _errors(check: Check) -> list[Span]:
    return [each.span for each in check.unsupported if vars(each)["kind"] != OPINION]


def _by_length(tuning: Sequence[Labelled], texts: Sequence[Labelled]) -> dict[str, list[Any]]:
    """Two markers that read nothing: they mark whatever is longer than the best cut in `tuning`."""

    def long(some: Sequence[Labelled], units: Callable[[str], list[Span]], cut: int) -> list[Any]:
        return [[(a, z) for a, z in units(each.text) if z - a > cut] for each in some]

    marks = {}
    for name, units, cuts in (
        ("a long text", lambda text: [(0, len(text))], range(300, 1500, 100)),
        ("a long sentence", sentences_of, range(75, 350, 25)),
    ):
        scores = {cut: mark_correlation(tuning, long(tuning, units, cut))["MCC"] for cut in cuts}
        marks[name] = long(texts, units, max(scores, key=scores.__getitem__))
    return marks


def _cases(file: str) -> Iterator[tuple[MR, str, Span]]:
    """With the span in which a mark must fall: the faulty clause, or else the text, or nothing."""
    for row in rows_of(file):
        if "record" in row:
            mr = parse_mr(row["record"])
            yield mr, row["faithful"], (0, 0)
            yield mr, row["faulty"], span_of(row["clause"], row["faulty"])
        else:
            yield parse_mr(row["mr"]), row["text"], (0, 0 if row["faithful"] else len(row["text"]))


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
