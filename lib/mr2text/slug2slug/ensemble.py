"""An ensemble (§3.2): every member searches by itself, and their beams are pooled."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from mr2text.data import MR, InputError
from mr2text.neural import EncoderDecoder, Hypothesis, beam_search
from mr2text.seams.candidates import Proposal

from .decoding import Decoding
from .domain.schema import Domain
from .inputs import Input, member_input
from .reranker import pooled

SEARCH_ROWS = 640  # hypotheses in one search
_FIRST_BATCH, _LARGEST_BATCH = 4, 256  # MRs

Scorer = Callable[[tuple[str, ...]], float]  # how like people's texts some tokens are


@dataclass(frozen=True)
class Ensemble:
    domain: Domain
    networks: Mapping[str, EncoderDecoder]
    decoding: Decoding
    foresee: Callable[[MR], Scorer] | None = None  # only the faithful method asks it

    def beams(self, mrs: Sequence[MR]) -> Iterator[Iterator[Proposal]]:
        """The paper's proposer. It has nothing for an MR that a member cannot read."""
        for batch in growing_batches(mrs):
            readable = [mr for mr in batch if not self.unreadable(mr)]
            beams: dict[MR, dict[str, list[Hypothesis]]] = {mr: {} for mr in batch}
            for name, network in self.networks.items():
                inputs = [member_input(self.domain, mr, network) for mr in readable]
                for mr, beam in zip(
                    readable, search_all(network, inputs, self.decoding), strict=True
                ):
                    beams[mr][name] = beam
            yield from (pooled(self.domain, mr, beams[mr]) for mr in batch)

    def unreadable(self, mr: MR) -> InputError | None:
        try:
            for network in self.networks.values():
                member_input(self.domain, mr, network)
        except InputError as error:
            return error
        return None


def growing_batches(mrs: Sequence[MR]) -> Iterator[Sequence[MR]]:
    """Small ones first, so that the first texts come at once; then larger and faster ones."""
    start, size = 0, _FIRST_BATCH
    while start < len(mrs):
        yield mrs[start : start + size]
        start, size = start + size, min(4 * size, _LARGEST_BATCH)


def search_all(
    network: EncoderDecoder | Sequence[EncoderDecoder], inputs: Sequence[Input], decoding: Decoding
) -> list[list[Hypothesis]]:
    """Each input's beam. MRs that differ only in their names are one input, searched once."""
    distinct = sorted(dict.fromkeys(inputs), key=lambda each: len(each.source))
    beams: dict[Input, list[Hypothesis]] = {}
    size = max(1, SEARCH_ROWS // decoding.beam_width)
    for start in range(0, len(distinct), size):
        batch = distinct[start : start + size]
        found = beam_search(
            network,
            [each.source for each in batch],
            width=decoding.beam_width,
            exponent=decoding.length_exponent,
            max_tokens=decoding.max_tokens,
            banned=[each.banned for each in batch],
            wanted=[each.wanted for each in batch],
        )
        beams.update(zip(batch, found, strict=True))
    return [beams[each] for each in inputs]
