"""The training loop (§5.1)."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from mr2text.data.progress import progress

from .averaging import add_to_mean, take_mean
from .batches import length_batches, pad, sorted_batches
from .checkpoint import Progress, load_checkpoint, save_checkpoint
from .grouping import source_batches
from .hardware import gains_from_bfloat16, threads_for, using_threads
from .network import EncoderDecoder
from .recording import RecordedStep, Step
from .settings import Architecture, Pair, Schedule
from .vocabulary import END, PAD, Vocabulary

CHECKPOINT_SECONDS = 30
_WARM_UP = 0.03  # of all steps
_MAX_GRADIENT_NORM = 1.0

Encoded = tuple[list[int], list[int]]


def new_network(
    sizes: Architecture, pairs: Sequence[Pair], min_count: int = 1, seed: int = 1
) -> EncoderDecoder:
    """An untrained network with the vocabularies of `pairs`."""
    source = Vocabulary.build(source for source, _ in pairs)
    # A token on both sides is a placeholder, and must be sayable however rare it is.
    target = Vocabulary.build((target for _, target in pairs), min_count, keep=source.tokens)
    torch.manual_seed(seed)
    return EncoderDecoder(sizes, source, target)


def fit(
    network: EncoderDecoder,
    pairs: Sequence[Pair],
    schedule: Schedule,
    *,
    dev_pairs: Sequence[Pair] = (),
    seed: int = 1,
    checkpoint: Path | None = None,
    label: str = "",
    line: int = 0,
) -> Progress:
    """Train, going on from `checkpoint` if it exists. A `label` shows a progress bar on `line`."""
    *_, done = fit_steps(network, pairs, schedule, dev_pairs, seed, checkpoint, label, line)
    return done


def fit_steps(
    network: EncoderDecoder,
    pairs: Sequence[Pair],
    schedule: Schedule,
    dev_pairs: Sequence[Pair],
    seed: int,
    checkpoint: Path | None,
    label: str,
    line: int,
) -> Iterator[Progress]:
    """`fit`, with a pause at each step, in which another run can use the same GPU."""
    data = _encode(network, [pair for pair in pairs if len(pair[1]) <= schedule.max_tokens])
    lengths = [len(target) for _, target in data]
    per_epoch = len(sorted_batches(lengths, schedule.rows, seed))
    steps = schedule.steps_for(per_epoch)

    on_gpu, rate = network.device.type == "cuda", torch.zeros((), device=network.device)
    optimiser = torch.optim.Adam(network.parameters(), rate, fused=True, capturable=on_gpu)
    torch.manual_seed(seed)
    done = Progress()
    if checkpoint and checkpoint.exists():
        done = load_checkpoint(checkpoint, network, optimiser)
    update: Step = partial(
        training_step,
        network,
        optimiser,
        smoothing=schedule.smoothing,
        once=schedule.together > 0 and not on_gpu,  # a recording cannot vary its number of sources
    )
    if on_gpu:
        longest = max(len(source) for source, _ in data)
        update = RecordedStep(update, network.device, longest, schedule.rows)

    saved = time.monotonic()
    shown = {"total": steps, "initial": done.step, "position": line, "disable": not label}
    # Runs on a GPU overlap, and would put back each other's counts.
    threads = torch.get_num_threads() if on_gpu else threads_for(network)
    with using_threads(threads), progress(None, label, seconds=60, **shown) as bar:
        while done.step < steps:
            epoch, first = divmod(done.step, per_epoch)
            network.train()
            for batch in _batches(data, schedule, f"{seed} {epoch}")[first:][: steps - done.step]:
                started, tokens = time.monotonic(), sum(lengths[i] for i in batch)
                rate.fill_(learning_rate(schedule, (done.step + 0.5) / steps))
                loss = update(*_tensors([data[i] for i in batch]))
                yield done
                done.step += 1
                done.tokens += tokens
                done.epoch_loss += loss.item() * tokens
                add_to_mean(optimiser, done.step - round(steps * (1 - schedule.averaged)))
                done.seconds += time.monotonic() - started
                if done.step == steps:
                    take_mean(optimiser)
                if done.step % per_epoch == 0 or done.step == steps:
                    done.train_loss.append(done.epoch_loss / (done.tokens - epoch * sum(lengths)))
                    done.epochs = done.step / per_epoch
                    done.dev_loss += [mean_loss(network, dev_pairs)] if dev_pairs else []
                    done.epoch_loss = 0.0
                    bar.set_postfix(loss=f"{done.train_loss[-1]:.3f}", refresh=False)
                # None is saved after the last step, so a longer run can go on from any of them.
                is_due = time.monotonic() - saved >= CHECKPOINT_SECONDS and done.step < steps
                if checkpoint and is_due:
                    save_checkpoint(checkpoint, network, optimiser, done)
                    saved = time.monotonic()
                bar.update()
    network.eval()
    yield done


def _batches(data: Sequence[Encoded], schedule: Schedule, seed: str) -> list[list[int]]:
    sources, lengths = [source for source, _ in data], [len(target) for _, target in data]
    if schedule.together:
        return source_batches(sources, lengths, schedule.rows, seed, schedule.together)
    return sorted_batches(lengths, schedule.rows, seed)


def training_step(
    network: EncoderDecoder,
    optimiser: torch.optim.Optimizer,
    sources: Tensor,
    targets: Tensor,
    smoothing: float = 0.0,
    once: bool = False,
) -> Tensor:
    """One update. Returns the batch's loss per token."""
    optimiser.zero_grad()
    device = network.device
    with torch.autocast(device.type, torch.bfloat16, enabled=gains_from_bfloat16(device)):
        loss = _loss(network, sources, targets, smoothing, once)
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), _MAX_GRADIENT_NORM, foreach=True)
    optimiser.step()
    return loss.detach()


def learning_rate(schedule: Schedule, fraction_done: float) -> float:
    if not schedule.decay:
        return schedule.learning_rate
    rising, falling = fraction_done / _WARM_UP, (1 - fraction_done) / (1 - _WARM_UP)
    return schedule.learning_rate * min(rising, falling)


@torch.no_grad()
def mean_loss(network: EncoderDecoder, pairs: Sequence[Pair]) -> float:
    """Cross-entropy per target token, in nats, without dropout."""
    network.eval()
    data = _encode(network, pairs)
    lengths = [len(target) for _, target in data]
    total, device = 0.0, network.device
    for batch in length_batches(lengths, 4000 if device.type == "cpu" else 20_000, seed=0):
        sources, targets = _tensors([data[i] for i in batch])
        with torch.autocast(device.type, torch.bfloat16, enabled=gains_from_bfloat16(device)):
            loss = _loss(network, sources.to(device), targets.to(device), once=True)
        total += loss.item() * sum(lengths[i] for i in batch)
    return total / sum(lengths)


def _loss(
    network: EncoderDecoder,
    sources: Tensor,
    targets: Tensor,
    smoothing: float = 0.0,
    once: bool = False,
) -> Tensor:
    scores, _ = network(sources, targets, once)
    return torch.nn.functional.cross_entropy(
        scores.flatten(0, 1), targets.flatten(), ignore_index=PAD, label_smoothing=smoothing
    )


def _tensors(batch: list[Encoded]) -> tuple[Tensor, Tensor]:
    sources, targets = zip(*batch, strict=True)
    return pad(sources), pad(targets)


def _encode(network: EncoderDecoder, pairs: Sequence[Pair]) -> list[Encoded]:
    return [
        (network.source.encode(source), [*network.target.encode(target), END])
        for source, target in pairs
    ]
