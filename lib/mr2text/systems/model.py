"""An ensemble (§3.2): every member proposes texts, and a method chooses among them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ..data import MR, InputError
from ..data.errors import unknown
from ..data.files import fingerprint
from ..data.notation import MRLike
from ..neural import EncoderDecoder
from ..neural.hardware import pick_device
from ..neural.weights import load_network, training_record
from ..text import Domain
from .beams import search_all
from .decoding import Decoding
from .faithful import faithful_candidates
from .fallback import from_domain_file
from .inputs import member_input
from .reranker import Candidate, rerank
from .result import Result

METHODS = ("faithful", "paper")
_MRS_AT_ONCE = 1024  # bounds memory, however many MRs are given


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
class Model:
    """A trained generator for one domain."""

    domain: Domain = field(repr=False)
    members: Mapping[str, Member]
    decoding: Decoding = field(default_factory=Decoding)
    corpus: str = ""  # the name or path of what it was trained on

    @property
    def networks(self) -> dict[str, EncoderDecoder]:
        return {name: member.network for name, member in self.members.items()}

    def generate(self, mr: MRLike, *, method: str = "faithful", texts: int = 1) -> Result:
        """A text for one MR, and up to `texts` different ones in the result's `texts`."""
        return next(self.generate_all([mr], method=method, texts=texts))

    def generate_all(
        self, mrs: Iterable[MRLike], *, method: str = "faithful", texts: int = 1
    ) -> Iterator[Result]:
        """A result for each MR, in order. Much faster than one `generate` after another."""
        if method not in METHODS:
            raise unknown("method", method, METHODS)
        if texts < 1:
            raise InputError(f"the number of texts must be at least 1, not {texts}")
        if isinstance(mrs, str | Mapping | MR):
            raise InputError("generate_all takes a list of MRs; for one, use generate")
        return self._results(iter([self.check(mr) for mr in mrs]), method, texts)

    def check(self, mr: MRLike) -> MR:
        """The MR in the domain's spelling, if the model has a way to say it. Else an InputError."""
        checked = self.domain.check(mr)
        if (error := self._unreadable(checked)) and not from_domain_file(self.domain, checked):
            raise error
        return checked

    def only(self, *names: str) -> "Model":
        """The model with some of its members."""
        for name in names:
            if name not in self.members:
                raise unknown("member", name, self.members)
        return replace(self, members={name: self.members[name] for name in names})

    def describe(self) -> dict[str, Any]:
        """All that decides the model's outputs, and how it came about."""
        told = ("recipe", "data_hash", "hardware", "precision")
        return {
            "members": {
                name: {"weights_hash": member.weights_hash} | {k: member.record[k] for k in told}
                for name, member in self.members.items()
            },
            "domain_hash": fingerprint(self.domain.source),
            "decoding": asdict(self.decoding),
        }

    def _results(self, mrs: Iterator[MR], method: str, texts: int) -> Iterator[Result]:
        while chunk := list(islice(mrs, _MRS_AT_ONCE)):
            written = [self._written_beforehand(mr, method) for mr in chunk]
            rest = [mr for mr, candidates in zip(chunk, written, strict=True) if not candidates]
            if method == "paper":
                ranked = self._reranked(rest)
            else:
                ranked = faithful_candidates(self.domain, self.networks, rest, self.decoding, texts)
            yield from (Result.best_of(found or next(ranked), texts) for found in written)

    def _written_beforehand(self, mr: MR, method: str) -> list[Candidate]:
        """The domain file's sentence, if training has not prepared the members for this MR."""
        too_rare = method == "faithful" and self.domain.acts[mr.act].rare
        return from_domain_file(self.domain, mr) if too_rare or self._unreadable(mr) else []

    def _unreadable(self, mr: MR) -> InputError | None:
        try:
            for network in self.networks.values():
                member_input(self.domain, mr, network)
        except InputError as error:
            return error
        return None

    def _reranked(self, mrs: list[MR]) -> Iterator[list[Candidate]]:
        beams = {}
        for name, network in self.networks.items():
            inputs = [member_input(self.domain, mr, network) for mr in mrs]
            beams[name] = search_all(network, inputs, self.decoding)
        for i, mr in enumerate(mrs):
            yield rerank(self.domain, mr, {name: found[i] for name, found in beams.items()})
