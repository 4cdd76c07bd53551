"""Notebook 2: counts of the three corpora."""

from collections.abc import Iterable

import pandas as pd

from mr2text import align
from mr2text.data import Example, group_by_mr, load_split
from mr2text.models import load_domain
from mr2text.report import Results, data_hash
from mr2text.slug2slug.delex.lexicalising import delexicalise_mr
from mr2text.slug2slug.domain.schema import Domain

CORPORA = ("e2e", "tv", "laptop")
SPLITS = ("train", "dev", "test")


def sizes(results: Results) -> None:
    """The rows, items, MRs and inputs of each split, and the acts and slots of each corpus."""
    rows = []
    for corpus in CORPORA:
        every, seen = _whole(corpus), _inputs(corpus, load_split(corpus, "train"))
        for split in SPLITS:
            examples = load_split(corpus, split)
            inputs = _inputs(corpus, examples)
            rows.append(
                {
                    "corpus": corpus,
                    "split": split,
                    "rows": len(examples),
                    "items": len(group_by_mr(examples)),
                    "MRs": len({each.mr.unordered() for each in examples}),
                    "inputs": len(inputs),
                    "inputs seen in training": len(inputs & seen),
                    "DA types": len({each.mr.act for each in every}),
                    "slot types": len({slot.name for each in every for slot in each.mr.slots}),
                }
            )
    results.save("sizes", rows, data_hash=_hashes())


def acts(results: Results) -> None:
    """The rows of each dialogue act in TV and Laptop, over all splits."""
    rows = pd.DataFrame(
        {"corpus": corpus, "act": row.mr.act}
        for corpus in ("tv", "laptop")
        for row in _whole(corpus)
    )
    results.save("acts", rows.value_counts().reset_index(), data_hash=_hashes())


def sentences(results: Results, domain: Domain) -> None:
    """For each number of slots, its share of E2E's training rows and their mean sentences."""
    counted = pd.DataFrame(
        {"slots": len(row.mr.slots), "sentences": len(align(domain, row.mr, row.text).sentences)}
        for row in load_split("e2e", "train")
    )
    by_size = counted.groupby("slots").sentences.agg(sentences="mean", share="size")
    by_size["share"] /= len(counted)
    results.save("e2e_sentences", by_size.reset_index(), data_hash=data_hash(_whole("e2e")))


def eat_types(results: Results) -> None:
    """The MRs of each kind of venue in each split of E2E."""
    kinds = pd.DataFrame(
        {"split": split, "eatType": (item.mr.values("eatType") or ["(none)"])[0]}
        for split in SPLITS
        for item in group_by_mr(load_split("e2e", split))
    )
    counts = kinds.value_counts().reset_index()
    results.save("e2e_eat_types", counts, data_hash=data_hash(_whole("e2e")))


def _whole(corpus: str) -> list[Example]:
    return [row for split in SPLITS for row in load_split(corpus, split)]


def _hashes() -> dict[str, str]:
    return {corpus: data_hash(_whole(corpus)) for corpus in CORPORA}


def _inputs(corpus: str, examples: Iterable[Example]) -> set[tuple[str, ...]]:
    domain, mrs = load_domain(corpus), {each.mr for each in examples}
    return {tuple(delexicalise_mr(domain, domain.check(mr))) for mr in mrs}
