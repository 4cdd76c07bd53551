"""The field's metrics, significance, TrueSkill and the class study. Nothing here imports torch.

Start with `metrics`; `scoring` gathers them for one system.
"""

from typing import TYPE_CHECKING

from mr2text.lazy import on_first_use

from .agreement import rating_agreement, span_agreement
from .cleaned import Verdicts, compare_with_cleaned
from .consistency import shortfalls
from .judgements import pairwise_judgements
from .labelled import quintd_records, quintd_texts, webnlg_texts
from .planner_study import planner_study
from .ratings import challenge_ratings
from .rnnlg import RNNLG_SETTINGS, RnnlgScorer, RnnlgScores
from .scoring import SCORER_SETTINGS, Scores, score_items
from .significance import bleu_gain, paired_bootstrap
from .slot_errors import slot_error_rate, slot_errors
from .study import Study
from .study_results import study_agreement, study_measures, study_ratings
from .trueskill import rank_systems, trueskill_update
from .variety import variety

if TYPE_CHECKING:
    from mr2text.beyond.biography.audit import audit_biographies
    from mr2text.models.scoring import score

# These two were released from here, and need rooms further down.
__getattr__ = on_first_use(
    __name__,
    {"mr2text.beyond.biography.audit": "audit_biographies", "mr2text.models.scoring": "score"},
)

__all__ = [
    "RNNLG_SETTINGS",
    "SCORER_SETTINGS",
    "RnnlgScorer",
    "RnnlgScores",
    "Scores",
    "Study",
    "Verdicts",
    "audit_biographies",
    "bleu_gain",
    "challenge_ratings",
    "compare_with_cleaned",
    "paired_bootstrap",
    "pairwise_judgements",
    "planner_study",
    "quintd_records",
    "quintd_texts",
    "rank_systems",
    "rating_agreement",
    "score",
    "score_items",
    "shortfalls",
    "slot_error_rate",
    "slot_errors",
    "span_agreement",
    "study_agreement",
    "study_measures",
    "study_ratings",
    "trueskill_update",
    "variety",
    "webnlg_texts",
]
