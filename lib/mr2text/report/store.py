"""The results store: measurements with their provenance, and our systems' outputs."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from mr2text.data import Example, InputError
from mr2text.data.files import fingerprint, write_atomically

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Measurement:
    """A table of measured values, and all that is needed to measure them again."""

    table: pd.DataFrame
    provenance: dict[str, Any]


class Results:
    """The measurements of one profile, in `folder/profile`.

    Loading says whether a measurement was made in this run or read from the store.
    """

    def __init__(self, folder: str | Path, profile: str = "compact") -> None:
        self.folder, self.profile = Path(folder), profile
        self._fresh: set[str] = set()

    def save(
        self, name: str, rows: pd.DataFrame | Iterable[Mapping[str, Any]], **provenance: Any
    ) -> None:
        """Store a table. `provenance` holds its settings, seeds, data hashes and scorer."""
        from mr2text.neural.hardware import describe_device, pick_device

        table = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows))
        records = json.loads(table.to_json(orient="records", double_precision=6))
        provenance = {"measured_on": describe_device(pick_device("cpu")), **provenance}
        lines = ",\n  ".join(json.dumps(record, ensure_ascii=False) for record in records)
        about = json.dumps(provenance, ensure_ascii=False)
        text = (
            f'{{"format": {FORMAT_VERSION},\n "provenance": {about},\n "rows": [\n  {lines}\n]}}\n'
        )
        write_atomically(self._path(name), text.encode())
        self._fresh.add(name)

    def has(self, name: str) -> bool:
        return self._path(name).exists()

    def load(self, name: str) -> pd.DataFrame:
        """A stored table. Prints where it comes from, and a checksum for nbval to compare."""
        measurement = self.measurement(name)
        origin = "Measured in this run" if name in self._fresh else "Stored measurement"
        digest = fingerprint(json.dumps(json.loads(self._path(name).read_bytes())["rows"]))[:6]
        print(f"{origin}: {self.profile}/{name}.json, checksum {digest}")
        return measurement.table

    def measurement(self, name: str) -> Measurement:
        path = self._path(name)
        if not path.exists():
            raise InputError(f"{path} is missing; run its notebook with recompute = True")
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT_VERSION:
            raise InputError(f"{path} has format {stored['format']}; it needs a newer mr2text")
        return Measurement(pd.DataFrame(stored["rows"]), stored["provenance"])

    def save_outputs(self, name: str, texts: Sequence[str]) -> None:
        """Store a system's outputs, one a line in the order of the items, without their MRs."""
        write_atomically(self.outputs_path(name), "".join(f"{t}\n" for t in texts).encode())

    def save_system(self, table: str, system: str, texts: Sequence[str]) -> str:
        """Store the outputs behind one row of a table, and return their name."""
        name = f"{table}/{'-'.join(re.findall('[a-z0-9]+', system.lower()))}"
        self.save_outputs(name, texts)
        return name

    def outputs(self, name: str) -> list[str]:
        return self.outputs_path(name).read_text("utf-8").splitlines()

    def outputs_path(self, name: str) -> Path:
        return self.folder / self.profile / "outputs" / f"{name}.txt"

    def _path(self, name: str) -> Path:
        return self.folder / self.profile / f"{name}.json"


def data_hash(examples: Iterable[Example]) -> str:
    """Tells whether two measurements were made on the same rows."""
    return fingerprint("\n".join(f"{example.mr}\t{example.text}" for example in examples))
