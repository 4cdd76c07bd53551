"""Corpora: the named ones, a folder of splits, or one file."""

from collections.abc import Iterator
from pathlib import Path

from .download import data_file, data_folder, manifest
from .errors import InputError, note, unknown
from .examples import Example
from .folders import SPLIT_PREFIXES, files_of_split, files_under, parallel_files, parallel_texts
from .mr import MR
from .readers.columns import NO_OPTIONS, FileOptions
from .readers.headers import Purpose
from .readers.people import is_of_animals, is_people_file, read_people
from .readers.rows import Source, read_rows
from .readers.spread import read_spread

_RNNLG_FILES = {"train": "train.json", "dev": "valid.json", "test": "test.json"}
_DOWNLOADS = {
    "e2e": {"train": "trainset.csv", "dev": "devset.csv", "test": "testset_w_refs.csv"},
    "tv": _RNNLG_FILES,
    "laptop": _RNNLG_FILES,
    "viggo": {"train": "train.csv", "dev": "valid.csv", "test": "test.csv"},
    "webnlg": {"train": "train/", "dev": "dev/", "test": "test/"},  # folders
}
_PEOPLE, _SPREAD = "wikiperson", "wikiperson-spread"
_PEOPLE_FILES = {_PEOPLE: ("person_valid.json", "person_test.json"), _SPREAD: ("valid_P.pkl",)}

NO_MR = MR((), "")  # what references have, if their file gives none

CORPUS_DOMAINS = {"e2e": "e2e", "tv": "tv", "laptop": "laptop", "sample": "e2e"}
CORPUS_DOMAINS |= dict.fromkeys(_PEOPLE_FILES, _PEOPLE)


def read_examples(
    path: Source,
    *,
    mr_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> list[Example]:
    """The rows of a file or DataFrame that has both MRs and texts."""
    return _examples(path, "examples", FileOptions(mr_column, text_column, encoding))


def load_split(
    corpus: Source,
    split: str,
    *,
    mr_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> list[Example]:
    """One split of a corpus. A single table stands for whichever split is asked of it."""
    return list(stream_split(corpus, split, FileOptions(mr_column, text_column, encoding)))


def stream_split(
    corpus: Source, split: str, options: FileOptions = NO_OPTIONS, purpose: Purpose = "examples"
) -> Iterator[Example]:
    """The same, one by one. WikiPerson's files, which may be huge, are never read whole."""
    if files := people_files(corpus):
        if corpus == _SPREAD and split_name(split) == "train":
            raise InputError(f"{_SPREAD} has only dev and test splits; train on {_PEOPLE}")
        read = read_spread if corpus == _SPREAD else read_people
        for path in files:
            yield from (Example(*person) for person in read(path, split_name(split)))
        return
    examples = _split_examples(corpus, split, options, purpose)
    empty = [example for example in examples if not example.text]
    if len(empty) == len(examples):
        raise InputError(f"{empty[0].place}: the reference is empty, and so are all the others")
    # A row that is scored or generated for keeps its place, since its output has one.
    if empty and purpose == "examples" and split_name(split) != "test":
        more = f", and so are {len(empty) - 1} more" * (len(empty) > 1)
        note(f"{empty[0].place} has no text, and is left out{more}")
        examples = [example for example in examples if example.text]
    yield from examples


def _split_examples(
    corpus: Source, split: str, options: FileOptions, purpose: Purpose
) -> list[Example]:
    if not isinstance(corpus, str | Path):
        return _examples(corpus, purpose, options)
    if purpose == "references" and (files := _parallel(corpus, split)):
        examples = [Example(NO_MR, *each) for each in parallel_texts(files, options.encoding)]
        if not examples:
            raise InputError(f"{corpus}: its files of references are empty")
        return examples
    paths = split_paths(corpus, split)
    return [example for path in paths for example in _examples(path, purpose, options)]


def _parallel(corpus: str | Path, split: str) -> list[Path]:
    if corpus in (*_DOWNLOADS, *CORPUS_DOMAINS, "-"):
        return []
    if Path(corpus).is_dir() and files_of_split(Path(corpus), split_name(split)):
        return []
    return parallel_files(Path(corpus))


def _examples(table: Source, purpose: Purpose, options: FileOptions) -> list[Example]:
    rows = read_rows(table, need=("mr", "text"), purpose=purpose, options=options)
    return [Example(row.mr or NO_MR, row.text or "", row.place, row.own_item) for row in rows]


def people_files(corpus: Source) -> list[Path]:
    """The corpus's files, if they are in WikiPerson's format. They are pooled, then split."""
    if not isinstance(corpus, str | Path) or corpus in (*_DOWNLOADS, "-"):
        return []
    if corpus in _PEOPLE_FILES:
        return [data_file(f"{corpus}/{name}") for name in _PEOPLE_FILES[str(corpus)]]
    if not Path(corpus).exists() and _parallel(corpus, "test"):
        return []
    location = _location(corpus)
    paths = sorted(location.glob("*.json*")) if location.is_dir() else [location]
    files = list(filter(is_people_file, paths))
    if 0 < len(animals := list(filter(is_of_animals, files))) < len(files):
        people = next(path for path in files if path not in animals)
        raise InputError(
            f"{corpus}: {animals[0].name} is of animals and {people.name} of people, and they "
            f"would be pooled; name one file, such as {people}, or move the other away"
        )
    return files


def split_paths(corpus: str | Path, split: str) -> list[str | Path]:
    """A split's files, in the order of their rows."""
    if corpus == "-":
        return [corpus]
    name = split_name(split)
    if corpus in _DOWNLOADS:
        files = _named_files(str(corpus), _DOWNLOADS[str(corpus)][name])
        return [data_file(each) for each in files if each.endswith(".xml") or len(files) == 1]
    if not (location := _location(corpus)).is_dir():
        return [location]
    if found := files_of_split(location, name):
        return [*found]
    # The folder may be one split itself, as `dev` or `dev/3triples` is.
    entries = [path for path in files_under(location) if path.suffix.casefold() == ".xml"]
    if entries and not any(files_of_split(location, other) for other in SPLIT_PREFIXES):
        return [*entries]
    start = " or ".join(map(repr, SPLIT_PREFIXES[name]))
    raise InputError(f"{corpus}: no table or folder there has a name that starts with {start}")


def split_path(corpus: str | Path, split: str) -> str | Path:
    """The first of them, which shows their form."""
    return (_parallel(corpus, split) or split_paths(corpus, split))[0]


def _named_files(corpus: str, part: str) -> list[str]:
    if part.endswith("/"):
        return sorted(name for name in manifest() if name.startswith(f"{corpus}/{part}"))
    return [f"{corpus}/{part}"]


def has_dev_split(corpus: Source) -> bool:
    if not isinstance(corpus, str | Path) or corpus == "-":
        return False
    if corpus in _DOWNLOADS or people_files(corpus):
        return True
    return _location(corpus).is_dir() and bool(files_of_split(_location(corpus), "dev"))


def is_one_table(corpus: str | Path) -> bool:
    return corpus not in _DOWNLOADS and not people_files(corpus) and _location(corpus).is_file()


def is_downloaded(corpus: str) -> bool:
    """Whether a named corpus can be read without the network."""
    files = {name: tuple(splits.values()) for name, splits in _DOWNLOADS.items()}
    files |= _PEOPLE_FILES
    if corpus not in files:
        raise unknown("corpus", corpus, files)
    names = (name for part in files[corpus] for name in _named_files(corpus, part))
    return all((data_folder() / name).exists() for name in names)


def split_name(split: str) -> str:
    for name, prefixes in SPLIT_PREFIXES.items():
        if split.casefold().startswith(prefixes):
            return name
    raise unknown("split", split, SPLIT_PREFIXES)


def _location(corpus: str | Path) -> Path:
    path = Path(__file__).with_name("sample") if corpus == "sample" else Path(corpus)
    if not path.exists():
        names = ", ".join(CORPUS_DOMAINS | _DOWNLOADS)
        raise InputError(f"{corpus}: no such file or folder, and not a named corpus ({names})")
    return path
