"""The settings of generation, which a model folder stores."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Decoding:
    beam_width: int = 10
    length_exponent: float = 0.6
    max_tokens: int = 80
    # Only the faithful method uses these.
    samples: int = 48  # from each member
    references: float = 4.0  # how many references consensus expects a text to be compared with
    length_share: float = 1.0  # of the samples' mean length, below which a text is too short
