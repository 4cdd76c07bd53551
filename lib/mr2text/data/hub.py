"""Pretrained models' files: from a folder, the cache, or huggingface.co."""

from pathlib import Path
from typing import Any

from .errors import InputError, note

_FILES = ["*.json", "model*.safetensors", "*.model", "*.txt", "*.jinja"]  # no pickle, and no code
_TOKENISER = ("tokenizer.json", "tokenizer_config.json")


def model_folder(name: str, download: bool = True, revision: str | None = None) -> Path | None:
    """Where the model's files are. The hub is asked only if they are not all here yet."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache
    from huggingface_hub.errors import GatedRepoError
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if Path(name).is_dir():
        return Path(name)
    config = try_to_load_from_cache(name, "config.json", revision=revision)
    cached = Path(config).parent if isinstance(config, str) else None
    if cached and _has_weights(cached) and all((cached / each).exists() for each in _TOKENISER):
        return cached
    if not download:
        return None
    if cached and _has_weights(cached):  # only the hub knows whether it has more small files
        revision = cached.name
        disable_progress_bars()
    else:
        note(f"downloading the model {name}, once")
    try:
        return Path(
            snapshot_download(name, revision=revision, allow_patterns=_FILES, ignore_patterns="*/*")
        )
    except GatedRepoError:
        raise InputError(
            f"the model {name} is gated: accept its terms at https://huggingface.co/{name}, "
            "and log in with `hf auth login`"
        ) from None


def tokeniser_in(folder: Path) -> Any:
    """Without its files, transformers makes a tokeniser for which every word is unknown."""
    from transformers import AutoTokenizer

    lacking = (
        f"{folder} has no tokeniser that can be read; "
        f"put the model's {' and '.join(_TOKENISER)} beside its weights"
    )
    try:
        tokeniser = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except Exception as error:  # the loaders raise many kinds
        raise InputError(f"{lacking} ({cause_of(error)})") from None
    files = tokeniser.vocab_files_names.values()  # one that reads bytes needs none
    if files and not any((folder / name).exists() for name in ("tokenizer.json", *files)):
        raise InputError(lacking)
    return tokeniser


def cause_of(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200]


def _has_weights(folder: Path) -> bool:
    """A download may have been stopped between two files."""
    shards = list(folder.glob("model-*-of-*.safetensors"))
    whole = bool(shards) and len(shards) == int(shards[0].stem.rpartition("-")[2])
    return whole or (folder / "model.safetensors").exists()
