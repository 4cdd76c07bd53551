"""The template system of notebook 0, and its stored results."""

import json
import random
from contextlib import chdir
from pathlib import Path

import pytest

from mr2text.data import group_by_mr, load_split
from mr2text.evaluation import score_items
from mr2text.report import Results

ROOT = Path(__file__).parents[1]
RESULTS = Results(ROOT / "results")


@pytest.fixture(scope="module")
def system():
    names = {}
    with chdir(ROOT / "notebooks"):
        cells = json.loads(Path("00_the_field.ipynb").read_bytes())["cells"]
        for cell in cells:
            if cell["cell_type"] == "code" and "system" not in names:
                exec("".join(cell["source"]), names)
    return names["system"]


def test_it_states_any_mix_of_slots_rightly(system, domain):
    rng, mrs = random.Random(1), []
    values = {name: list(slot.values) or ["Elm Yard"] for name, slot in domain.slots.items()}
    del values["name"]
    for _ in range(300):
        chosen = {name: rng.choice(each) for name, each in values.items() if rng.random() < 0.5}
        mrs.append(domain.check({"name": "Umber"} | chosen))
    assert [result.text for result in system.results(mrs) if result.errors] == []


def test_it_writes_the_stored_outputs_which_get_the_stored_scores(system, e2e_corpus):
    items = group_by_mr(load_split("e2e", "test"))
    row = RESULTS.load("templates_test").set_index("system").loc["templates"]
    texts = [result.text for result in system.results([item.mr for item in items])]
    assert texts == RESULTS.outputs(row.outputs)
    assert score_items(items, texts, None, meteor=False).bleu == pytest.approx(row.bleu, abs=1e-6)
