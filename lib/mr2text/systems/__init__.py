"""Slug2Slug, the planner and realiser, and pretrained models; training and loading them."""

from .candidates import Candidate, Proposal, Proposer
from .decoding import Decoding
from .method import Method
from .planning.model import PlannerModel
from .planning.planner import Planner
from .planning.training import lessons
from .pretrained.lora import Tuning
from .pretrained.model import PretrainedModel
from .result import Result
from .slug2slug.averaging import averaged, averaged_apart
from .slug2slug.consensus import Consensus
from .slug2slug.forecast import Forecast
from .slug2slug.model import Model, pools
from .slug2slug.pool import by_consensus
from .slug2slug.repair import sentence_by_sentence
from .slug2slug.reranker import alignment_score, rerank, reranked
from .training.experiments import LEADS, SETTINGS, outputs_of, runs_of, ship, trained_model
from .training.folder import load
from .training.forecasting import with_forecast
from .training.recipes import PROFILES, Recipe, members_of
from .training.train import train

__all__ = [
    "LEADS",
    "PROFILES",
    "SETTINGS",
    "Candidate",
    "Consensus",
    "Decoding",
    "Forecast",
    "Method",
    "Model",
    "Planner",
    "PlannerModel",
    "PretrainedModel",
    "Proposal",
    "Proposer",
    "Recipe",
    "Result",
    "Tuning",
    "alignment_score",
    "averaged",
    "averaged_apart",
    "by_consensus",
    "lessons",
    "load",
    "members_of",
    "outputs_of",
    "pools",
    "rerank",
    "reranked",
    "runs_of",
    "sentence_by_sentence",
    "ship",
    "train",
    "trained_model",
    "with_forecast",
]
