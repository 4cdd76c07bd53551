"""Time training and beam search beside Joey NMT: against_joey.py JOEYS_PYTHON RESULTS_DIR.

Both train for one epoch on the same pairs, with the same vocabularies and as many texts to a batch,
on one thread. Each then searches the E2E test MRs with the model that it has just trained.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from mr2text.data import MR, group_by_mr, load_split
from mr2text.models import load_domain
from mr2text.neural import Architecture, EncoderDecoder, Schedule, fit, length_batches, new_network
from mr2text.neural.hardware import gains_from_bfloat16
from mr2text.neural.settings import Pair
from mr2text.report import Results, data_hash
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.delex.lexicalising import delexicalise_mr
from mr2text.slug2slug.ensemble import SEARCH_ROWS, search_all
from mr2text.slug2slug.inputs import member_input
from mr2text.slug2slug.prepare.pairs import training_pairs

PAIRS, SEED, THREADS = 16_000, 1, 1
# The rate is high so that one short epoch is enough for texts of a realistic length.
SCHEDULE = Schedule(epochs=1, min_steps=1, learning_rate=0.01)
DOMAIN = load_domain("e2e")


def time_ours(network: EncoderDecoder, pairs: list[Pair], mrs: list[MR]) -> dict[str, Any]:
    started = time.perf_counter()
    progress = fit(network, pairs, SCHEDULE, seed=SEED)
    training_seconds = time.perf_counter() - started
    started = time.perf_counter()
    beams = search_all(network, [member_input(DOMAIN, mr, network) for mr in mrs], Decoding())
    search_seconds = time.perf_counter() - started
    lengths = [len(target) + 1 for _, target in pairs]
    batches = length_batches(lengths, SCHEDULE.batch_tokens, SEED)
    padded = sum(len(batch) * max(lengths[i] for i in batch) for batch in batches)
    return {
        "precision": "bfloat16" if gains_from_bfloat16(network.device) else "float32",
        "tokens_per_second": progress.tokens / training_seconds,
        "padding": 1 - sum(lengths) / padded,
        "search_seconds": search_seconds,
        "output_tokens": fmean(len(found.tokens) for beam in beams for found in beam),
        "parameters": sum(weights.numel() for weights in network.parameters()),
    }


def time_joey(
    python: str, like: EncoderDecoder, pairs: list[Pair], mrs: list[MR]
) -> dict[str, Any]:
    """Joey at the sizes and vocabularies of `like`, in the precision that trains faster."""
    sources = [delexicalise_mr(DOMAIN, mr) for mr in mrs]
    files: dict[str, Sequence[Sequence[str]]] = {
        "train.mr": [source for source, _ in pairs],
        "train.text": [target for _, target in pairs],
        "dev.mr": sources,
        "test.mr": sources,
        "vocabulary.mr": [[token] for token in like.source.words],
        "vocabulary.text": [[token] for token in like.target.words],
    }
    job = {
        "sizes": asdict(like.sizes),
        "batch_texts": round(SCHEDULE.batch_tokens / fmean(len(text) + 1 for _, text in pairs)),
        "learning_rate": SCHEDULE.learning_rate,
        "max_tokens": SCHEDULE.max_tokens,
        "search_batch": SEARCH_ROWS // Decoding().beam_width,
        "threads": THREADS,
    }
    timings = []
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in files.items():
            text = "".join(" ".join(t.replace(" ", "_") for t in line) + "\n" for line in lines)
            Path(folder, name).write_text(text, encoding="utf-8")
        for precision in ["float32", "bfloat16"][: 1 + gains_from_bfloat16(like.device)]:
            Path(folder, "job.json").write_text(json.dumps(job | {"precision": precision}))
            command = [python, str(Path(__file__).with_name("joey.py")), folder]
            done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
            timings.append({"precision": precision, **json.loads(done.stdout.splitlines()[-1])})
    return max(timings, key=lambda timing: timing["tokens_per_second"])


def as_wide_as_joey(sizes: Architecture, everything: list[Pair]) -> EncoderDecoder:
    """Joey's attention and last hidden layer are always as wide as its decoder."""
    cells = sizes.decoder_cells
    network = new_network(replace(sizes, attention=cells), everything, SCHEDULE.min_count, SEED)
    network.decoder.mix = torch.nn.Linear(network.decoder.mix.in_features, cells)
    network.decoder.output = torch.nn.Linear(cells, len(network.target))
    return network


def main(joeys_python: str, results_dir: str) -> None:
    torch.set_num_threads(THREADS)
    examples = load_split("e2e", "train")
    everything = training_pairs(DOMAIN, examples)
    pairs = random.Random(SEED).sample(everything, PAIRS)
    mrs = [item.mr for item in group_by_mr(load_split("e2e", "test"))]
    rows = []
    for feeding in (False, True):
        sizes = Architecture(feed_context=feeding)
        compact = new_network(sizes, everything, SCHEDULE.min_count, SEED)
        timings = {
            "Joey NMT": time_joey(joeys_python, compact, pairs, mrs),
            "mr2text, as wide as Joey": time_ours(as_wide_as_joey(sizes, everything), pairs, mrs),
            "mr2text, compact": time_ours(compact, pairs, mrs),
        }
        rows += [{"feeding": feeding, "system": name, **row} for name, row in timings.items()]
    results = Results(results_dir)
    results.save(
        "bench", rows, pairs=PAIRS, seed=SEED, threads=THREADS, schedule=asdict(SCHEDULE),
        data_hash=data_hash(examples), torch=torch.__version__, joey="2.3.0",
    )  # fmt: skip
    print(results.load("bench").round(2).to_string(index=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
