"""Time tuning and writing beside release eb83bb7: pretrained.py RESULTS_DIR [BASE].

Both sides tune on the described rows of shop.xlsx, and write the others, on one thread and without
bfloat16. Times are processor seconds. Tuning is all of `train`; writing leaves out the loading.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch

from mr2text.data.readers.entries import read_entries
from mr2text.models.pretrained import DEFAULT_BASE
from mr2text.report import Results

RELEASE = "eb83bb7"
ROOT = Path(__file__).parents[2]


def run_side(library: Path, job: dict[str, Any]) -> dict[str, Any]:
    command = [sys.executable, str(Path(__file__).with_name("pretrained_side.py"))]
    variables = os.environ | {"PYTHONPATH": str(library), "OMP_NUM_THREADS": "1"}
    given = json.dumps(job).encode()
    done = subprocess.run(command, input=given, env=variables, stdout=subprocess.PIPE, check=True)
    side = json.loads(done.stdout)
    if not Path(side.pop("library")).resolve().is_relative_to(library.resolve()):
        raise RuntimeError(f"another mr2text was imported in place of the one in {library}")
    return side


def main(results_dir: str, base: str = DEFAULT_BASE) -> None:
    entries = read_entries(ROOT / "notebooks" / "data" / "shop.xlsx", need=("mr",))
    examples = [{"mr": str(each.mr), "text": each.text} for each in entries if each.text]
    job = {"base": base, "mrs": [str(each.mr) for each in entries if not each.text]}
    with tempfile.TemporaryDirectory() as scratch:
        archive, old, new = (Path(scratch, name) for name in ("release.zip", "old", "new"))
        command = ["git", "archive", "--output", str(archive), RELEASE, "lib"]
        subprocess.run(command, cwd=ROOT, check=True)
        shutil.unpack_archive(archive, scratch)
        sides = {
            RELEASE: (Path(scratch, "lib"), old, examples),
            "this checkout": (ROOT / "lib", new, examples),
            f"this checkout, with {RELEASE}'s folder": (ROOT / "lib", old, []),
        }
        rows = [
            {"version": version} | run_side(library, job | {"folder": str(folder), "rows": own})
            for version, (library, folder, own) in sides.items()
        ]
    results = Results(results_dir)
    results.save("pretrained_speed", rows, base=base, threads=1, torch=torch.__version__)
    print(results.load("pretrained_speed").round(2).to_string(index=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
