"""Comparing systems on the same items: scores, and gains with their bootstrap intervals."""

from collections.abc import Mapping, Sequence

import pandas as pd

from mr2text.data import Item
from mr2text.evaluation import bleu_gain, score_items
from mr2text.slug2slug.domain.schema import Domain

from .store import Results
from .tables import formatted

_GAINS = {"gain": "BLEU gain", "low": "95% from", "high": "95% to"}


def compare(
    results: Results,
    name: str,
    items: Sequence[Item],
    outputs: Mapping[str, Sequence[str]],
    baselines: Mapping[str, str],
    domain: Domain,
    *,
    meteor: bool = True,
) -> pd.DataFrame:
    """A row of scores for each system, with its gain over the system that `baselines` names.

    The texts are stored in the folder `name` of the results' outputs, to be scored again.
    """
    rows = []
    for system, texts in outputs.items():
        file = results.save_system(name, system, texts)
        scores = score_items(items, texts, domain, meteor=meteor)
        row = {"system": system, "outputs": file, **scores.to_json()}
        if baseline := baselines.get(system):
            row |= {"baseline": baseline, **bleu_gain(items, texts, outputs[baseline])._asdict()}
        rows.append(row)
    return pd.DataFrame(rows)


def by_profile(results: Results, name: str) -> pd.DataFrame:
    """A measurement's rows with a `profile` column, then the paper profile's if there are any."""
    stores, paper = [results], Results(results.folder, "paper")
    if results.profile != paper.profile and paper.has(name):
        stores.append(paper)
    tables = [store.load(name).assign(profile=store.profile) for store in stores]
    return pd.concat(tables, ignore_index=True)


def template_scores(results: Results, split: str) -> pd.DataFrame:
    """The scores of notebook 0's templates on E2E's "dev" or "test" split, as a table of one row.

    Its gain is left out: the other rows of a table have baselines of their own.
    """
    row = results.load(f"templates_{split}").set_index("system").loc[["templates"]]
    return row.drop(columns=["outputs", "baseline", *_GAINS], errors="ignore")


def formatted_with_gains(
    table: pd.DataFrame, formats: Mapping[str, str] | None = None
) -> pd.DataFrame:
    """`formatted`, with signs and plain names for the columns `gain`, `low` and `high`."""
    signed = dict.fromkeys(_GAINS, "{:+.4f}")
    return formatted(table, signed | dict(formats or {})).rename(columns=_GAINS)


def noting_unrun(shown: pd.DataFrame) -> pd.DataFrame:
    """A formatted table, with a row that says so if it has none of the paper profile."""
    if "paper" in shown.index.get_level_values("profile"):
        return shown
    label = [{"profile": "paper", "system": "not run"}.get(name, "–") for name in shown.index.names]
    index = pd.MultiIndex.from_tuples([tuple(label)], names=shown.index.names)
    return pd.concat([shown, pd.DataFrame("–", index, shown.columns)])
