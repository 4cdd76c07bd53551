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
_SPANS = "span-annotation"
_SPANS_SOURCE = "github.com/llm-span-annotators/span-annotation at 5c39826"
_SPAN_DOMAINS = {"football": "d2t-football", "weather": "d2t-openweather"}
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
        for row in _rows_of(path, "wikidata"):
            yield (row["table_idx"], row["model"]), _spans(row)


def annotated_texts(domain: str, part: str) -> list[Labelled]:
    """Language models' texts for `football` or `weather` records (Kasner et al. 2025).

    The labels `human`, `gpt4o`, `o3-mini` and, for some texts, `second person` are the spans that
    each marked as false or not checkable. `o3-mini's reply` has all that it gave.
    """
    numbers, folder = _numbers(part, _QUINTD_PARTS), data_folder() / _SPANS
    if domain not in _SPAN_DOMAINS:
        raise unknown("domain", domain, _SPAN_DOMAINS)
    if not folder.is_dir():
        raise InputError(f"the span annotations are not here; clone {_SPANS_SOURCE} as {folder}")
    name = _SPAN_DOMAINS[domain]
    given = json.loads((folder / f"inputs/d2t-eval/{name}/test.json").read_bytes())
    records = given["forecasts"] if domain == "weather" else given
    mrs = {number: parse_mr(records[number]) for number in numbers}
    labels: dict[tuple[int, str], dict[str, Any]] = {}
    for path in sorted(folder.glob("annotations/*/d2t-eval/test/**/annotations.jsonl")):
        for row in _rows_of(path, name):
            own = labels.setdefault((row["example_idx"], row["setup_id"]), {})
            who = "human" if path.parent.name == "test" else path.parent.name
            own.setdefault("second person" if who in own and who == "human" else who, _spans(row))
            own.setdefault(f"{who}'s reply", row["annotations"])
    return [
        Labelled(number, system, mrs[number], row["output"], labels[number, system])
        for path in sorted(folder.glob(f"outputs/d2t-eval/*/{name}-*-test.jsonl"))
        for row in _rows_of(path, name)
        if (number := row["example_idx"]) in numbers
        for system in [row["setup_id"]]
        if "human" in labels.get((number, system), ())
    ]


def _rows_of(path: Path, dataset: str) -> Iterator[dict[str, Any]]:
    rows = map(json.loads, filter(bytes.strip, path.read_bytes().splitlines()))
    return (row for row in rows if row["dataset"] == dataset and row.get("split", "test") == "test")


def _spans(row: dict[str, Any]) -> list[Span]:
    marked = (each for each in row["annotations"] if each["type"] in _UNSUPPORTED)
    return [(each["start"], each["start"] + len(each["text"])) for each in marked]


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
