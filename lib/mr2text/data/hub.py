"""Pretrained models' files: from a folder, the cache, or huggingface.co."""

from pathlib import Path
from typing import Any

from .errors import InputError, note

_FILES = ["*.json", "model*.safetensors", "*.model", "*.txt", "*.jinja"]  # no pickle, and no code


def model_folder(name: str, download: bool = True, revision: str | None = None) -> Path | None:
    """Where the model's files are. The hub is asked only if they are not all here yet."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    if Path(name).is_dir():
        return Path(name)
    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if isinstance(config, str) and _is_whole(folder := Path(config).parent):
        return folder
    if not download:
        return None
    note(f"downloading the model {name}, once")
    return Path(
        snapshot_download(name, revision=revision, allow_patterns=_FILES, ignore_patterns="*/*")
    )


def tokeniser_in(folder: Path) -> Any:
    """Without its files, transformers makes a tokeniser for which every word is unknown."""
    from transformers import AutoTokenizer

    lacking = "has no tokeniser that can be read; put the model's tokenizer.json and "
    lacking += "tokenizer_config.json beside its weights"
    try:
        tokeniser = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except Exception as error:  # the loaders raise many kinds
        raise InputError(f"{folder} {lacking} ({cause_of(error)})") from None
    files = tokeniser.vocab_files_names.values()  # one that reads bytes needs none
    if files and not any((folder / name).exists() for name in ("tokenizer.json", *files)):
        raise InputError(f"{folder} {lacking}")
    return tokeniser


def cause_of(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200]


def _is_whole(folder: Path) -> bool:
    """A download may have been stopped between two files."""
    shards = list(folder.glob("model-*-of-*.safetensors"))
    weights = bool(shards) and len(shards) == int(shards[0].stem.rpartition("-")[2])
    tokeniser = all((folder / f"tokenizer{part}.json").exists() for part in ("", "_config"))
    return tokeniser and (weights or (folder / "model.safetensors").exists())
