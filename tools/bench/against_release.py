"""Time faithful generation beside release 0.1.0: against_release.py RESULTS_DIR [CORPUS ...].

Both sides write the development sets with that release's weights and domains, on one thread. Times
are processor seconds. A machine's speed drifts, so this checkout runs before and after the release,
and gets the mean. It scores both. A shipped model with a forecast is timed too, as it is.
Naming corpora keeps the stored rows of the others, if they are of the same processor.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
from sides import ROOT, released_library, run_side

import mr2text
from mr2text.data import group_by_mr, load_split
from mr2text.neural.hardware import describe_device
from mr2text.report import Results, data_hash

RELEASE = "e0cc7a3"
CORPORA = ("e2e", "tv", "laptop")


def compare(corpus: str, released: Path) -> list[dict[str, Any]]:
    folder = released / "mr2text" / "systems" / "models" / corpus
    domain = released / "mr2text" / "text" / "domains" / f"{corpus}.toml"
    shutil.copyfile(domain, folder / "domain.toml")
    mrs = [str(item.mr) for item in group_by_mr(load_split(corpus, "dev"))]
    job = folder / "job.json"
    job.write_text(json.dumps({"corpus": corpus, "folder": str(folder), "mrs": mrs}))
    now, before, again = (
        run_side("release.py", library, job) for library in (ROOT / "lib", released, ROOT / "lib")
    )
    now |= {key: (now[key] + again[key]) / 2 for key in ("seconds", "one_mr_seconds")}
    sides, rows = {RELEASE: before, "this checkout": now}, []
    if getattr(mr2text.load(corpus), "forecast", None):
        job.write_text(json.dumps({"corpus": corpus, "folder": corpus, "mrs": mrs}))
        sides["shipped model"] = run_side("release.py", ROOT / "lib", job)
    for version, side in sides.items():
        scores = mr2text.score(corpus, side["texts"], split="dev", meteor=False)
        row = {"corpus": corpus, "version": version, "mrs": len(mrs), "seconds": side["seconds"]}
        row["speed_up"] = before["seconds"] / side["seconds"]
        row["one_mr_seconds"] = side["one_mr_seconds"]
        row["bleu"], row["slot_error_rate"] = scores.bleu, scores.slot_error_rate
        row["other_texts"] = sum(map(str.__ne__, before["texts"], side["texts"]))
        rows.append(row | {"decoding": side["decoding"]})
    return rows


def main(results_dir: str, *corpora: str) -> None:
    corpora = corpora or CORPORA
    with tempfile.TemporaryDirectory() as scratch:
        released = released_library(RELEASE, Path(scratch))
        rows = [row for corpus in corpora for row in compare(corpus, released)]
    results = Results(results_dir)
    if results.has("generation_speed"):
        stored = results.measurement("generation_speed")
        if stored.provenance["measured_on"] == describe_device(torch.device("cpu")):
            rows += stored.table[~stored.table.corpus.isin(corpora)].to_dict("records")
    hashes = {row["corpus"]: data_hash(load_split(row["corpus"], "dev")) for row in rows}
    results.save("generation_speed", rows, threads=1, data_hash=hashes, torch=torch.__version__)
    print(results.load("generation_speed").drop(columns="decoding").round(4).to_string(index=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
