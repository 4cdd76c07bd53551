"""Metrics. Nothing here imports torch."""

from .scoring import SCORER_SETTINGS, Scores, score, score_items
from .slot_errors import slot_error_rate, slot_errors

__all__ = ["SCORER_SETTINGS", "Scores", "score", "score_items", "slot_error_rate", "slot_errors"]
