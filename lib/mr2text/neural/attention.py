"""Bahdanau attention (§3.1)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn


class Memory(NamedTuple):
    """An encoded batch of sources."""

    keys: Tensor  # (batch, source, attention): W_h h_i, which no decoding step changes
    values: Tensor  # (batch, source, width)
    real: Tensor  # (batch, source): false at padding

    def select(self, rows: Tensor) -> "Memory":
        return Memory(self.keys[rows], self.values[rows], self.real[rows])


class Attention(nn.Module):
    """α = softmax(wᵀ tanh(W [h; s])), with W cut into its halves W_h and W_s."""

    def __init__(self, width: int, decoder_cells: int, size: int) -> None:
        super().__init__()
        self.W_h = nn.Linear(width, size)
        self.W_s = nn.Linear(decoder_cells, size, bias=False)
        self.w = nn.Linear(size, 1, bias=False)

    def forward(self, states: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """The contexts q and weights α for states (batch, n, cells): n time steps, or n beams."""
        hidden = torch.tanh(memory.keys[:, None] + self.W_s(states)[:, :, None])
        scores = self.w(hidden).squeeze(-1)  # (batch, n, source)
        alpha = scores.masked_fill(~memory.real[:, None], -torch.inf).softmax(-1)
        return alpha @ memory.values, alpha  # (batch, n, width), (batch, n, source)


class NoAttention(nn.Module):
    """Stands in for attention, with a context of no width."""

    def __init__(self) -> None:
        super().__init__()
        self.W_h = nn.Identity()

    def forward(self, states: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        return states[..., :0], states.new_zeros(*states.shape[:2], memory.real.size(1))
