"""The attentional LSTM decoder (§3.1)."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from .attention import Attention, Memory, NoAttention
from .encoders import run_lstm
from .settings import Architecture
from .unrolling import Layer, layers_of


class State(NamedTuple):
    """What the decoder carries between steps. Each tensor has a row for each source and beam."""

    layers: list[tuple[Tensor, Tensor]]  # the LSTM's (s, c), lowest layer first
    context: Tensor  # q, and then the previous token if the output layer sees it

    def select(self, rows: Tensor) -> "State":
        return State([(s[rows], c[rows]) for s, c in self.layers], self.context[rows])


class Decoder(nn.Module):
    def __init__(self, sizes: Architecture, width: int, vocabulary: int) -> None:
        super().__init__()
        self.feed_context, self.previous_token = sizes.feed_context, sizes.previous_token
        seen = width + sizes.embedding * sizes.previous_token  # by the output layer, beside s
        self.embed = nn.Embedding(vocabulary, sizes.embedding)
        self.dropout = nn.Dropout(sizes.dropout)
        self.lstm = nn.LSTM(
            sizes.embedding + width * sizes.feed_context,
            sizes.decoder_cells,
            sizes.decoder_layers,
            dropout=sizes.dropout if sizes.decoder_layers > 1 else 0,
            batch_first=True,
        )
        self.bridge = nn.Linear(width, 2 * sizes.decoder_cells) if sizes.bridge and width else None
        self.attention = (
            Attention(width, sizes.decoder_cells, sizes.attention) if width else NoAttention()
        )
        self.mix = nn.Linear(sizes.decoder_cells + seen, sizes.embedding)
        self.output = nn.Linear(sizes.embedding, vocabulary)

    def start(self, memory: Memory) -> State:
        """The state before the first token: zero, or with a bridge a summary of the source.

        Without attention, it is the encoder's last state.
        """
        batch = len(memory.values)
        s = c = memory.keys.new_zeros(batch, self.lstm.hidden_size)
        if isinstance(self.attention, NoAttention):
            s, c = memory.values[:, 0].chunk(2, -1)
        elif self.bridge:
            real = memory.real[..., None]
            s, c = self.bridge((memory.values * real).sum(1) / real.sum(1)).tanh().chunk(2, -1)
        context = s.new_zeros(batch, self.mix.in_features - self.lstm.hidden_size)
        return State([(s, c)] * self.lstm.num_layers, context)

    def step(
        self, embedded: Tensor, state: State, memory: Memory, cells: Sequence[Layer] = ()
    ) -> tuple[State, Tensor]:
        """One time step: s_t = f(s_{t-1}, u_{t-1}, q_{t-1}), then α_t and q_t from s_t."""
        q = state.context[:, : memory.values.size(-1)]
        x = torch.cat([embedded, q], -1) if self.feed_context else embedded
        layers: list[tuple[Tensor, Tensor]] = []
        for previous, layer in zip(state.layers, cells or layers_of(self.lstm), strict=True):
            x, cell = layer(self.dropout(x) if layers else x, previous)
            layers.append((x, cell))
        context, alpha = self.attention(x.unflatten(0, (len(memory.real), -1)), memory)
        return State(layers, self._seen(context.flatten(0, 1), embedded)), alpha

    def _seen(self, contexts: Tensor, embedded: Tensor) -> Tensor:
        return torch.cat([contexts, embedded], -1) if self.previous_token else contexts

    def predict(self, states: Tensor, contexts: Tensor) -> Tensor:
        """g(s_t, q_t), before its softmax: a score for each token of the vocabulary."""
        return self.output(torch.tanh(self.mix(torch.cat([states, contexts], -1))))

    def forward(self, previous: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """Scores (batch, time, vocabulary) and α (batch, time, source), given the true tokens."""
        embedded = self.dropout(self.embed(previous))
        state, steps = self.start(memory), []
        if not self.feed_context:
            # No step waits for attention, so the LSTM takes the whole sequence in one call.
            states = run_lstm(self.lstm, embedded, state.layers)
            contexts, alphas = self.attention(states, memory)
            return self.predict(states, self._seen(contexts, embedded)), alphas
        cells = layers_of(self.lstm)
        for token in embedded.unbind(1):
            state, alpha = self.step(token, state, memory, cells)
            steps.append((state.layers[-1][0], state.context, alpha[:, 0]))
        states, contexts, alphas = (torch.stack(part, 1) for part in zip(*steps, strict=True))
        return self.predict(states, contexts), alphas
