"""A trained network as one float16 safetensors file, with its sizes and vocabularies."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save

from mr2text.data.errors import InputError
from mr2text.data.files import write_atomically

from .network import EncoderDecoder
from .settings import Architecture, as_record
from .vocabulary import Vocabulary

FORMAT_VERSION = 1


def save_network(path: Path, network: EncoderDecoder, record: dict[str, Any]) -> None:
    """Write the weights. `record` says how they were trained."""
    header = {
        "format": FORMAT_VERSION,
        "sizes": as_record(network.sizes),
        "source": network.source.tokens,
        "target": network.target.tokens,
        "record": record,
    }
    tensors = {name: tensor.detach().cpu().half() for name, tensor in network.state_dict().items()}
    write_atomically(path, save(tensors, {"mr2text": json.dumps(header)}))


def load_network(path: Path) -> EncoderDecoder:
    """The network in float32 on the CPU, ready to generate."""
    header = _header(path)
    source, target = Vocabulary(header["source"]), Vocabulary(header["target"])
    network = EncoderDecoder(Architecture(**header["sizes"]), source, target)
    network.load_state_dict(load_file(path))
    return network.eval()


def training_record(path: Path) -> dict[str, Any]:
    """How the weights in `path` were trained: settings, seed, data hash, hardware, losses."""
    return _header(path)["record"]


def _header(path: Path) -> dict[str, Any]:
    try:
        with safe_open(path, "pt") as file:
            header = json.loads(file.metadata()["mr2text"])
    except (SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged or not mr2text's weights ({error})") from None
    if header["format"] != FORMAT_VERSION:
        raise InputError(f"{path} has format {header['format']}; it needs a newer mr2text")
    return header
