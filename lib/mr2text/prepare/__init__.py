"""Preparing training data: denoising, utterance splitting, token pairs."""

from .denoise import remove_unaligned
from .pairs import hold_out, training_pairs
from .split import split_utterance

__all__ = ["hold_out", "remove_unaligned", "split_utterance", "training_pairs"]
