"""Loading and training. Only this room knows the kinds of system and domain.

Start with `kinds`, which gives each its parts. `folder` has `load`, and `training` has `train`.
`aligning`, `checking` and `scoring` are the other commands, which take a domain by name.
"""

from typing import TYPE_CHECKING

from mr2text.lazy import on_first_use

from .domains import load_domain, parse_domain

if TYPE_CHECKING:
    from mr2text.beyond.pretrained.lora import Tuning

    from .experiments import ship

__getattr__ = on_first_use(  # they need torch
    __name__, {"mr2text.beyond.pretrained.lora": "Tuning", ".experiments": "ship"}
)

__all__ = ["Tuning", "load_domain", "parse_domain", "ship"]
