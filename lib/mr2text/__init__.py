"""Neural data-to-text generation: a companion to Slug2Slug (Juraska et al. 2018).

>>> mr2text.load("e2e").generate("name[The Heron], eatType[pub], food[Italian]").text
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .data import InputError, fetch
from .lazy import on_first_use
from .models.aligning import align, align_all

if TYPE_CHECKING:
    from .models.checking import check, check_all, rerank
    from .models.folder import load
    from .models.generating import generate_all
    from .models.scoring import score
    from .models.training import train

__all__ = [
    "InputError",
    "align",
    "align_all",
    "check",
    "check_all",
    "fetch",
    "generate_all",
    "load",
    "rerank",
    "score",
    "train",
]

# These four subpackages are older than the rooms, and only pass names on.
_RELEASED = ("judges", "prepare", "systems", "text")
__path__.append(str(Path(__file__).with_name("released")))

# Aligning and scoring never wait for torch.
_command = on_first_use(
    __name__,
    {
        ".models.checking": "check check_all rerank",
        ".models.folder": "load",
        ".models.generating": "generate_all",
        ".models.scoring": "score",
        ".models.training": "train",
    },
)


def __getattr__(name: str) -> Any:
    return import_module(f".{name}", __name__) if name in _RELEASED else _command(name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
