"""A solution gets full marks, a starter none, and a likely mistake loses its step's."""

import csv
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import exercises
from grade import main
from solutions.record import solutions

FOLDER = Path(__file__).parents[1] / "notebooks"
each_assignment = pytest.mark.parametrize("number", "1234")


def solution(number):
    return next(FOLDER.glob(f"solutions/assignment_{number}_*.py"))


@each_assignment
def test_the_solution_gets_full_marks_and_the_starter_none(number, capsys):
    starter = next(FOLDER.glob(f"assignments/{number}_*.py"))
    assert main([number, str(solution(number))]) == 0
    assert capsys.readouterr().out.endswith(": 15 of 15\n")
    assert main([number, str(starter)]) == 1
    *steps, total = capsys.readouterr().out.splitlines()
    assert total.endswith(": 0 of 15")
    assert {step.rpartition(": ")[2] for step in steps} == {exercises.BLANK}
    signatures = re.compile(r"(?ms)^def .*?:$")
    given, solved = (path.read_text("utf-8") for path in (starter, solution(number)))
    assert signatures.findall(given) == signatures.findall(solved)


@pytest.mark.parametrize(
    ("step", "old", "new", "hint"),
    [
        (0, "while plan or not tokens", "while not tokens", "slot error rate"),
        (0, "relexicalise(domain, mr, tokens)", "' '.join(tokens)", "slot error rate"),
        (0, "    return generate", "", "Return a function"),
        (1, "known.most_common(1)[0][0]", "['it', 'is', *facts, '.']", "remains"),
        (1, "pairs(domain, examples)", "pairs(domain, load_split('sample', 'train'))", "remains"),
    ],
)
def test_a_likely_mistake_fails_a_step_of_the_whole_system(step, old, new, hint):
    build = replace(solutions()["assignment4.build"], imports="from mr2text.data import load_split")
    assert hint in exercises.verdict_of(build.checkers[step], build.edited(old, new))


def test_the_first_solution_does_what_its_docstrings_say():
    relexicalise, mentions, stated, slot_errors = (
        solutions()[f"assignment1.{name}"].answer()
        for name in ("relexicalise", "mentions", "stated", "slot_errors")
    )
    mr, cheap = {"name": "No Way Inn", "food": "Indian"}, {"cheap": ("priceRange", "cheap")}
    assert relexicalise(mr, "A slot_food pub, an hour on") == "An Indian pub, an hour on"
    assert relexicalise(mr, "An slot_name meal") == "A No Way Inn meal"
    assert mentions("A pub.", {}) == []
    assert stated("It is (not) cheap", cheap) == []
    errors = slot_errors(mr, "No Way Inn cheap, not Indian", cheap)
    assert errors == {"priceRange": "added", "food": "missing"}


def test_a_broken_file_does_not_stop_the_marking(tmp_path, capsys):
    files = {"ada": "def (", "kai": "raise SystemExit", "bo": "extended = lambda *_: 7"}
    files |= {"cy": "import os; os._exit(0)", "di": "input()"}
    for name, source in files.items():
        (tmp_path / name).write_text(source)
    assert main(["3", *(str(tmp_path / name) for name in files), str(solution("3"))]) == 1
    printed = capsys.readouterr().out
    assert "ada: 0 of 15. Running it raises SyntaxError" in printed
    assert "kai: 0 of 15" in printed
    assert "cy: 0 of 15. Running it ends the process." in printed
    assert "di: 0 of 15. Running it raises EOFError" in printed
    assert "extended, 0 of 3: not yet. Its result is not of the form" in printed
    assert printed.endswith(": 15 of 15\n")


def test_a_missing_file_gets_one_message(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["1", str(tmp_path / "none.py")])
    assert "none.py is not a file" in capsys.readouterr().err


def handed_in(folder, number, **additions):
    """Copies of a solution, each with lines of its own at the end."""
    for name, lines in additions.items():
        (folder / name).write_text(f"{solution(number).read_text('utf-8')}\n{lines}\n", "utf-8")
    return [str(folder / name) for name in additions]


def test_a_file_gets_the_same_marks_alone_and_in_any_class(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = handed_in(  # each is followed by one whose marks it could change
        tmp_path,
        "3",
        spoils="math.exp = lambda x: 2**x",
        lends="import builtins; builtins.helper = by_consensus; open('notes', 'w').close()",
        borrows="by_consensus = lambda *given: helper(*given)",
        reads="import os\nif os.path.exists('notes'): del reranked",
        moves="import os, sys; os.chdir('..'); sys.setrecursionlimit(70); print('1. extended')",
        draws="import random; by_consensus = lambda *_: [random.random(), *set('abcdef')]",
    )
    alone = {}
    for path in files:
        main(["3", path])
        alone[path] = capsys.readouterr().out
    totals = [printed.split()[-3] for printed in alone.values()]
    assert totals == ["12", "15", "11", "15", "15", "11"]
    main(["3", *files])
    assert capsys.readouterr().out == "".join(alone.values())


def test_a_step_that_never_ends_or_ends_the_process_loses_only_its_own_marks(tmp_path, capsys):
    loops = "def relexicalise(*_): re.match('(a+)+$', 'a' * 99 + '!')"
    files = handed_in(
        tmp_path,
        "1",
        ada=f"{loops}\ndef slot_errors(*_): import os; os._exit(3)",
        kai="while True: pass",
        bo="import threading; threading.Thread(target=threading.Event().wait).start()",
    )
    assert main(["1", *files, "--seconds", "3"]) == 1
    printed = capsys.readouterr().out
    assert "relexicalise, 0 of 2: not yet. It takes over 3 s." in printed
    assert "slot_errors, 0 of 4: not yet. It ends the process." in printed
    assert "ada: 9 of 15\n" in printed
    assert "kai: 0 of 15. Running it takes over 3 s." in printed
    assert printed.endswith("bo: 15 of 15\n")


def test_a_table_has_the_marks_and_the_printed_lines_stay(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    additions = {"Zoë, B.py": "", "=1+1.py": "del reranked", "kai.py": "def ("}
    handed_in(tmp_path, "3", **additions)
    assert main(["3", *additions]) == 1
    printed = capsys.readouterr().out
    assert main(["3", "--csv", "marks.csv", *additions]) == 1
    assert capsys.readouterr().out == printed
    assert list(csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines())) == [
        "file,1. extended,2. beam_search,3. reranked,4. by_consensus,total,possible".split(","),
        ["Zoë, B.py", "3", "5", "3", "4", "15", "15"],
        ["./=1+1.py", "3", "5", "0", "4", "12", "15"],
        ["kai.py", "0", "0", "0", "0", "0", "15"],
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--csv", "kai.py"], "would write over kai.py"),
        (["--csv", "./ada"], "would write over ada"),
        (["--csv", "none/marks.csv"], "cannot write"),
        (["--seconds", "0"], "--seconds must be"),
        (["--seconds", "nan"], "--seconds must be"),
    ],
)
def test_a_bad_option_is_refused_before_any_marking(
    options, message, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    for name in ("ada", "kai.py"):
        Path(name).write_text("work")
    with pytest.raises(SystemExit, match="2"):
        main(["1", *options, "ada"])
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out
    assert {path.read_text() for path in tmp_path.iterdir()} == {"work"}


def test_marking_needs_no_solutions(tmp_path):
    shutil.copytree(FOLDER / "exercises", tmp_path / "exercises")
    shutil.copy(FOLDER / "grade.py", tmp_path)
    command = [sys.executable, tmp_path / "grade.py", "1", solution("1")]
    assert subprocess.check_output(command, text=True).endswith(": 15 of 15\n")
