"""Marks one file, in a process of its own. `grade.py` starts it, and reads what it writes."""

import faulthandler
import json
import os
import random
import runpy
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from . import verdict_of

VERDICTS, OVERDUE, WORK = "verdicts", "overdue", "work"  # in the folder that the two share


class Step(NamedTuple):
    name: str  # the student's function
    marks: int
    checker: Callable[[Any], None]
    patience: int = 1  # its time limit, as a multiple of the usual one


def steps_of(assignment: int) -> list[Step]:
    return import_module(f"exercises.assignment{assignment}").STEPS


def mark(assignment: int, path: str, first: int, seconds: float, folder: Path) -> None:
    """Write a line for running the file, with its error if any, and one for each step's verdict."""
    steps = steps_of(assignment)[first:]
    os.chdir(folder / WORK)
    with (folder / VERDICTS).open("w", buffering=1) as out, (folder / OVERDUE).open("w") as overdue:

        def begin(limit: float) -> None:
            random.seed(0)
            # This watchdog needs no turn from the interpreter, so it also stops a loop in C.
            faulthandler.dump_traceback_later(limit, file=overdue, exit=True)

        begin(seconds)
        try:
            answers = runpy.run_path(path)
        except BaseException as error:
            print(json.dumps(f"raises {error!r}."), file=out)
            return
        print(json.dumps(""), file=out)
        for step in steps:
            begin(seconds * step.patience)
            try:
                verdict = verdict_of(step.checker, answers.get(step.name, ...))
            except BaseException as error:
                verdict = f"not yet. Its result is not of the form asked for ({error!r})."
            print(json.dumps(verdict), file=out)


def main() -> None:
    assignment, path, first, seconds, folder = sys.argv[1:]
    sys.argv = [path]
    mark(int(assignment), path, int(first), float(seconds), Path(folder))
    os._exit(0)  # without waiting for any thread that the file has left running


if __name__ == "__main__":
    main()
