"""What a score must carry beside its numbers, if it is to be compared with another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import PackageNotFoundError, version
from typing import NamedTuple

from mr2text.data.files import fingerprint

from .significance import Gain


class Coverage(NamedTuple):
    scored: int
    total: int  # the corpus's items


@dataclass(frozen=True, kw_only=True)
class Scored:
    """None of this is a metric, so it is left out of `to_json` and of comparisons."""

    settings: str = field(default="", compare=False, repr=False)
    coverage: Coverage | None = field(default=None, compare=False, repr=False)  # if partial
    against: Gain | None = field(default=None, compare=False, repr=False)  # BLEU's, over others


def signature(references: Sequence[Sequence[str]], **settings: str) -> str:
    """`key:value|...`, as sacrebleu signs its scores. `data` is a hash of the references."""
    counts = sorted(set(map(len, references)))
    about = {
        "items": len(references),
        "nrefs": "-".join(map(str, dict.fromkeys(counts[:1] + counts[-1:]))),
        "data": fingerprint(ascii(sorted(map(sorted, references))))[:8],
        **settings,
        "version": _version(),
    }
    return "|".join(f"{key}:{value}" for key, value in about.items())


def _version() -> str:
    try:
        return version("mr2text")
    except PackageNotFoundError:  # run from a checkout
        return "unknown"
