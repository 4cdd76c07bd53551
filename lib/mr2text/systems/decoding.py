"""The settings of generation, which a model folder stores."""

from collections.abc import Iterable
from dataclasses import dataclass

from .recipes import Recipe


@dataclass(frozen=True)
class Decoding:
    beam_width: int = 10
    length_exponent: float = 0.6
    max_tokens: int = 80
    # Only the faithful method uses these two.
    samples: int = 32  # from each member
    length_share: float = 0.85  # of the samples' mean length; a shorter text is penalised

    @classmethod
    def suiting(cls, recipes: Iterable[Recipe]) -> "Decoding":
        """The defaults, with no output longer than the members' longest training text could be."""
        return cls(max_tokens=max(recipe.schedule.max_tokens for recipe in recipes))
