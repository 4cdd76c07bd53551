"""Fitting the weights of the two judges of `check`, on the halves for choosing settings.

In `notebooks/`, `python -m measuring.weights` fits both, and rewrites the library's `weights.toml`.
"""

import json
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mr2text.beyond.checking.entailment import hear
from mr2text.beyond.checking.evidence import evidence_of
from mr2text.beyond.checking.inference import Infer, entailment_model
from mr2text.beyond.checking.weighing import WEIGHTS_FILE, prior, signs_of
from mr2text.beyond.checking.words import compare
from mr2text.data import MR, parse_mr
from mr2text.english.words import Span
from mr2text.evaluation import quintd_texts
from mr2text.evaluation.labelled import annotated_texts

DATA = Path(__file__).parents[1] / "data"
# What a true clause and a false one of each source count for: where a judge draws its line.
COSTS: dict[str, dict[str, tuple[float, float]]] = {
    "words": {
        "described": (1, 1.5),
        "cases": (2, 3),
        "pairs": (3, 5),
        "quintd": (1, 1.6),
        "series": (0.5, 0.8),
    },
    "entailment": {
        "described": (1, 1.5),
        "cases": (2, 3),
        "pairs": (3, 3),
        "quintd": (1, 1),
        "series": (0.5, 0.8),
    },
}
_SHRINK = 0.3  # towards each weight's prior


class Marked(NamedTuple):
    source: str
    mr: MR
    text: str
    wrong: Sequence[Span]
    only_wrong: bool = False  # its other clauses are those of a true twin


class Clause(NamedTuple):
    source: str
    signs: dict[str, float]
    is_false: bool


def rows_of(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (DATA / name).read_bytes().splitlines()]


def span_of(words: str, text: str) -> Span:
    return text.index(words), text.index(words) + len(words)


def marked_texts() -> Iterator[Marked]:
    for row in (*rows_of("described_tuning.jsonl"), *rows_of("series_tuning.jsonl")):
        mr, wrong = parse_mr(row["record"]), span_of(row["wrong_words"], row["faulty"])
        yield Marked("described", mr, row["faithful"], [])
        yield Marked("described", mr, row["faulty"], [wrong], only_wrong=True)
    for row in rows_of("record_cases.jsonl"):
        wrong = span_of(row.get("wrong_words", row["text"]), row["text"])
        is_false = not row["faithful"]
        yield Marked("cases", parse_mr(row["mr"]), row["text"], [wrong] * is_false, is_false)
    for row in tomllib.loads((DATA / "pairs_tuning.toml").read_text("utf-8"))["records"]:
        yield from (
            Marked("pairs", parse_mr(row["mr"]), row[k], []) for k in ("plain", "paraphrase")
        )
        for text in (row[kind] for kind in ("number", "roles", "negation", "added")):
            yield Marked("pairs", parse_mr(row["mr"]), text, [_changed(row["plain"], text)], True)
    for each in quintd_texts("tuning"):
        yield Marked("quintd", each.mr, each.text, each.labels["human"])
    for each in (*annotated_texts("football", "tuning"), *annotated_texts("weather", "tuning")):
        for reader in ("human", "o3-mini"):  # one alone misses many errors
            yield Marked("series", each.mr, each.text, each.labels[reader])


def clauses_of(texts: Iterable[Marked], infer: Infer | None) -> Iterator[Clause]:
    """Those that the weights decide: with `infer`, those that the model is asked about."""
    for source, mr, text, wrong, only_wrong in texts:
        evidence = evidence_of(found := compare(None, mr, text))
        is_settled = only_wrong and any(each.sure for each in evidence)
        if is_settled or (infer and found.record.is_series):
            continue
        heard = hear(found, evidence, infer) if infer else None
        for each in (each for each in evidence if not each.sure):
            is_false = any(start < each.span[1] and each.span[0] < end for start, end in wrong)
            if (is_false or not only_wrong) and (not heard or each.span in heard.clauses):
                yield Clause(source, (heard.signs if heard else signs_of)(found, each), is_false)


def fitted(clauses: Sequence[Clause], costs: Mapping[str, tuple[float, float]]) -> dict[str, float]:
    """Logistic regression by Newton's method. No sign may count in a clause's favour."""
    names = sorted({name for clause in clauses for name in clause.signs})
    x = np.array([[clause.signs.get(name, 0) for name in names] for clause in clauses])
    y = np.array([clause.is_false for clause in clauses], dtype=float)
    cost = np.array([costs[clause.source][clause.is_false] for clause in clauses])
    priors = np.array([prior(name) for name in names])
    weights, free = np.zeros(len(names)), np.ones(len(names), dtype=bool)
    may_be_negative = np.array([name.startswith("always") for name in names])
    for step in range(60):
        chance = 1 / (1 + np.exp(-x @ weights))
        slope = x.T @ (cost * (chance - y)) + _SHRINK * (weights - priors)
        curve = (x.T * (cost * chance * (1 - chance))) @ x + _SHRINK * np.eye(len(names))
        weights[free] -= np.linalg.solve(curve[np.ix_(free, free)], slope[free]) / 2
        if step % 10 == 9:
            free &= (weights >= 0) | may_be_negative
            weights[~free] = 0
    return {name: round(float(each), 2) for name, each in zip(names, weights, strict=True)}


def weights_of(judge: str, infer: Infer | None = None) -> dict[str, float]:
    return fitted(list(clauses_of(marked_texts(), infer)), COSTS[judge])


def as_toml(weights: Mapping[str, Mapping[str, float]]) -> str:
    lines = [
        "# Written by notebooks/measuring/weights.py. A clause fails if its signs sum above 0."
    ]
    for judge, own in weights.items():
        lines += ["", f"[{judge}]", *(f"{json.dumps(name)} = {it}" for name, it in own.items())]
    return "\n".join(lines) + "\n"


def _changed(plain: str, text: str) -> Span:
    """From the first character that differs to the last."""
    edits = SequenceMatcher(None, plain, text, autojunk=False).get_opcodes()
    first, *_, last = [at for how, _, _, *span in edits if how != "equal" for at in span]
    return first, max(first + 1, last)


if __name__ == "__main__":
    both = {
        "words": weights_of("words"),
        "entailment": weights_of("entailment", entailment_model()),
    }
    WEIGHTS_FILE.write_text(as_toml(both), encoding="utf-8")
