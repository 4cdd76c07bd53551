"""What all systems have in common, and what those have that were trained from nothing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mr2text.data import MR, InputError
from mr2text.data.errors import located, unknown
from mr2text.data.files import fingerprint
from mr2text.data.notation import MRLike
from mr2text.data.readers.rows import Frame, read_rows
from mr2text.neural import EncoderDecoder
from mr2text.neural.hardware import pick_device
from mr2text.neural.weights import load_network, training_record
from mr2text.seams.method import Method
from mr2text.seams.result import Result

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


class System(ABC):
    """Whatever can be asked for texts."""

    @abstractmethod
    def methods(self) -> dict[str, Method]:
        """The model's methods by name. One with other parts can be passed as `method`."""

    def generate(self, mr: MRLike, *, method: str | Method = "faithful", texts: int = 1) -> Result:
        """A text for one MR, and up to `texts` different ones in the result's `texts`."""
        return next(self.generate_all([mr], method=method, texts=texts))

    def generate_all(
        self, mrs: Iterable[MRLike] | Frame, *, method: str | Method = "faithful", texts: int = 1
    ) -> Iterator[Result]:
        """A result for each MR, or each row of a DataFrame, in order. Faster than one by one."""
        if not isinstance(method, Method):
            if method not in (methods := self.methods()):
                raise unknown("method", method, methods)
            method = methods[method]
        if texts < 1:
            raise InputError(f"the number of texts must be at least 1, not {texts}")
        if isinstance(mrs, str | Mapping | MR):
            raise InputError("generate_all takes a list of MRs; for one, use generate")
        given: list[tuple[MRLike, str]]
        if isinstance(mrs, Frame):
            rows = read_rows(mrs, need=("mr",), slots=self.slot_names)
            given = [(row.mr or "", row.place) for row in rows]
        else:
            given = [(mr, "") for mr in mrs]
        checked = []
        for mr, place in given:
            with located(place):
                checked.append(self.check(mr))
        return method.results(checked, texts)

    @property
    @abstractmethod
    def slot_names(self) -> list[str]:
        """The names by which a table's columns are known for slots."""

    @abstractmethod
    def check(self, mr: MRLike) -> MR:
        """The MR as the model takes it, if it has a way to say it. Else an InputError."""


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
