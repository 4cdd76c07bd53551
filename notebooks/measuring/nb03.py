"""Notebook 3: the words beside a placeholder."""

from itertools import pairwise

import pandas as pd

from mr2text.data import load_split
from mr2text.report import Results, data_hash
from mr2text.slug2slug.delex.lexicalising import delexicalise
from mr2text.slug2slug.domain.schema import Domain


def neighbours(results: Results, domain: Domain) -> None:
    """How often each food placeholder follows "a" or "an", and how often "food" follows it."""
    train, rows = load_split("e2e", "train"), []
    for example in train:
        padded = ["", *delexicalise(domain, example.mr, example.text), ""]
        for (before, token), after in zip(pairwise(padded), padded[2:], strict=False):
            if token.startswith("slot_") and token.endswith("_food"):
                article = before.lower()
                rows.append((token, 1, article == "a", article == "an", after == "food"))
    columns = ["placeholder", "uses", "after 'a'", "after 'an'", "before 'food'"]
    counts = pd.DataFrame(rows, columns=columns).groupby("placeholder").sum()
    results.save("placeholder_neighbours", counts.reset_index(), data_hash=data_hash(train))
