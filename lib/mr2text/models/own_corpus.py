"""Getting a corpus ready to train on: its domain, and a development set."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from mr2text.beyond.induction.induce import induce_domain
from mr2text.beyond.pretrained.loading import SCHEMES
from mr2text.data import Example, InputError
from mr2text.data.corpus import (
    CORPUS_DOMAINS,
    has_dev_split,
    is_one_table,
    people_files,
    split_name,
    stream_split,
)
from mr2text.data.files import fingerprint
from mr2text.data.readers.columns import NO_OPTIONS, FileOptions
from mr2text.data.readers.rows import Source
from mr2text.seams.system import note_unknown, without
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.prepare.pairs import check_examples

from .domains import DomainLike, load_domain
from .folder import find_model, read_index

_HELD_OUT = 0.1  # of the MRs
_MOST_HELD_OUT = 300


class Splits(NamedTuple):
    domain: Domain
    train: Iterable[Example]  # a stream, if the corpus is in WikiPerson's format
    dev: list[Example]
    held_out: bool  # whether `dev` was taken from the training rows
    origin: str = "from a file"  # the domain's, for the card
    held_out_hash: str = ""


def is_named(corpus: Source) -> bool:
    """Whether the corpus has a domain and settings of its own."""
    return isinstance(corpus, str) and corpus in CORPUS_DOMAINS


def read_splits(
    corpus: Source,
    domain: DomainLike | None,
    wordnet: bool,
    options: FileOptions = NO_OPTIONS,
    ignored: Sequence[str] = (),
) -> Splits:
    if of_people := bool(people_files(corpus)):
        domain = domain or CORPUS_DOMAINS["wikiperson"]
    elif is_named(corpus):
        domain = domain or CORPUS_DOMAINS[str(corpus)]
    if domain and wordnet:
        raise InputError("--wordnet adds to an induced domain, and this corpus has a written one")
    given = load_domain(domain) if domain else None
    if given and of_people:
        dev = list(islice(rows_of(corpus, "dev", NO_OPTIONS, ignored), _MOST_HELD_OUT))
        people = rows_of(corpus, "train", NO_OPTIONS, ignored)
        return Splits(given, people, check_examples(given, dev), False)
    train = training_rows(corpus, options, ignored)
    held_out = not has_dev_split(corpus)
    train, dev = (
        hold_out(train) if held_out else (train, list(rows_of(corpus, "dev", options, ignored)))
    )
    loaded = given or induce_domain(train, also=dev, wordnet=wordnet)
    splits = Splits(loaded, check_examples(loaded, train), check_examples(loaded, dev), held_out)
    splits = splits._replace(held_out_hash=hash_of_mrs(dev) if held_out else "")
    induced = f"induced from the examples, {'with' if wordnet else 'without'} WordNet"
    return splits if given else splits._replace(origin=induced)


def rows_of(
    corpus: Source, split: str, options: FileOptions, ignored: Sequence[str]
) -> Iterator[Example]:
    rows = stream_split(corpus, split, options)
    return (replace(each, mr=without(each.mr, ignored)) for each in rows) if ignored else rows


def training_rows(corpus: Source, options: FileOptions, ignored: Sequence[str]) -> list[Example]:
    rows = list(stream_split(corpus, "train", options))
    note_unknown(ignored, (each.mr for each in rows))
    kept = [replace(each, mr=without(each.mr, ignored)) for each in rows]
    for before, after in zip(rows, kept, strict=True):
        if before.mr.slots and not after.mr.slots:
            raise InputError(f"{before.place}: every value that it has is ignored")
    return kept


def examples_of(model: str | Path, split: str, options: FileOptions) -> list[Example]:
    """A split of the corpus that a model was trained on. Only `train` has its training rows."""
    if str(model).startswith(SCHEMES):
        raise InputError("this model has no corpus; give MRs, or --input FILE")
    index, split = read_index(find_model(model)), split_name(split)
    if not (corpus := index.corpus):
        raise InputError("this model was not trained from a file; give MRs, or --input FILE")
    then = index.provenance
    options = FileOptions(*(now or kept for now, kept in zip(options, then.options, strict=True)))
    if split == "test" and is_one_table(corpus):
        raise InputError(
            f"this model was trained on the one file {corpus}, so it has no test split; "
            "--split dev gives the rows that training held out, and --input FILE takes new ones"
        )
    if split != "dev" or (has_dev_split(corpus) and not then.held_out):
        return list(stream_split(corpus, split, options))
    dev = hold_out(list(rows_of(corpus, "train", options, then.ignored)))[1]
    if then.held_out == hash_of_mrs([]):
        dev = []
    if then.held_out not in ("", hash_of_mrs(dev)):
        raise InputError(f"{corpus} has changed since training, so its held-out rows are unknown")
    if not dev:
        raise InputError(f"{corpus} has too few MRs for training to have held any out")
    return dev


def hash_of_mrs(examples: Iterable[Example]) -> str:
    return fingerprint(ascii(sorted({str(example.mr.unordered()) for example in examples})))


def where_from(corpus: Source) -> str:
    """What `generate --split` will read. A DataFrame or standard input cannot be read again."""
    if not isinstance(corpus, str | Path) or corpus == "-":
        return ""
    return str(corpus if is_named(corpus) or not Path(corpus).exists() else Path(corpus).resolve())


def hold_out(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """(kept, held out). All rows of an MR stay together, and every act stays in training."""
    mrs = {mr: mr.unordered() for mr in dict.fromkeys(example.mr for example in examples)}
    distinct = sorted(set(mrs.values()), key=lambda mr: (crc32(str(mr).encode()), str(mr)))
    last_of_act = {mr.act: mr for mr in distinct}
    count = min(_MOST_HELD_OUT, int(_HELD_OUT * len(distinct)))
    held = set(distinct[:count]) - set(last_of_act.values())
    kept = [example for example in examples if mrs[example.mr] not in held]
    return kept, [example for example in examples if mrs[example.mr] in held]
