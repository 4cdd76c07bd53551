"""Mark an assignment: `python notebooks/grade.py 1 ada.py kai.py`. It runs the files."""

import argparse
import csv
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from exercises import RIGHT
from exercises.marking import OVERDUE, VERDICTS, WORK, Step, steps_of

_STARTING = 120  # seconds, for a process to import the checks
_ADVICE = 'Put your experiments under `if __name__ == "__main__":`.'


def grade(assignment: int, path: Path, seconds: float) -> list[int]:
    """Print each step's marks and hint. Returns the marks."""
    steps, verdicts = steps_of(assignment), list[str]()
    possible = sum(step.marks for step in steps)
    while len(verdicts) < len(steps):
        lines, overdue = _marked(assignment, path, len(verdicts), seconds)
        if not lines:
            lines = [f"takes over {seconds:g} s. {_ADVICE}" if overdue else "ends the process."]
        if lines[0]:
            print(f"{path}: 0 of {possible}. Running it {lines[0]}", flush=True)
            return [0] * len(steps)
        verdicts += lines[1:]
        if len(verdicts) < len(steps):  # Only this step is lost: a new process takes the rest.
            limit = seconds * steps[len(verdicts)].patience
            fault = f"takes over {limit:g} s" if overdue else "ends the process"
            verdicts.append(f"not yet. It {fault}.")
    marks = [step.marks * (verdict == RIGHT) for step, verdict in zip(steps, verdicts, strict=True)]
    for place, step in enumerate(steps):
        print(f"  {place + 1}. {step.name}, {marks[place]} of {step.marks}: {verdicts[place]}")
    print(f"{path}: {sum(marks)} of {possible}", flush=True)
    return marks


def _marked(assignment: int, path: Path, first: int, seconds: float) -> tuple[list[str], bool]:
    """What a new process writes about the steps from `first` on, and whether its time ran out."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / WORK).mkdir()
        (folder / VERDICTS).touch()
        (folder / OVERDUE).touch()
        arguments = map(str, (assignment, path.resolve(), first, seconds, folder))
        # With these, a set's order and a sum's rounding are the same each time.
        settings = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}
        # The process times each step itself. This limit is for one that has stopped doing so.
        limit = _STARTING + seconds * (1 + sum(step.patience for step in steps_of(assignment)))
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                [sys.executable, "-m", "exercises.marking", *arguments],
                cwd=Path(__file__).parent,
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=limit,
            )
        lines = (folder / VERDICTS).read_bytes().splitlines()
        return list(map(json.loads, lines)), (folder / OVERDUE).stat().st_size > 0


def _write_table(table: Path, steps: list[Step], marks: list[tuple[Path, list[int]]]) -> None:
    with table.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        names = (f"{number}. {step.name}" for number, step in enumerate(steps, 1))
        writer.writerow(["file", *names, "total", "possible"])
        for path, own in marks:
            # A spreadsheet would take such a name for a formula.
            name = f"./{path}" if str(path).lstrip().startswith(tuple("=+-@")) else path
            writer.writerow([name, *own, sum(own), sum(step.marks for step in steps)])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", type=int, choices=range(1, 5))
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write the marks as a table")
    parser.add_argument(
        "--seconds",
        type=float,
        default=30,
        help="the time for running a file, and for each step; `build` gets ten times as long "
        "(default: %(default)s)",
    )
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    given = parser.parse_intermixed_args(arguments)
    for path in given.files:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    if not 0.001 <= given.seconds <= 86_400:
        parser.error("--seconds must be from 0.001 to 86400")
    if given.csv:
        # As in `--csv handed_in/*.py`, where the table's name was forgotten.
        if given.csv.suffix == ".py" or given.csv.resolve() in map(Path.resolve, given.files):
            parser.error(f"--csv would write over {given.csv}; give a name such as marks.csv")
        try:
            given.csv.open("a").close()
        except OSError as error:
            parser.error(f"cannot write {given.csv}: {error.strerror}")
    steps = steps_of(given.assignment)
    marks = [(path, grade(given.assignment, path, given.seconds)) for path in given.files]
    if given.csv:
        _write_table(given.csv, steps, marks)
    return 0 if all(all(own) for _, own in marks) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
