"""The three ways to a pretrained model: tuned, prompted here, or prompted on a server."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import msgspec
from safetensors.torch import load as load_tensors
from safetensors.torch import save as save_tensors
from torch import Tensor

from mr2text.beyond.checking.inference import entailment_model
from mr2text.data import InputError
from mr2text.neural.hardware import pick_device
from mr2text.slug2slug.domain.schema import Domain

from .base import Base
from .judging.examples import usage_judge
from .judging.habits import Habits
from .judging.strict import strict_judge
from .judging.usage import Usage
from .lora import merged
from .model import PretrainedModel
from .prompts import for_chat, for_instructed, for_tuned
from .server import ServerWriter
from .writers import LocalWriter, Writer

ADAPTER_FILE, TUNED_FILE = "adapter.safetensors", "tuned.json"
SCHEMES = ("hf:", "openai:")


class _Tuning(msgspec.Struct):
    rank: Annotated[int, msgspec.Meta(ge=1, le=10_000)]


class _Record(msgspec.Struct):
    """As much of a tuned model's record as is needed to open it, or to reuse it."""

    base: str
    revision: str
    tuning: _Tuning
    key: str
    seconds: float


class _Stored(msgspec.Struct):
    record: _Record
    usage: Usage
    habits: Habits


def prompted(model: str, device: str) -> PretrainedModel:
    """`hf:NAME` or `openai:NAME`, under the entailment judge."""
    scheme, _, name = model.partition(":")
    if not name.strip():
        raise InputError(f"give a model's name after {scheme}:")
    writer: Writer
    if scheme == "openai":
        writer, record = ServerWriter(name), {}
    else:
        base = Base.load(name, pick_device(device))
        if base.is_chat and not base.tokeniser.chat_template:
            raise InputError(f"{name} is neither an encoder-decoder nor a chat model")
        # FLAN-T5 was taught on a few triples at a time, and with more it confuses their roles.
        instructed = LocalWriter(base, for_instructed, most_facts=4)
        writer = LocalWriter(base, for_chat) if base.is_chat else instructed
        record = {"revision": base.revision}
    return PretrainedModel(model, writer, strict_judge(entailment_model(device)), record=record)


def tuned(
    base: Base, usage: Usage, habits: Habits, domain: Domain | None, record: dict[str, Any]
) -> PretrainedModel:
    """`base` has its adapter already."""
    writer = LocalWriter(base, for_tuned, tidy=str)
    return PretrainedModel(base.name, writer, usage_judge(usage, domain), usage, habits, record)


def tuned_files(adapter: dict[str, Tensor], model: PretrainedModel) -> dict[str, bytes]:
    stored = {"record": model.record, "usage": model.usage and asdict(model.usage)}
    stored["habits"] = asdict(model.habits)
    text = json.dumps(stored, indent=1, ensure_ascii=False) + "\n"
    return {ADAPTER_FILE: save_tensors(adapter), TUNED_FILE: text.encode()}


def stored_run(folder: Path, key: str) -> tuple[dict[str, Tensor], float] | None:
    """The folder's adapter and its seconds, if it came of the same batches and settings."""
    record = _read(folder)[0].record
    if record.key != key:
        return None
    return load_tensors((folder / ADAPTER_FILE).read_bytes()), record.seconds


def load_tuned(folder: Path, domain: Domain | None, device: str) -> PretrainedModel:
    stored, whole_record = _read(folder)
    record, adapter = stored.record, load_tensors((folder / ADAPTER_FILE).read_bytes())
    base = Base.load(record.base, pick_device(device), record.revision)
    base = merged(base, adapter, record.tuning.rank)
    return tuned(base, stored.usage, stored.habits, domain, whole_record)


def _read(folder: Path) -> tuple[_Stored, dict[str, Any]]:
    try:
        table = json.loads((folder / TUNED_FILE).read_bytes())
        return msgspec.convert(table, _Stored), table["record"]
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{folder} is damaged: {TUNED_FILE} cannot be read ({error})") from None
