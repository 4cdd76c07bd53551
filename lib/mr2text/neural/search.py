"""Batched beam search with the length penalty of Wu et al. (2016) (§3.1, §5.1)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from mr2text.data.errors import InputError

from .network import EncoderDecoder
from .stepper import GROUPS, Stepper
from .vocabulary import END, PAD, START, UNKNOWN

_REWARD = 3.0  # nats: a wanted token may be twenty times less likely, and still be chosen


class Hypothesis(NamedTuple):
    tokens: tuple[str, ...]
    log_probability: float
    score: float  # the log-probability over the length penalty


def length_penalty(length: Tensor, exponent: float) -> Tensor:
    return ((5 + length) / 6) ** exponent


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
    target, device = networks[0].target, networks[0].device
    if any(each.target.tokens != target.tokens for each in networks):
        raise InputError("networks can be averaged only if they have the same target vocabulary")
    steppers = [Stepper(each, sources) for each in networks]
    forbidden = forbidden_tokens(networks[0], len(sources), banned)  # (source, vocabulary)
    groups = _groups(networks[0], wanted, forbidden.size(1))  # (source, group, vocabulary)

    waiting = torch.arange(len(sources), device=device)  # the sources that are still searched
    history = torch.full((len(sources), 1, 1), START, device=device)  # (source, beam, time)
    totals = scores = torch.zeros(len(sources), 1, device=device)  # (source, beam)
    going = torch.ones_like(totals, dtype=torch.bool)  # only these have a row in the steppers
    parents = waiting[:, None]  # each one's row before its last token
    results: list[list[Hypothesis]] = [[] for _ in sources]

    for step in range(max_tokens + 1):
        last = parents[going], history[..., -1][going]
        following, *others = (stepper.step(*last).log_softmax(-1) for stepper in steppers)
        if others:
            following = torch.stack([following, *others]).mean(0)
        following += forbidden.index_select(0, steppers[0].sources)  # (row, vocabulary)
        if groups is not None:
            following += _rewards(groups[waiting], history)[going]
        if step == 0:
            following[:, END] = -torch.inf  # the empty text is no text
        if step == max_tokens:
            following[:, :END] = following[:, END + 1 :] = -torch.inf

        # The best longer hypotheses compete with the finished ones, which only gain padding.
        rows = going.flatten().cumsum(0).view_as(going) - 1
        longer, beams, tokens = _best_extensions(
            following, totals.where(going, -torch.inf), rows, width
        )
        penalty = length_penalty(torch.tensor(step + 1), exponent)
        rivals = torch.cat([longer / penalty, scores.where(~going, -torch.inf)], 1)
        scores, chosen = rivals.topk(min(width, rivals.size(1)))
        places = torch.arange(going.size(1), device=device).expand_as(going)
        totals, beams, tokens = (
            torch.cat(both, 1).gather(1, chosen)
            for both in ((longer, totals), (beams, places), (tokens, torch.full_like(places, PAD)))
        )
        history = torch.cat([history.take_along_dim(beams[..., None], 1), tokens[..., None]], -1)
        parents = rows.gather(1, beams)
        going = (tokens != END) & (tokens != PAD) & (scores > -torch.inf)

        if not (busy := going.any(1)).all():  # the other sources leave the batch
            state = waiting, history, totals, scores, going, parents
            for source, *found in zip(*(each[~busy].tolist() for each in state[:4]), strict=True):
                results[source] = [
                    Hypothesis(target.decode(numbers[1:]), total, score)
                    for numbers, total, score in zip(*found, strict=True)
                    if score > -torch.inf
                ]
            waiting, history, totals, scores, going, parents = (each[busy] for each in state)
        if not len(waiting):
            break
    return results


def _best_extensions(
    following: Tensor, totals: Tensor, rows: Tensor, width: int
) -> tuple[Tensor, Tensor, Tensor]:
    """For each source, the best totals after one more token; then their beams, and their tokens.

    Sorting is dear. So tokens are dealt into groups, and only the groups with the best maxima,
    which must hold the best tokens, are sorted.
    """
    dealt = following.unflatten(1, (-1, GROUPS))
    maxima = (dealt.amax(1)[rows] + totals[..., None]).flatten(1)
    best = maxima.topk(min(width, maxima.size(1)), sorted=False).indices
    beams, groups = best // GROUPS, best % GROUPS
    longer = (dealt[rows.gather(1, beams), :, groups] + totals.gather(1, beams)[..., None]).flatten(
        1
    )
    longer, chosen = longer.topk(min(width, longer.size(1)), sorted=False)
    group, turn = chosen // dealt.size(1), chosen % dealt.size(1)
    return longer, beams.gather(1, group), turn * GROUPS + groups.gather(1, group)


def _groups(
    network: EncoderDecoder, wanted: Sequence[Sequence[Collection[str]]], size: int
) -> Tensor | None:
    if not any(wanted):
        return None
    groups = torch.zeros(len(wanted), max(map(len, wanted)), size)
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
    mask = torch.zeros(sources, len(network.target) + -len(network.target) % GROUPS)
    mask[..., [PAD, START, UNKNOWN]] = -torch.inf
    for row, tokens in enumerate(banned):
        mask[row, network.target.encode(tokens)] = -torch.inf
    return mask.to(network.device)
