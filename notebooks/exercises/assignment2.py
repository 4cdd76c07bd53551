"""The steps of assignment 2, with their marks."""

from typing import Any

import torch
from torch import Tensor, nn

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import expect
from .marking import Step

_VOCABULARY = 6


def _sizes(draw: Draw, count: int) -> list[int]:
    return [min(draw.length(), draw.whole(2, 4)) for _ in range(count)]


def _tensor(draw: Draw, *shape: int, reach: float = 2) -> Tensor:
    return torch.tensor(draw.table(shape, -reach, reach))


def _texts(draw: Draw) -> list[list[int]]:
    return draw.many(lambda: draw.picks(range(3, _VOCABULARY)))[:3]


def _batch(answer: Any, texts: list[list[int]]) -> Any:
    found = answer(texts)
    for each in found if isinstance(found, list | tuple) else ():
        whole = isinstance(each, Tensor) and not each.is_floating_point()
        expect(whole, "what it gives are not tensors of integers, which an embedding needs.")
    return found


@compared("assignment2.batch_of", count=50, run=_batch)
def _batch_of(draw: Draw) -> Arguments:
    return (_texts(draw),)


@compared("assignment2.attention_scores", count=40, tolerance=1e-4)
def _attention_scores(draw: Draw) -> Arguments:
    batch, items, width, cells, size = _sizes(draw, 5)
    shapes = (batch, items, width), (batch, cells), (size, width + cells), (size,)
    return tuple(_tensor(draw, *shape, reach=1) for shape in shapes)


@compared("assignment2.attend", count=40, tolerance=1e-4)
def _attend(draw: Draw) -> Arguments:
    batch, items, width = _sizes(draw, 3)
    lengths = torch.tensor([[draw.whole(1, items)] for _ in range(batch)])
    scores = _tensor(draw, batch, items) + draw.pick([0, 0, -50])
    return scores, _tensor(draw, batch, items, width), torch.arange(items) < lengths


def _loss(answer: Any, scores: Tensor, targets: Tensor) -> Any:
    loss = answer(scores.requires_grad_() + 0, targets)
    has_gradient = loss is None or getattr(loss, "requires_grad", False)
    expect(has_gradient, "its result has no gradient. Return a tensor that is made from `scores`.")
    return loss


@compared("assignment2.token_loss", count=50, tolerance=1e-3, run=_loss)
def _token_loss(draw: Draw) -> Arguments:
    (batch, time), vocabulary = _sizes(draw, 2), draw.whole(3, 5)
    texts = [draw.picks(range(1, vocabulary))[:time] for _ in range(batch)]
    targets = torch.tensor([text + [0] * (time - len(text)) for text in texts])
    scores = _tensor(draw, batch, time, vocabulary, reach=draw.pick([2, 2, 2, 200]))
    return scores + draw.pick([0, 0, 0, 1000]), targets


class _Bigram(nn.Module):
    """A tiny network that notes its mode. A large source makes a long gradient."""

    def __init__(self) -> None:
        super().__init__()
        self.after = nn.Parameter(torch.zeros(_VOCABULARY, _VOCABULARY))
        self.bias = nn.Parameter(torch.zeros(_VOCABULARY))
        self.modes: list[bool] = []

    def forward(self, sources: Tensor, previous: Tensor) -> Tensor:
        self.modes.append(self.training)
        return sources[..., None] * (self.after[previous] + self.bias)


def _trained(answer: Any, batches: list[tuple[Tensor, list[list[int]]]], epochs: int) -> Any:
    network = _Bigram().eval()
    losses = answer(network, torch.optim.SGD(network.parameters(), lr=0.2), batches, epochs)
    if losses is None:
        return None
    expect(all(network.modes), "dropout is off while the network learns.")
    expect(not network.training, "dropout is still on afterwards.")
    return {"losses": losses, "bias afterwards": network.bias}


@compared(
    "assignment2.train",
    count=12,
    tolerance=1e-4,
    run=_trained,
    form="train(network, optimiser, {}, {})",
)
def _train(draw: Draw) -> Arguments:
    batches = draw.many(lambda: _texts(draw))[:3]
    sources = [torch.tensor([[draw.pick([1, 2, 5])] for _ in texts]) for texts in batches]
    return list(zip(sources, batches, strict=True)), draw.whole(1, 3)


STEPS = [
    Step("batch_of", 2, _batch_of),
    Step("attention_scores", 3, _attention_scores),
    Step("attend", 3, _attend),
    Step("token_loss", 3, _token_loss),
    Step("train", 4, _train),
]
