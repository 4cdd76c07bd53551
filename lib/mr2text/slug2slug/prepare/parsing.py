"""Dependency parses (§4.3), by spaCy in place of CoreNLP. Only this module needs it."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mr2text.data import InputError
from mr2text.data.files import fingerprint, write_atomically

from .style import Parse, Word

PARSER = "en_core_web_sm"


def parse_texts(texts: Sequence[str], runs_dir: str | Path | None = None) -> list[Parse]:
    """A parse of each text. A corpus takes minutes, so its parses are kept in `runs_dir`."""
    if runs_dir is None:
        return _parsed(texts)
    path = Path(runs_dir) / "parses" / f"{fingerprint(json.dumps([PARSER, *texts]))}.json"
    if not path.exists():
        write_atomically(path, json.dumps(_parsed(texts)).encode())
    return [_words(rows) for rows in json.loads(path.read_bytes())]


def example_parses() -> dict[str, Parse]:
    """The parser's own output for some synthetic texts, to study the rules without it."""
    stored = json.loads(Path(__file__).with_name("example_parses.json").read_bytes())
    return {text: _words(rows) for text, rows in stored.items()}


def check_parser() -> None:
    """Say what to install, if anything is missing."""
    if not find_spec("spacy"):
        raise InputError('data selection needs spaCy: run `pip install "mr2text[parser]"`')
    if not find_spec(PARSER):
        raise InputError(
            f"data selection needs spaCy's English model: run `python -m spacy download {PARSER}`, "
            f"or install conda-forge's spacy-model-{PARSER}"
        )


def _parsed(texts: Sequence[str]) -> list[Parse]:
    # The parser would take a line break or a second space for a word.
    documents = _parser().pipe((" ".join(text.split()) for text in texts), batch_size=64)
    return [[Word(t.text, t.tag_, t.dep_, t.head.i) for t in document] for document in documents]


@cache
def _parser() -> Any:
    check_parser()
    import spacy

    return spacy.load(PARSER, exclude=["attribute_ruler", "lemmatizer", "ner", "senter"])


def _words(rows: Iterable[Sequence[Any]]) -> Parse:
    return [Word(*row) for row in rows]
