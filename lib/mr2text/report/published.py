"""Figures that others have published. They stand beside ours, and never fill a cell of ours."""

import tomllib
from pathlib import Path

import pandas as pd

from mr2text.data.errors import unknown


def published(name: str) -> pd.DataFrame:
    """A table of published.toml, indexed by its first column. `attrs["source"]` credits it."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    if name not in tables:
        raise unknown("published table", name, tables)
    columns = tables[name]["columns"]
    table = pd.DataFrame(tables[name]["rows"], columns=columns).set_index(columns[0])
    table.attrs["source"] = tables[name]["source"]
    return table
