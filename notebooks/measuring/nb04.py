"""Notebook 4: the aligner beside the challenge's script, and the noise that it finds."""

import time

import pandas as pd

from mr2text import align
from mr2text.data import data_file, load_split, read_examples
from mr2text.evaluation import compare_with_cleaned, slot_error_rate, slot_errors
from mr2text.report import Results, data_hash, published
from mr2text.slug2slug.domain.schema import Domain


def against_script(results: Results, domain: Domain) -> None:
    """How often each pair of verdicts falls on each slot of the cleaned development set."""
    verdicts = pd.DataFrame(compare_with_cleaned(domain))
    counts = verdicts.value_counts(["slot", "script", "aligner"]).reset_index()
    cleaned = read_examples(data_file("e2e-cleaned/devel-fixed.no-ol.csv"))
    results.save("aligner_against_script", counts, data_hash=data_hash(cleaned))


def training_noise(results: Results, domain: Domain) -> None:
    """The slot errors of E2E's training references, and the time that it takes to find them."""
    train = load_split("e2e", "train")
    started = time.perf_counter()
    alignments = [align(domain, example.mr, example.text) for example in train]
    row = {**slot_errors(alignments), "seconds": time.perf_counter() - started}
    row |= {"references": len(train), "flawless": sum(not each.errors for each in alignments)}
    results.save("training_noise", [row], data_hash=data_hash(train))


def challenge_slot_errors(results: Results, domain: Domain) -> None:
    """The slot error rate of each of the challenge's systems, by our aligner."""
    rows, hashes = [], {}
    for system in published("challenge").index:
        outputs = read_examples(data_file(f"e2e-challenge/outputs/{system}.tsv"))
        rate = slot_error_rate(align(domain, each.mr, each.text) for each in outputs)
        rows.append({"system": system, "ours": rate})
        hashes[system] = data_hash(outputs)
    results.save("challenge_slot_errors", rows, data_hash=hashes)
