"""A model on disk: model.json, domain.toml, and one safetensors file for each member."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from ..data import InputError
from ..data.files import fingerprint, write_atomically
from ..text import Domain, load_domain
from ..text.domain_file import DOMAIN_FILE
from .decoding import Decoding
from .model import Member, Model

FORMAT_VERSION = 1
INDEX_FILE = "model.json"
UNFINISHED = "unfinished-training"  # holds the checkpoints until the model is whole

SHIPPED = Path(__file__).with_name("models")


def load(model: str | Path, *, device: str = "cpu") -> Model:
    """A shipped model by its name, or the model in a folder that `train` wrote."""
    shipped = {path.parent.name: path.parent for path in SHIPPED.glob(f"*/{INDEX_FILE}")}
    is_shipped = isinstance(model, str) and model in shipped
    folder = shipped[str(model)] if is_shipped else Path(model)
    if not folder.is_dir():
        raise InputError(f"{model}: no such folder, and not a shipped model ({', '.join(shipped)})")
    if not (folder / INDEX_FILE).exists():
        if (folder / UNFINISHED).exists():
            raise InputError(f"{folder}: its training is unfinished; run the same command again")
        raise InputError(f"{folder} is damaged or not a model folder: it has no {INDEX_FILE}")
    hashes, decoding, corpus = _read_index(folder)
    for name, expected in hashes.items():
        if not (folder / name).exists():
            raise InputError(f"{folder} is damaged: {name} is missing")
        if _hash(folder / name) != expected:
            raise InputError(f"{folder} is damaged: {name} is cut short or altered")
    paths = [folder / name for name in hashes if name != DOMAIN_FILE]
    members = {path.stem: Member.load(path, device) for path in paths}
    return Model(load_domain(model if is_shipped else folder), members, decoding, corpus)


def save_model(
    folder: Path,
    weights: Mapping[str, Path],
    domain: Domain | None,
    decoding: Decoding,
    corpus: str,
) -> None:
    """Write a model folder. A shipped one has no `domain` of its own: it has the package's."""
    files = {member_path(folder, name): path.read_bytes() for name, path in weights.items()}
    if domain:
        files[folder / DOMAIN_FILE] = domain.source.encode()
    for path, content in files.items():
        write_atomically(path, content)
    index = {
        "format": FORMAT_VERSION,
        "system": "slug2slug",
        "corpus": corpus,
        "files": {path.name: _hash(path) for path in files},
        "decoding": asdict(decoding),
    }
    write_atomically(folder / INDEX_FILE, (json.dumps(index, indent=2) + "\n").encode())


def member_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"


def holds_model(folder: Path) -> bool:
    try:
        _read_index(folder)
    except InputError:
        return False
    return True


def _hash(path: Path) -> str:
    content = path.read_bytes()
    # Git on Windows rewrites the line ends of text files.
    return fingerprint(content.replace(b"\r\n", b"\n") if path.name == DOMAIN_FILE else content)


def _read_index(folder: Path) -> tuple[dict[str, str], Decoding, str]:
    try:
        index = json.loads((folder / INDEX_FILE).read_bytes())
        if (version := index["format"]) == FORMAT_VERSION:
            decoding = Decoding(**index["decoding"])
            sizes = decoding.beam_width, decoding.pool_width, decoding.max_tokens
            if not index["files"] or min(sizes) < 1:
                raise ValueError("it needs a member, and a beam and a length of at least 1")
            return dict(index["files"]), decoding, str(index["corpus"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder} is damaged: {INDEX_FILE} cannot be read ({error})") from None
    raise InputError(f"{folder} has format {version}; this mr2text reads format {FORMAT_VERSION}")
