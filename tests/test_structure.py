"""The rules that keep the library thin and the notebooks on its public names."""

import ast
import json
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LIBRARY = ROOT / "lib" / "mr2text"
ROOMS = ["data", "text", "prepare", "neural", "evaluation", "systems", "report"]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def imports(source):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]


@pytest.mark.parametrize("room", ROOMS)
def test_a_room_imports_only_from_lower_rooms(room):
    used = {
        node.module.split(".")[0]
        for path in (LIBRARY / room).rglob("*.py")
        for node in imports(path.read_text(encoding="utf-8"))
        if node.level == len(path.relative_to(LIBRARY).parts)
    }
    assert used <= set(ROOMS[: ROOMS.index(room)])


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_uses_public_names_and_stores_clean_outputs(path):
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    for cell in cells:
        for node in imports("".join(cell["source"])):
            if node.module.startswith("mr2text"):
                public = {*import_module(node.module).__all__, *ROOMS}
                assert {alias.name for alias in node.names} <= public
        tags = cell["metadata"].get("tags", [])
        if "corpus-rows" in tags:
            assert not cell["outputs"], "corpus rows are never committed; use `make refresh`"
        if "nbval-check-output" in tags:
            assert cell["outputs"], "nbval passes a cell that has no stored output"
        assert all(output.get("name") != "stderr" for output in cell["outputs"])
    assert any("nbval-check-output" in cell["metadata"].get("tags", []) for cell in cells)


def test_every_measurement_is_in_an_output_that_nbval_checks():
    checked = "".join(
        "".join(output.get("text", []))
        for path in NOTEBOOKS
        for cell in json.loads(path.read_bytes())["cells"]
        if "nbval-check-output" in cell["metadata"].get("tags", [])
        for output in cell["outputs"]
    )
    names = (f"{path.parent.name}/{path.name}" for path in ROOT.glob("results/*/*.json"))
    assert [name for name in names if f"{name}, checksum" not in checked] == []


def test_each_notebook_links_to_its_neighbours():
    for before, after in pairwise(NOTEBOOKS):
        assert f"]({after.name})" in before.read_text(encoding="utf-8")
        assert f"]({before.name})" in after.read_text(encoding="utf-8")
