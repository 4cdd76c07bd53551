"""Drawing outputs at random from a network."""

from collections.abc import Collection, Sequence

import torch

from .batches import pad
from .network import EncoderDecoder
from .search import forbidden_tokens
from .vocabulary import END, PAD, START


@torch.inference_mode()
def sample(
    network: EncoderDecoder,
    source: Sequence[str],
    count: int,
    *,
    seed: int = 1,
    max_tokens: int = 80,
    banned: Collection[str] = (),
) -> list[tuple[str, ...]]:
    """`count` outputs for one source, less any that has not ended after `max_tokens`.

    One source at a time, because a batch changes the last bits of a probability, and over thousands
    of draws that would now and then change a token.
    """
    decoder, device = network.decoder, network.device
    memory = network.encode(pad([network.source.encode(source)]).to(device))
    forbidden = forbidden_tokens(network, 1, [banned])[0]
    dice = 1 - torch.rand(max_tokens + 1, count, 1, generator=torch.Generator().manual_seed(seed))

    state = decoder.start(memory).select(torch.zeros(count, dtype=torch.long, device=device))
    drawn = torch.full((count, max_tokens + 1), PAD, device=device)
    going, tokens = torch.arange(count, device=device), torch.full((count,), START, device=device)
    for step, throw in enumerate(dice.to(device)):
        state, _ = decoder.step(decoder.embed(tokens), state, memory)
        scores = decoder.predict(state.layers[-1][0], state.context).add_(forbidden)
        shares = scores.softmax(-1).cumsum(-1)  # each token owns a stretch of (0, 1]
        tokens = torch.searchsorted(shares, throw[going] * shares[:, -1:])[:, 0]
        drawn[going, step] = tokens
        if not (unfinished := tokens != END).all():
            going, tokens, state = going[unfinished], tokens[unfinished], state.select(unfinished)
            if not len(going):
                break
    return [network.target.decode(row) for row in drawn.tolist() if END in row[1:]]
