"""Notebook 15's measurements: small tables filled, and induced domains on ViGGO and E2E."""

import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

import mr2text
from mr2text import report
from mr2text.beyond.induction.induce import induce_domain
from mr2text.data import MR, Item, Slot, group_by_mr, load_split
from mr2text.evaluation import SCORER_SETTINGS, compare_with_cleaned, score_items
from mr2text.models import load_domain
from mr2text.models.experiments import outputs_of
from mr2text.models.filling import REVIEW, STATE, WRITTEN
from mr2text.models.slug2slug import Model
from mr2text.report import Results
from mr2text.slug2slug.domain.schema import Domain

DATA = Path(__file__).parents[1] / "data"
TABLES = ["shop", "trailers", "teas", "roses"]
_GAMES = ["Moth Harbor", "Quill 7: Ashfall", "The Last Lantern", "Orbit & Ore", "Üma"]
_STUDIOS = ["Ember Loft", "Nine Owls Ltd."]


def tables(results: Results, runs_dir: str, device: str) -> None:
    """Tune on each synthetic table's 20 described rows, and fill its 12 others."""
    rows, about = [], {}
    for name in TABLES:
        source, folder = table_file(name), f"{runs_dir}/{name}"
        model = mr2text.train(source, folder, system="pretrained", device=device)
        with tempfile.TemporaryDirectory() as scratch:
            mr2text.generate_all(model, source, out=(out := Path(scratch, "filled.csv")))
            filled = pd.read_csv(out, dtype=str).fillna("").rename(columns=str.lower)
        written = filled[filled[STATE].str.startswith(WRITTEN)]
        pairs = zip(written.description, written[REVIEW], strict=True)
        rows += [{"table": name, "text": text, "review": review} for text, review in pairs]
        about[name] = model.describe()
    results.save("pretrained_tables", rows, models=about)


def table_file(name: str) -> Path:
    [path] = DATA.glob(f"{name}.*")
    return path


def viggo(results: Results, runs_dir: str, device: str) -> None:
    """Train on ViGGO, and write its test set twice: as it is, and with invented names."""
    games = mr2text.train("viggo", f"{runs_dir}/own-viggo", device=device)
    assert isinstance(games, Model)
    test = load_split("viggo", "test")
    items = [item._replace(mr=games.check(item.mr)) for item in group_by_mr(test)]
    texts, row = _written(games, items)
    results.save_outputs("viggo_test", texts)
    _, other = _written(games, [i._replace(mr=_renamed(i.mr, n)) for n, i in enumerate(items)])
    other = {key: other[key] for key in ("slot_error_rate", "plain")}
    about = {"model": games.describe(), "data_hash": report.data_hash(test)}
    rows = [{"MRs": "test set"} | row, {"MRs": "with new names"} | other]
    results.save("viggo", rows, scorer=SCORER_SETTINGS, **about)


def induced_e2e(results: Results, shipped: Results, runs_dir: str, device: str) -> None:
    """Each domain's aligner against the official script, and each one's generator."""
    written, test = load_domain("e2e"), load_split("e2e", "test")
    induced = induce_domain(load_split("e2e", "train"))
    own = mr2text.train("e2e", f"{runs_dir}/own-e2e", domain=induced, device=device)
    assert isinstance(own, Model)
    items = group_by_mr(test)
    outputs = {
        "written": shipped.outputs("e2e_test_faithful"),
        "induced": outputs_of(own, [item.mr for item in items], "faithful", runs_dir),
    }
    rows = report.compare(results, "induced_e2e", items, outputs, {"induced": "written"}, written)
    rows = rows.join(pd.DataFrame(map(_agreement, (written, induced))))
    about = {"model": own.describe(), "data_hash": report.data_hash(test)}
    results.save("induced_e2e", rows, scorer=SCORER_SETTINGS, **about)


def _renamed(mr: MR, number: int) -> MR:
    new = {"name": _GAMES[number % len(_GAMES)], "developer": _STUDIOS[number % len(_STUDIOS)]}
    return mr.with_slots(Slot(name, value and new.get(name, value)) for name, value in mr.slots)


def _written(model: Model, items: list[Item]) -> tuple[list[str], dict[str, Any]]:
    """The texts, their scores, and the share of them that needed a plain sentence."""
    found = list(model.generate_all([item.mr for item in items]))
    texts = [each.text for each in found]
    plain = sum(bool(each.plain) for each in found) / len(found)
    return texts, score_items(items, texts, model.domain).to_json() | {"plain": plain}


def _agreement(domain: Domain) -> dict[str, float]:
    verdicts = pd.DataFrame(compare_with_cleaned(domain))
    agreed = (verdicts.script == verdicts.aligner).sum()
    precision, recall = (
        agreed / (verdicts[judge] != "none").sum() for judge in ("aligner", "script")
    )
    return {"precision": precision, "recall": recall, "F1": 2 / (1 / precision + 1 / recall)}
