"""Running one side of a benchmark with a release's library, or with this checkout's."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]


def released_library(release: str, scratch: Path) -> Path:
    archive = scratch / "release.zip"
    subprocess.run(["git", "archive", "--output", archive, release, "lib"], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, scratch)
    return scratch / "lib"


def run_side(script: str, library: Path, job: Path) -> dict[str, Any]:
    command = [sys.executable, str(Path(__file__).with_name(script)), str(job)]
    variables = os.environ | {"PYTHONPATH": str(library), "OMP_NUM_THREADS": "1"}
    done = subprocess.run(command, env=variables, stdout=subprocess.PIPE, check=True)
    side = json.loads(done.stdout)
    if not Path(side.pop("library")).resolve().is_relative_to(library.resolve()):
        raise RuntimeError(f"another mr2text was imported in place of the one in {library}")
    return side
