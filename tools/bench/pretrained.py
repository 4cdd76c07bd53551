"""Time tuning and writing beside release eb83bb7: pretrained.py RESULTS_DIR [BASE].

Both sides tune on the described rows of shop.xlsx, and write the others, on one thread and without
bfloat16. Times are processor seconds. Tuning is all of `train`; writing leaves out the loading.
"""

import json
import sys
import tempfile
from pathlib import Path

import torch
from sides import ROOT, released_library, run_side

from mr2text.data.readers.entries import read_entries
from mr2text.models.pretrained import DEFAULT_BASE
from mr2text.report import Results

RELEASE = "eb83bb7"


def main(results_dir: str, base: str = DEFAULT_BASE) -> None:
    entries = read_entries(ROOT / "notebooks" / "data" / "shop.xlsx", need=("mr",))
    examples = [{"mr": str(each.mr), "text": each.text} for each in entries if each.text]
    job = {"base": base, "mrs": [str(each.mr) for each in entries if not each.text]}
    with tempfile.TemporaryDirectory() as scratch:
        path, old, new = (Path(scratch, name) for name in ("job.json", "old", "new"))
        sides = {
            RELEASE: (released_library(RELEASE, Path(scratch)), old, examples),
            "this checkout": (ROOT / "lib", new, examples),
            f"this checkout, with {RELEASE}'s folder": (ROOT / "lib", old, []),
        }
        rows = []
        for version, (library, folder, own) in sides.items():
            path.write_text(json.dumps(job | {"folder": str(folder), "rows": own}))
            rows.append({"version": version} | run_side("pretrained_side.py", library, path))
    results = Results(results_dir)
    results.save("pretrained_speed", rows, base=base, threads=1, torch=torch.__version__)
    print(results.load("pretrained_speed").round(2).to_string(index=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
