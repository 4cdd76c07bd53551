"""The encoder-decoder (§3.1), with its two vocabularies."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .attention import Memory
from .batches import pad
from .decoder import Decoder
from .encoders import ForwardEncoder, LSTMEncoder, PoolingEncoder
from .settings import Architecture
from .vocabulary import PAD, START, Vocabulary

_ENCODERS: dict[str, type[LSTMEncoder | PoolingEncoder | ForwardEncoder]] = {
    "lstm": LSTMEncoder,
    "pooling": PoolingEncoder,
    "forward": ForwardEncoder,
}


class EncoderDecoder(nn.Module):
    def __init__(self, sizes: Architecture, source: Vocabulary, target: Vocabulary) -> None:
        super().__init__()
        self.sizes, self.source, self.target = sizes, source, target
        self.embed = nn.Embedding(len(source), sizes.embedding)
        self.dropout = nn.Dropout(sizes.dropout)
        self.encoder = _ENCODERS[sizes.encoder](sizes)
        self.decoder = Decoder(sizes, self.encoder.width, len(target))

    @property
    def device(self) -> torch.device:
        return self.embed.weight.device

    def encode(self, sources: Tensor) -> Memory:
        real = sources != PAD
        keys, values = self.encoder(self.dropout(self.embed(sources)), real)
        return Memory(self.decoder.attention.W_h(keys), values, real)

    def forward(
        self, sources: Tensor, targets: Tensor, once: bool = False
    ) -> tuple[Tensor, Tensor]:
        """Each target token's scores and attention, given the source and the tokens before it.

        With `once`, equal sources are encoded once, and so share their dropout.
        """
        previous = nn.functional.pad(targets[:, :-1], (1, 0), value=START)
        if not once:
            return self.decoder(previous, self.encode(sources))
        distinct, source_of = sources.unique(dim=0, return_inverse=True)
        return self.decoder(previous, self.encode(distinct).select(source_of))

    @torch.inference_mode()
    def attention_map(self, source: Sequence[str], target: Sequence[str]) -> Tensor:
        """α as (target token, source token)."""
        sources, targets = pad([self.source.encode(source)]), pad([self.target.encode(target)])
        return self(sources.to(self.device), targets.to(self.device))[1][0].cpu()
