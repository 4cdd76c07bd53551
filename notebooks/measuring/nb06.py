"""Notebook 6: the training set before and after stylistic selection."""

from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import Any

import pandas as pd

from mr2text.data import Example, group_by_mr, load_split
from mr2text.evaluation import slot_errors
from mr2text.report import Results, data_hash
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.prepare.parsing import parse_texts
from mr2text.slug2slug.prepare.selection import select_elaborate
from mr2text.slug2slug.prepare.style import style_of


def selection(results: Results, domain: Domain, runs_dir: str) -> None:
    """Parse E2E's training references, and describe all of them and the better half."""
    train = load_split("e2e", "train")
    parses = parse_texts([each.text for each in train], runs_dir)
    styles = dict(zip(train, map(style_of, parses), strict=True))
    sets = {"all": train, "selected": select_elaborate(train, parses)}
    rows = [
        {"set": name} | _described(domain, kept, (styles[each] for each in kept))
        for name, kept in sets.items()
    ]
    parser = f"en_core_web_sm {version('en_core_web_sm')}, spaCy {version('spacy')}"
    results.save("selection", rows, data_hash=data_hash(train), parser=parser)


def _described(
    domain: Domain, examples: Sequence[Example], styles: Iterable[dict[str, int]]
) -> dict[str, Any]:
    table = pd.DataFrame(styles)
    errors = slot_errors(align_slots(domain, each.mr, each.text) for each in examples)
    return {
        "pairs": len(examples),
        "MRs": len(group_by_mr(examples)),
        **table.drop(columns="score").mean(),
        "no construction": (table.score + table.sentences == 0).mean(),
        "words": sum(len(each.text.split()) for each in examples) / len(examples),
        "missing slots": errors["missing"] / errors["slots"],
    }
