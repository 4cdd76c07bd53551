"""Each exercise's solution passes its check, and neither its blank nor nonsense does."""

import json
import runpy
from pathlib import Path

import pytest

import exercises

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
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
@pytest.mark.parametrize("wrong", [-7, "no idea", [[]], lambda *_: -7, lambda *_: 1 / 0])
def test_a_wrong_answer_gets_a_hint(path, wrong):
    for number in blanks(path):
        assert exercises.verdict(number, wrong).startswith("not yet. ")


def test_a_likely_mistake_gets_a_hint_of_its_own():
    assert "natural" in exercises.verdict("8.1", 3)
    assert "Repeating" in exercises.verdict("10.2", lambda output, references: 1)
