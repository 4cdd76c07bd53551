"""One side of pretrained.py, run with that side's library. Its argument is the file of its job."""

import json
import resource
import sys
import time
from pathlib import Path
from typing import Any

import pandas as pd

import mr2text
from mr2text.neural import hardware


def measure(base: str, folder: str, rows: list[dict[str, str]], mrs: list[str]) -> dict[str, Any]:
    """Without rows, the folder is used as it is."""
    vars(hardware)["_cpu_info"] = lambda: ""  # so that no bfloat16 units are found
    model: Any
    started = time.process_time()
    if rows:
        model = mr2text.train(
            pd.DataFrame(rows), folder, system="pretrained", base=base, device="cpu"
        )
    else:
        model = mr2text.load(folder)
    loaded = time.process_time()
    results = list(model.generate_all(mrs))
    return {
        "library": mr2text.__file__,
        "tuning_seconds": loaded - started if rows else None,
        "seconds_a_text": (time.process_time() - loaded) / len(mrs),
        "flagged": sum(bool(each.errors or each.objections or each.plain) for each in results),
        "peak_gb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6,
    }


if __name__ == "__main__":
    print(json.dumps(measure(**json.loads(Path(sys.argv[1]).read_bytes()))))
