"""Replaying a training step as a CUDA graph.

A step of an LSTM decoder is thousands of tiny kernels, and a GPU runs each faster than Python can
launch it. A graph records the launches once and replays them in one call.
"""

from collections.abc import Callable

import torch
from torch import Tensor

Step = Callable[[Tensor, Tensor], Tensor]


class RecordedStep:
    """Runs `step` as it is for the first batch of each shape, and from a recording afterwards."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._pool = torch.cuda.graph_pool_handle()  # one replay runs at a time, so all share it
        self._seen: set[tuple[int, ...]] = set()
        self._recordings: dict[tuple[int, ...], tuple[torch.cuda.CUDAGraph, list[Tensor]]] = {}

    def __call__(self, sources: Tensor, targets: Tensor) -> Tensor:
        shape = (*sources.shape, *targets.shape)
        if shape not in self._seen:
            self._seen.add(shape)  # libraries set themselves up now, which cannot be recorded
            return self._step(sources, targets)
        if shape not in self._recordings:
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.device(sources.device), torch.cuda.graph(graph, self._pool):
                loss = self._step(sources, targets)
            self._recordings[shape] = graph, [sources, targets, loss]
        graph, (recorded_sources, recorded_targets, loss) = self._recordings[shape]
        recorded_sources.copy_(sources)
        recorded_targets.copy_(targets)
        graph.replay()
        return loss
