"""Choosing a device, and the precision and the threads that suit it."""

import platform
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import torch

from mr2text.data.errors import InputError

_SMALL = 2_000_000  # weights; the compact profile's networks have fewer


def pick_device(name: str) -> torch.device:
    """`cpu`, `cuda` or `cuda:N`; `auto` is a GPU if there is one."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if not re.fullmatch(r"cpu|cuda(:\d+)?", name):
        raise InputError(f"unknown device {name!r}; use cpu, cuda, cuda:N or auto")
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise InputError(f"torch finds no device {name!r} here; use cpu")
    return device


@cache
def gains_from_bfloat16(device: torch.device) -> bool:
    """Whether the device has bfloat16 units. Without them it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(re.search(r"\b(amx_bf16|avx512_bf16)\b", _cpu_info()))


def threads_for(network: torch.nn.Module) -> int:
    """One for a small network: threads meet after each short sum, so one busy core stalls all."""
    small = sum(weights.numel() for weights in network.parameters()) < _SMALL
    return 1 if small else torch.get_num_threads()


@contextmanager
def using_threads(count: int) -> Iterator[None]:
    usual = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(usual)


def describe_device(device: torch.device) -> str:
    """The processor's name, which belongs beside every time."""
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    model = re.search(r"model name\s*: (.*)", _cpu_info())
    name = model[1] if model else platform.processor() or platform.machine()
    return f"{name} ({torch.backends.cpu.get_cpu_capability()})"


@cache
def _cpu_info() -> str:
    path = Path("/proc/cpuinfo")
    return path.read_text() if path.exists() else ""
