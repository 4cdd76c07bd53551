"""The forward pass of a DeBERTa-v3 classifier (He et al. 2021), for many short inputs.

It gives what transformers gives, with fewer products: nothing is padded, the relative positions
are projected once, and the last layer computes only the token that the classifier reads. On a CPU
that is twice as fast. It reaches into transformers' modules, so it is tried before it is trusted.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

_SHAPE = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "type_vocab_size": 0,
}
_TOLERANCE = 1e-4  # in a logit


@torch.inference_mode()
def quick_pass(network: Any) -> "Deberta | None":
    """This pass for the network, if it gives what the network's own gives on a probe."""
    if any(getattr(network.config, key, None) != value for key, value in _SHAPE.items()):
        return None
    tokens = torch.arange(1, 25, device=network.device).view(2, 12) % network.config.vocab_size
    mask = torch.ones_like(tokens)
    mask[0, 5:] = 0
    expected = network(input_ids=tokens, attention_mask=mask).logits
    try:
        quick = Deberta(network)
        found = quick([row[kept > 0].tolist() for row, kept in zip(tokens, mask, strict=True)])
        return quick if torch.allclose(found, expected, rtol=0, atol=_TOLERANCE) else None
    except Exception:  # another release of transformers may have changed anything
        return None


class Deberta:
    def __init__(self, network: Any) -> None:
        self._network, encoder = network, network.base_model.encoder
        self._heads = network.config.num_attention_heads
        table = encoder.get_rel_embedding()
        self._positions = [
            [self._split(project(table)) for project in (own.query_proj, own.key_proj)]
            for own in (layer.attention.self for layer in encoder.layer)
        ]
        longest = table.new_zeros(1, network.config.max_position_embeddings, 1)
        # For each two tokens, the row of the table that stands for their distance.
        self._rows = (encoder.get_rel_pos(longest)[0] + len(table) // 2).clamp(0, len(table) - 1)

    def __call__(self, inputs: Sequence[Sequence[int]]) -> Tensor:
        """The logits for each list of token numbers."""
        body, lengths = self._network.base_model, list(map(len, inputs))
        tokens = self._rows.new_tensor([[token for each in inputs for token in each]])
        # The inputs stand end to end: (token, hidden).
        states = body.embeddings.LayerNorm(body.embeddings.word_embeddings(tokens))[0]
        for layer, positions in zip(body.encoder.layer, self._positions, strict=True):
            own = layer.attention.self
            projected = (own.query_proj(states), own.key_proj(states), own.value_proj(states))
            apart = zip(*(self._split(each).split(lengths, 1) for each in projected), strict=True)
            seen = torch.cat([self._attend(*each, *positions) for each in apart])
            if layer is body.encoder.layer[-1]:
                firsts = self._rows.new_tensor([0, *lengths[:-1]]).cumsum(0)
                seen, states = seen[firsts], states[firsts]
            states = layer.attention.output(seen, states)
            states = layer.output(layer.intermediate(states), states)
        return self._network.classifier(self._network.pooler(states[:, None]))

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(1, (self._heads, -1)).transpose(0, 1)  # (head, token, size)

    def _attend(self, *parts: Tensor) -> Tensor:
        """Content to content, content to position, and position to content, for one input."""
        queries, keys, values, position_queries, position_keys = parts
        _, length, size = queries.shape
        rows = self._rows[:length, :length]
        used = slice(int(rows[0, -1]), int(rows[-1, 0]) + 1)
        rows = (rows - used.start).expand(self._heads, -1, -1)
        scores = queries @ keys.mT
        scores += (queries @ position_keys[:, used].mT).gather(2, rows)
        scores += (position_queries[:, used] @ keys.mT).gather(1, rows)
        return ((scores / (3 * size) ** 0.5).softmax(-1) @ values).transpose(0, 1).flatten(1)
