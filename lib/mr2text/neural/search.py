"""Batched beam search with the length penalty of Wu et al. (2016) (§3.1, §5.1)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from ..data.errors import InputError
from .batches import pad
from .network import EncoderDecoder
from .vocabulary import END, PAD, START, UNKNOWN

_REWARD = 3.0  # nats: a wanted token may be twenty times less likely, and still be chosen


class Hypothesis(NamedTuple):
    tokens: tuple[str, ...]
    log_probability: float
    score: float  # the log-probability over the length penalty


def length_penalty(length: Tensor, exponent: float) -> Tensor:
    return ((5 + length) / 6) ** exponent


class _Writer:
    """One network part-way through a search. Its state has a row for each source and hypothesis."""

    def __init__(self, network: EncoderDecoder, sources: Sequence[Sequence[str]]) -> None:
        self.decoder = network.decoder
        numbers = pad([network.source.encode(source) for source in sources])
        self.memory = network.encode(numbers.to(network.device))
        self.state = self.decoder.start(self.memory)

    def step(self, tokens: Tensor) -> Tensor:
        """Read each row's last token, and give the log-probabilities of its next."""
        self.state, _ = self.decoder.step(self.decoder.embed(tokens), self.state, self.memory)
        return self.decoder.predict(self.state.layers[-1][0], self.state.context).log_softmax(-1)

    def keep(self, rows: Tensor, sources: Tensor) -> None:
        """Go on with these rows, and with the sources that the mask marks."""
        self.state = self.state.select(rows)
        if not sources.all():
            self.memory = self.memory.select(sources)


@torch.inference_mode()
def beam_search(
    network: EncoderDecoder | Sequence[EncoderDecoder],
    sources: Sequence[Sequence[str]],
    *,
    width: int = 10,
    exponent: float = 0.6,
    max_tokens: int = 80,
    banned: Sequence[Collection[str]] = (),
    wanted: Sequence[Sequence[Collection[str]]] = (),
) -> list[list[Hypothesis]]:
    """The `width` best outputs for each source, best first, without its `banned` tokens.

    A finished hypothesis keeps its place in the beam for as long as its score earns it.
    Several networks search as one, by the mean of their log-probabilities at each step (§3.2).
    `wanted` has groups of tokens for each source. The first token from a group earns a reward,
    which then counts as part of the log-probability.
    """
    networks = [network] if isinstance(network, EncoderDecoder) else network
    target, device, size = networks[0].target, networks[0].device, len(networks[0].target)
    if any(each.target.tokens != target.tokens for each in networks):
        raise InputError("networks can be averaged only if they have the same target vocabulary")
    writers = [_Writer(each, sources) for each in networks]
    forbidden = forbidden_tokens(networks[0], len(sources), banned)  # (source, 1, vocabulary)
    groups = _groups(networks[0], wanted)  # (source, group, vocabulary)
    only_pad = torch.full((size,), -torch.inf, device=device)
    only_pad[PAD] = 0

    waiting = torch.arange(len(sources), device=device)  # the sources that are still searched
    history = torch.full((len(sources), 1, 1), START, device=device)  # (source, beam, time)
    totals = torch.zeros(len(sources), 1, device=device)  # (source, beam): log-probabilities
    finished = torch.zeros_like(totals, dtype=torch.bool)
    results: list[list[Hypothesis]] = [[] for _ in sources]

    for step in range(max_tokens + 1):
        following, *others = (writer.step(history[..., -1].flatten()) for writer in writers)
        if others:
            following = torch.stack([following, *others]).mean(0)
        following = following.view(*totals.shape, size).add_(forbidden)
        if groups is not None:
            following += _rewards(groups[waiting], history)
        if step == 0:
            following[..., END] = -torch.inf  # the empty text is no text
        if step == max_tokens:
            following[..., torch.arange(size) != END] = -torch.inf
        following[finished] = only_pad  # padding is free, so a finished score stays as it is

        # The beam's best continuations are among each hypothesis's own best.
        best, tokens = following.topk(min(width, size))
        extended = totals[..., None] + best
        lengths = (history[..., 1:] != PAD).sum(-1) + ~finished
        normalised = extended / length_penalty(lengths, exponent)[..., None]
        scores, chosen = normalised.flatten(1).topk(min(width, normalised[0].numel()))
        parents, rows = chosen // best.size(-1), torch.arange(len(waiting), device=device)[:, None]
        tokens, beams = tokens.flatten(1).gather(1, chosen), totals.size(1)
        totals = extended.flatten(1).gather(1, chosen)
        history = torch.cat([history[rows, parents], tokens[..., None]], -1)
        finished = finished[rows, parents] | (tokens == END) | totals.isinf()

        done = finished.all(1)
        for row in done.nonzero()[:, 0].tolist():
            found = zip(
                history[row].tolist(), totals[row].tolist(), scores[row].tolist(), strict=True
            )
            results[int(waiting[row])] = [
                Hypothesis(target.decode(numbers[1:]), total, score)
                for numbers, total, score in found
                if total > -torch.inf
            ]
        if done.all():
            break
        for writer in writers:
            writer.keep((rows * beams + parents)[~done].flatten(), ~done)
        if done.any():  # these sources leave the batch
            forbidden, waiting = forbidden[~done], waiting[~done]
            history, totals, finished = history[~done], totals[~done], finished[~done]
    return results


def _groups(network: EncoderDecoder, wanted: Sequence[Sequence[Collection[str]]]) -> Tensor | None:
    if not any(wanted):
        return None
    groups = torch.zeros(len(wanted), max(map(len, wanted)), len(network.target))
    for row, own in enumerate(wanted):
        for column, tokens in enumerate(own):
            groups[row, column, network.target.encode(tokens)] = 1
    return groups.to(network.device)


def _rewards(groups: Tensor, history: Tensor) -> Tensor:
    """(source, beam, vocabulary): the reward, for each token of a group that is still unmet."""
    written = groups.new_zeros(*history.shape[:2], groups.size(-1)).scatter_(-1, history, 1)
    unmet = (written @ groups.mT == 0).float()
    return _REWARD * (unmet @ groups).clamp(max=1)


def forbidden_tokens(
    network: EncoderDecoder, sources: int, banned: Sequence[Collection[str]]
) -> Tensor:
    """Minus infinity for each token that a source's output may not hold, else zero."""
    mask = torch.zeros(sources, 1, len(network.target))
    mask[..., [PAD, START, UNKNOWN]] = -torch.inf
    for row, tokens in enumerate(banned):
        mask[row, 0, network.target.encode(tokens)] = -torch.inf
    return mask.to(network.device)
