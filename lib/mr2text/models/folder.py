"""A model on disk: model.json, domain.toml, and a safetensors file for each member, and so on."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_type_hints, overload

import msgspec

from mr2text.beyond.faithful.forecast import Forecast
from mr2text.beyond.pretrained.corrections import CORRECTIONS_FILE
from mr2text.beyond.pretrained.loading import (
    ADAPTER_FILE,
    SCHEMES,
    TUNED_FILE,
    load_tuned,
    prompted,
)
from mr2text.beyond.pretrained.model import PretrainedModel
from mr2text.data import InputError
from mr2text.data.files import fingerprint, write_atomically
from mr2text.data.readers.columns import NO_OPTIONS, FileOptions
from mr2text.data.validation import Table, known, settings
from mr2text.planner.chain import Planner
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.generator import Member

from .domains import DOMAIN_FILE, load_domain
from .kinds import PLANNER, PRETRAINED, SLUG2SLUG, SYSTEMS
from .planner import PlannerModel
from .planner_training import REALISERS
from .slug2slug import Model

FORMAT_VERSION = 1
INDEX_FILE = "model.json"
UNFINISHED = "unfinished-training"  # holds the checkpoints until the model is whole
NEXT = "next-model"  # a whole model that is taking the place of the folder's own
PLANS_FILE = "plans.json"
FORECAST_FILE = "crowd.forecast"  # safetensors too, but that suffix marks a member

SHIPPED = Path(__file__).with_name("shipped")

_MOST = 10_000  # for a beam's width, the samples, or a text's tokens

AnyModel = Model | PlannerModel | PretrainedModel


class Provenance(NamedTuple):
    """What `train` must remember beyond the model. Folders of release 0.1.0 have none of it."""

    options: FileOptions = NO_OPTIONS  # with which the corpus was read
    held_out: str = ""  # a hash of the MRs that were kept out of training
    edited_domain: bool = False  # whether domain.toml holds someone's corrections
    ignored: tuple[str, ...] = ()  # columns


class Index(NamedTuple):
    system: str
    hashes: dict[str, str]
    decoding: Decoding
    corpus: str
    provenance: Provenance


class _Stored(msgspec.Struct):
    system: str
    corpus: str
    files: dict[str, str]
    decoding: Table
    provenance: Table = {}


def find_model(model: str | Path) -> Path:
    """The folder that holds the files of a shipped model, or of one that `train` wrote."""
    shipped = {path.parent.name: path.parent for path in SHIPPED.glob(f"*/{INDEX_FILE}")}
    folder = shipped.get(model, Path(model)) if isinstance(model, str) else model
    if not folder.is_dir():
        raise InputError(f"{model}: no such folder, and not a shipped model ({', '.join(shipped)})")
    if (folder / NEXT).is_dir():
        return folder / NEXT
    if not (folder / INDEX_FILE).exists():
        if (folder / UNFINISHED).exists():
            raise InputError(f"{folder}: its training is unfinished; run the same command again")
        raise InputError(f"{folder} is damaged or not a model folder: it has no {INDEX_FILE}")
    return folder


@overload
def load(model: Literal["e2e", "tv", "laptop"], *, device: str = "cpu") -> Model: ...
@overload
def load(model: Literal["wikiperson"], *, device: str = "cpu") -> PlannerModel: ...
@overload
def load(model: str | Path, *, device: str = "cpu", instruction: str | None = None) -> AnyModel: ...
def load(model: str | Path, *, device: str = "cpu", instruction: str | None = None) -> AnyModel:
    """A shipped model, a folder that `train` wrote, `hf:NAME` or `openai:NAME`.

    The last two take an `instruction` on their tone or length.
    """
    if isinstance(model, str) and model.startswith(SCHEMES):
        return prompted(model, device, instruction or "")
    if instruction is not None:
        raise InputError(
            "--instruction is for hf:NAME and openai:NAME; a trained model follows its examples"
        )
    index = read_index(folder := find_model(model))
    opened, then = _opened(folder, index, Path(model, CORRECTIONS_FILE), device), index.provenance
    return replace(opened, ignored=then.ignored, text_column=then.options.text_column)


def _opened(folder: Path, index: Index, corrections: Path, device: str) -> AnyModel:
    system, hashes, decoding, corpus, _ = index
    present = {path.name for path in folder.iterdir() if path.is_file()}
    for name, expected in hashes.items():
        if name not in present:
            raise InputError(f"{folder} is damaged: {name} is missing")
        if file_hash(folder / name) != expected:
            message = f"{folder} is damaged: {name} is cut short or altered"
            if name == DOMAIN_FILE:
                message += f". If you have edited it, train again with --domain {folder / name}"
            raise InputError(message)
    if system == PRETRAINED:
        rules = load_domain(folder) if DOMAIN_FILE in hashes else None
        return load_tuned(folder, rules, corrections, device)
    paths = [folder / name for name in hashes if name.endswith(".safetensors")]
    members = {path.stem: Member.load(path, device) for path in paths}
    domain = load_domain(folder.name if folder.parent == SHIPPED else folder)
    if system == SLUG2SLUG:
        forecast = Forecast.load(folder / FORECAST_FILE) if FORECAST_FILE in hashes else None
        return Model(domain, members, decoding, corpus, forecast)
    plans = json.loads((folder / PLANS_FILE).read_bytes())
    planners = {method: Planner.from_json(counts) for method, counts in plans.items()}
    return PlannerModel(domain, members, decoding, corpus, planners)


def save_model(
    folder: Path,
    weights: Mapping[str, Path],
    domain: Domain | None,
    decoding: Decoding,
    corpus: str,
    planners: Mapping[str, Planner] | None = None,
    provenance: Provenance | None = None,
    forecast: Forecast | None = None,
) -> None:
    """Write a model folder. A shipped one has no `domain` of its own: it has the package's."""
    files = {member_path(folder, name).name: path.read_bytes() for name, path in weights.items()}
    if domain:
        files[DOMAIN_FILE] = domain.source.encode()
    if forecast:
        files[FORECAST_FILE] = forecast.to_bytes()
    if planners:
        plans = {method: planner.to_json() for method, planner in planners.items()}
        files[PLANS_FILE] = json.dumps(plans, ensure_ascii=False).encode()
    system = PLANNER if planners else SLUG2SLUG
    write_model(folder, system, files, decoding.record(), corpus, provenance)


def write_model(
    folder: Path,
    system: str,
    files: Mapping[str, bytes],
    decoding: Mapping[str, Any],
    corpus: str,
    provenance: Provenance | None,
) -> None:
    earlier = read_index(folder).hashes if holds_model(folder) else {}
    for name, content in files.items():
        write_atomically(folder / name, content)
    index: dict[str, Any] = {
        "format": FORMAT_VERSION,
        "system": system,
        "corpus": corpus,
        "files": {name: file_hash(folder / name) for name in files},
        "decoding": decoding,
    }
    if provenance:
        index["provenance"] = provenance._asdict() | {"options": provenance.options._asdict()}
    write_atomically(folder / INDEX_FILE, (json.dumps(index, indent=2) + "\n").encode())
    for path in folder.iterdir():
        if path.name in earlier and path.name not in files:
            path.unlink()


def member_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"


def holds_model(folder: Path) -> bool:
    try:
        read_index(folder)
    except InputError:
        return False
    return True


def is_whole(folder: Path, needed: str) -> bool:
    """Whether the folder holds a model with the file `needed`, and unharmed weights."""
    hashes = read_index(folder).hashes if holds_model(folder) else {}
    own = ((folder / name, it) for name, it in hashes.items() if name != DOMAIN_FILE)
    return needed in hashes and all(path.exists() and file_hash(path) == it for path, it in own)


def file_hash(path: Path) -> str:
    content = path.read_bytes()
    # Git on Windows rewrites the line ends of text files.
    return fingerprint(
        content.replace(b"\r\n", b"\n") if path.name in (DOMAIN_FILE, TUNED_FILE) else content
    )


def read_index(folder: Path) -> Index:
    try:
        stored = json.loads((folder / INDEX_FILE).read_bytes())
        if (version := msgspec.convert(stored, Table)["format"]) == FORMAT_VERSION:
            return _checked(_index(msgspec.convert(stored, _Stored)))
    except (OSError, ValueError, KeyError, RecursionError, msgspec.ValidationError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{folder} is damaged: {INDEX_FILE} cannot be read ({cause})") from None
    raise InputError(f"{folder} has format {version!r}; this mr2text reads format {FORMAT_VERSION}")


def _index(stored: _Stored) -> Index:
    decoding = Decoding(**settings(stored.decoding, get_type_hints(Decoding)))
    given = settings(stored.provenance, get_type_hints(Provenance) | {"options": Table})
    options = FileOptions(**settings(given.pop("options", {}), get_type_hints(FileOptions)))
    return Index(stored.system, stored.files, decoding, stored.corpus, Provenance(options, **given))


def _checked(index: Index) -> Index:
    """The index is the one file without a hash, and people do edit it."""
    for name, value in asdict(index.decoding).items():
        least = 1 if name in ("beam_width", "pool_width", "max_tokens") else 0
        if not least <= value <= (most := 10 if isinstance(value, float) else _MOST):
            raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    if index.decoding.sample_floor >= 1:
        raise ValueError("sample_floor must be at least 0, and less than 1")
    known("system", [index.system], SYSTEMS)
    if strays := [name for name in index.hashes if Path(name).name != name or name in ("", "..")]:
        raise ValueError(f"{strays[0]!r} is not a file of the folder")
    members = {Path(name).stem for name in index.hashes if name.endswith(".safetensors")}
    if not members:
        raise ValueError("it needs a member")
    own = {PLANNER: {PLANS_FILE}, PRETRAINED: {ADAPTER_FILE, TUNED_FILE}}
    if any((index.system == each) != (files <= index.hashes.keys()) for each, files in own.items()):
        raise ValueError(f"its files are not those of the system {index.system!r}")
    if index.system == PLANNER and not members >= set(REALISERS):
        raise ValueError(f"a planner needs the members {' and '.join(REALISERS)}")
    return index
