"""`mr2text.systems`: the names that were released under it, from their rooms."""

from mr2text.beyond.faithful.consensus import Consensus
from mr2text.beyond.faithful.forecast import Forecast
from mr2text.beyond.faithful.pool import by_consensus
from mr2text.beyond.faithful.repair import sentence_by_sentence
from mr2text.beyond.pretrained.lora import Tuning
from mr2text.beyond.pretrained.model import PretrainedModel
from mr2text.models.experiments import LEADS, SETTINGS, outputs_of, runs_of, ship, trained_model
from mr2text.models.folder import load
from mr2text.models.planner import PlannerModel
from mr2text.models.planner_training import lessons
from mr2text.models.slug2slug import Model, pools, with_forecast
from mr2text.models.training import train
from mr2text.planner.chain import Planner
from mr2text.seams.candidates import Candidate, Proposal, Proposer
from mr2text.seams.method import Method
from mr2text.seams.result import Result
from mr2text.slug2slug.averaging import averaged, averaged_apart
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.recipes import PROFILES, Recipe, members_of
from mr2text.slug2slug.reranker import alignment_score, rerank, reranked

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
