"""WikiPerson (Wang et al. 2018): a person's record and biography on each line."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from zlib import crc32

from ..errors import InputError, located
from ..mr import MR
from ..nesting import parse_json
from ..notation.fields import from_fields

_NAME, _TEXT = "Name_ID", "TEXT"
_OF_A_SPECIES = re.compile(rb'"(parent )?taxon( name| rank)?"', re.IGNORECASE)


def is_people_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        first = next((line for line in file if line.strip()), b"")
    return all(f'"{key}"'.encode() in first for key in (_NAME, _TEXT)) and b"[[" in first


def is_of_animals(path: Path) -> bool:
    """The release's other file has the same format. Its first records have Wikidata's taxa."""
    with path.open("rb") as file:
        first = list(islice(filter(bytes.strip, file), 20))
    of_species = sum(bool(_OF_A_SPECIES.search(line)) for line in first)
    return 2 * of_species > len(first) or path.stem == "wiki_animal"


def split_of(name: str) -> str:
    """80/10/10 by a hash of the name, so that a person's split is the same in every release."""
    percentile = crc32(name.encode()) % 100
    return "train" if percentile < 80 else "dev" if percentile < 90 else "test"


def read_people(path: Path, split: str) -> Iterator[tuple[MR, str, str]]:
    """(record, text, place) for each person of a split. Only one is in memory at a time."""
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            with located(place := f"{path}, line {number}"):
                record = parse_json(line)
                if not isinstance(record, dict) or not isinstance(record.get(_NAME), str):
                    raise InputError(f"the record has no {_NAME}")
                if split_of(record[_NAME]) != split:
                    continue
                text = as_text(record.pop(_TEXT, None))
                mr = from_fields(record.items())
            yield mr, text, place


def as_text(sentences: Any) -> str:
    """A sentence a line, since some are cut short and have no stop."""
    try:
        return "\n".join(" ".join(tokens) for tokens in sentences)
    except TypeError:
        raise InputError(f"{_TEXT} must be a list of sentences, each a list of words") from None
