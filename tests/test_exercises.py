"""Each exercise's solution passes its check, and its blank, nonsense and likely mistakes do not."""

import json
import runpy
import tomllib
from pathlib import Path

import pytest

import exercises
from exercises.comparing import Comparison
from solutions.record import solutions

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
MISTAKES = tomllib.loads(Path(__file__).with_name("mistakes.toml").read_text("utf-8"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def blanks(path):
    """Each exercise's number and its answer as the notebook has it."""
    answers = {}
    for cell in json.loads(path.read_bytes())["cells"]:
        if "exercise" in cell["metadata"].get("tags", []):
            exec("".join(cell["source"]), {"check": answers.__setitem__})
    return answers


@each_notebook
def test_a_notebook_has_three_to_five_exercises_and_all_are_blank(path):
    answers = blanks(path)
    assert 3 <= len(answers) <= 5
    assert list(answers) == [f"{int(path.stem[:2])}.{n}" for n in range(1, len(answers) + 1)]
    assert {exercises.verdict(*each) for each in answers.items()} == {exercises.BLANK}


@each_notebook
def test_every_solution_is_right(path, capsys, monkeypatch):
    monkeypatch.chdir(FOLDER)
    runpy.run_path(f"solutions/{path.stem}.py")
    assert capsys.readouterr().out.splitlines() == [f"{n}: right" for n in blanks(path)]


@each_notebook
@pytest.mark.parametrize(
    "wrong", [-7, "no idea", [[]], None, lambda *_: -7, lambda *_: 1 / 0, lambda *_: None]
)
def test_a_wrong_answer_gets_a_hint(path, wrong):
    for number in blanks(path):
        assert exercises.verdict(number, wrong).startswith("not yet. ")


@each_notebook
def test_two_plausible_mistakes_fail_each_exercise(path, monkeypatch):
    monkeypatch.chdir(FOLDER)
    for number in blanks(path):
        solution = solutions()[number]
        if isinstance(solution.checkers[0], Comparison):
            continue  # test_comparing.py tries its mistakes
        assert len(MISTAKES.get(number, [])) >= 2, f"mistakes.toml needs two for {number}"
        for old, new, *hint in MISTAKES[number]:
            verdict = exercises.verdict(number, solution.edited(old, new))
            assert verdict.startswith("not yet. "), (number, new)
            assert "".join(hint) in verdict, (number, new)
            assert hint or " raises " not in verdict, (number, new)


@pytest.mark.parametrize("number", ["0.3", "8.3", "10.3", "13.4"])
@pytest.mark.parametrize(
    ("body", "blank"),
    [
        ("...", True),
        ('"""To do."""\n    ...', True),
        ("return ...", True),
        ("return None", False),
        ("return", False),
        ("result = 1", False),
        ("print(given)", False),
    ],
)
def test_a_function_that_returns_none_has_been_answered(number, body, blank):
    exec(f"def answer(*given):\n    {body}", names := {})
    verdict = exercises.verdict(number, names["answer"])
    assert verdict == exercises.BLANK if blank else verdict.endswith("end in a `return`?")
