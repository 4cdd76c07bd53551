"""Texts that people have judged against their data, by which a judge can be measured."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mr2text.data import MR, InputError, data_file, parse_mr
from mr2text.data.download import data_folder, manifest
from mr2text.data.errors import unknown
from mr2text.english.words import Span

_QUINTD = "quintd/data/quintd-1"
_QUINTD_SOURCE = "github.com/kasnerz/quintd at 7ae7232"
_QUINTD_PARTS = {"tuning": range(30), "reporting": range(30, 60)}
_WEBNLG_PARTS = {"tuning": range(990), "reporting": range(990, 1780)}
_UNSUPPORTED = (0, 1)  # Quintd's types for "contradicts the data" and "cannot be checked"


class Labelled(NamedTuple):
    record: int  # texts for the same data share it
    system: str
    mr: MR
    text: str
    labels: dict[str, Any]


def quintd_texts(part: str) -> list[Labelled]:
    """Language models' texts for Wikidata records (Kasner and Dušek 2024).

    The labels `human` and `gpt-4` are the spans that each marked as false or not checkable.
    """
    numbers, folder = _numbers(part, _QUINTD_PARTS), data_folder() / _QUINTD
    records = quintd_records("test")
    marks = {who: dict(_marks(folder / "annotations" / who)) for who in ("human", "gpt-4")}
    texts = []
    for path in sorted(folder.glob("outputs/test/wikidata/default/*.out")):
        lines = path.read_text(encoding="utf-8").split("\n")
        for number in numbers:
            labels = {who: spans[number, path.stem] for who, spans in marks.items()}
            texts.append(Labelled(number, path.stem, records[number], lines[number], labels))
    return texts


def quintd_records(split: str) -> list[MR]:
    """Quintd's Wikidata records, of `dev` or `test`. Each property is a fact about the entity."""
    if split not in ("dev", "test"):
        raise unknown("split", split, ("dev", "test"))
    if not (folder := data_folder() / _QUINTD).is_dir():
        raise InputError(f"Quintd is not downloaded; clone {_QUINTD_SOURCE} as {folder.parents[1]}")
    return [
        parse_mr({"triples": [[record["entity"], *fact] for fact in record["properties"]]})
        for record in json.loads((folder / f"data/wikidata/{split}.json").read_bytes())
    ]


def _marks(folder: Path) -> Iterator[tuple[tuple[int, str], list[Span]]]:
    for path in sorted(folder.glob("*.jsonl")):
        for row in map(json.loads, filter(bytes.strip, path.read_bytes().splitlines())):
            if row["dataset"] == "wikidata":
                marked = (each for each in row["annotations"] if each["type"] in _UNSUPPORTED)
                spans = [(each["start"], each["start"] + len(each["text"])) for each in marked]
                yield (row["table_idx"], row["model"]), spans


def webnlg_texts(part: str) -> list[Labelled]:
    """The systems of WebNLG 2020 (Castro Ferreira et al. 2020). The labels are people's ratings."""
    numbers = _numbers(part, _WEBNLG_PARTS)
    tables = json.loads(data_file("webnlg-2020/tables.json").read_bytes())
    outputs = {
        Path(name).stem: data_file(name).read_text(encoding="utf-8").split("\n")
        for name in manifest()
        if name.startswith("webnlg-2020/outputs/")
    }
    texts = []
    for row in json.loads(data_file("webnlg-2020/ratings.json").read_bytes()):
        number, system = int(row["sample_id"]), row["submission_id"].partition("_(")[0]
        if number in numbers and system in outputs:
            cells = map(html.unescape, re.findall("<td.*?>(.*?)</td>", tables[row["sample_id"]]))
            mr = parse_mr({"triples": list(zip(cells, cells, cells, strict=True))})
            labels = {key: row[key] for key in ("DataCoverage", "Correctness", "Relevance")}
            texts.append(Labelled(number, system, mr, outputs[system][number - 1], labels))
    return texts


def _numbers(part: str, parts: dict[str, range]) -> range:
    if part not in parts:
        raise unknown("part", part, parts)
    return parts[part]
