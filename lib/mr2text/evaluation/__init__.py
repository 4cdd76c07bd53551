"""Metrics. Nothing here imports torch."""

from .cleaned import Verdicts, compare_with_cleaned
from .rnnlg import RNNLG_SETTINGS, RnnlgScorer, RnnlgScores
from .scoring import SCORER_SETTINGS, Scores, score, score_items
from .significance import bleu_gain
from .slot_errors import slot_error_rate, slot_errors

__all__ = [
    "RNNLG_SETTINGS",
    "SCORER_SETTINGS",
    "RnnlgScorer",
    "RnnlgScores",
    "Scores",
    "Verdicts",
    "bleu_gain",
    "compare_with_cleaned",
    "score",
    "score_items",
    "slot_error_rate",
    "slot_errors",
]
