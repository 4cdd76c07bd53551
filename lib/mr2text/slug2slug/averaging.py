"""The ensemble that §3.2 tried and gave up: one search, on the members' mean log-probabilities."""

from collections.abc import Iterable
from dataclasses import replace

import torch
from torch.nn.utils.rnn import pad_sequence

from mr2text.data.notation import MRLike
from mr2text.neural import pad
from mr2text.neural.search import forbidden_tokens
from mr2text.neural.vocabulary import END
from mr2text.seams.candidates import Candidate

from .ensemble import search_all
from .generator import Generator
from .inputs import member_input
from .reranker import rerank


def averaged(model: Generator, mrs: Iterable[MRLike], width: int) -> list[list[Candidate]]:
    """Each MR's beam, reranked. A width of one is the paper's choice of the likeliest word."""
    networks, checked = list(model.networks.values()), [model.check(mr) for mr in mrs]
    inputs = [member_input(model.domain, mr, networks[0]) for mr in checked]
    beams = search_all(networks, inputs, replace(model.decoding, beam_width=width))
    return [
        rerank(model.domain, mr, {"average": beam}) for mr, beam in zip(checked, beams, strict=True)
    ]


@torch.inference_mode()
def averaged_apart(model: Generator, mr: MRLike) -> tuple[str, ...]:
    """As in the authors' repository: each member writes alone, and the scores are averaged after.

    A member thus scores each place by its own beginning, not by the words that are chosen.
    """
    checked, greedy, paths = model.check(mr), replace(model.decoding, beam_width=1), []
    for network in model.networks.values():
        given = member_input(model.domain, checked, network)
        own = [*network.target.encode(search_all(network, [given], greedy)[0][0].tokens), END]
        numbers = pad([network.source.encode(given.source)]), pad([own])
        paths.append(network(*(each.to(network.device) for each in numbers))[0][0])
    forbidden = forbidden_tokens(network, 1, [given.banned])[0, : len(network.target)]
    scores = pad_sequence(paths).mean(1) + forbidden
    return network.target.decode(scores.argmax(-1).tolist())
