"""How long the judges of `check` take, and in how much memory.

    python tools/bench/checking.py [THREADS]

It fails if a figure misses its target on two threads. Loading the model is not timed. Each text has
a record of its own, so that reading the record is.
"""

import json
import resource
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from mr2text.beyond.checking.check import Checker
from mr2text.beyond.checking.entailment import entailment_judge
from mr2text.beyond.checking.words import words_judge
from mr2text.data import MR, parse_mr
from mr2text.evaluation import quintd_texts
from mr2text.evaluation.labelled import Labelled, annotated_texts
from mr2text.neural.hardware import describe_device, pick_device

CORES, MOST_MEGABYTES, MOST_GROWTH = 2, 2000, 12
DATA = Path(__file__).parents[2] / "notebooks" / "data"

Case = tuple[MR, str]


def rows_of(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (DATA / name).read_bytes().splitlines()]


def one_a_record(texts: Sequence[Labelled]) -> list[Case]:
    """The writers take turns."""
    writers = sorted({each.system for each in texts})
    kept = (each for each in texts if each.system == writers[each.record % len(writers)])
    return [(each.mr, each.text) for each in kept]


def seconds(judge: Checker, cases: Sequence[Case]) -> Iterator[float]:
    for case in cases:
        started = time.perf_counter()
        judge(*case)
        yield time.perf_counter() - started


def growth(judge: Checker, few: int) -> float:
    """How much longer ten times the triples of one property take, when a text states them all."""

    def case(size: int, first: int) -> Case:
        names = [f"Isle {n}" for n in range(first, first + size)]
        triples = [["Umber", "neighbour", name] for name in names]
        return parse_mr({"triples": triples}), f"The neighbours of Umber are {', '.join(names)}."

    small, large = (
        min(seconds(judge, [case(size, first) for first in (1000, 2000, 3000)]))
        for size in (few, 10 * few)
    )
    return large / small


def main(threads: int = CORES) -> int:
    torch.set_num_threads(threads)
    print(f"{threads} threads, {describe_device(pick_device('cpu'))}")
    described = [row for row in rows_of("described_tuning.jsonl") if not row["nested"]]
    flat = [(parse_mr(row["record"]), row["faithful"]) for row in described]
    football = one_a_record(annotated_texts("football", "tuning"))
    words, entailment = words_judge(), entailment_judge()
    words(parse_mr("length[2 km]"), "It is 2000 m long.")  # this loads the tables of units
    figures = [
        ("words, a flat record's text, in s", fmean(seconds(words, flat)), 0.01),
        ("entailment, a flat record's text, in s", fmean(seconds(entailment, flat)), 0.5),
        (
            "entailment, a Quintd text, in s",
            fmean(seconds(entailment, one_a_record(quintd_texts("tuning")))),
            0.5,
        ),
        ("either, the slowest football text, in s", max(seconds(entailment, football)), 3),
        ("words, 200 triples over 20", growth(words, 20), MOST_GROWTH),
        ("entailment, 200 triples over 20", growth(entailment, 20), MOST_GROWTH),
    ]
    unit = 2**20 if sys.platform == "darwin" else 2**10
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    figures.append(("peak memory, in MB", megabytes, MOST_MEGABYTES))
    for name, figure, most in figures:
        print(f"{name}: {figure:.4g} (at most {most})")
    return threads == CORES and any(figure > most for _, figure, most in figures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
