"""Trained networks with their domain, and the settings that they search with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mr2text.data import MR
from mr2text.data.files import fingerprint
from mr2text.data.notation import MRLike
from mr2text.neural import EncoderDecoder
from mr2text.neural.hardware import pick_device
from mr2text.neural.weights import load_network, training_record
from mr2text.seams.system import System

from .decoding import Decoding
from .domain.schema import Domain


@dataclass(frozen=True)
class Member:
    network: EncoderDecoder = field(repr=False)
    weights_hash: str
    record: dict[str, Any] = field(repr=False)  # how it was trained

    @classmethod
    def load(cls, path: Path, device: str = "cpu") -> "Member":
        network = load_network(path).to(pick_device(device))
        return cls(network, fingerprint(path.read_bytes()), training_record(path))


@dataclass(frozen=True)
class Generator(System):
    """A trained generator for one domain."""

    domain: Domain = field(repr=False)
    members: Mapping[str, Member]
    decoding: Decoding = field(default_factory=Decoding)
    corpus: str = ""  # the name or path of what it was trained on

    @property
    def networks(self) -> dict[str, EncoderDecoder]:
        return {name: member.network for name, member in self.members.items()}

    @property
    def slot_names(self) -> list[str]:
        return self.domain.slot_names

    def check(self, mr: MRLike) -> MR:
        """The MR in the domain's spelling, if the model has a way to say it. Else an InputError."""
        return self.domain.check(mr)

    def describe(self) -> dict[str, Any]:
        """All that decides the model's outputs, and how it came about."""
        told = ("recipe", "data_hash", "hardware", "precision")
        return {
            "members": {
                name: {"weights_hash": member.weights_hash} | {k: member.record[k] for k in told}
                for name, member in self.members.items()
            },
            "domain_hash": fingerprint(self.domain.source),
            "decoding": self.decoding.record(),
        }
