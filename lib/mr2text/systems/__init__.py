"""Slug2Slug's ensemble and reranker, and the faithful method; training and loading them."""

from .consensus import Consensus
from .decoding import Decoding
from .experiments import SETTINGS, outputs_of, ship, trained_model
from .faithful import by_consensus, pools
from .folder import load
from .model import Model
from .recipes import PROFILES, Recipe
from .repair import sentence_by_sentence
from .reranker import Candidate, alignment_score, rerank
from .result import Result
from .training import train

__all__ = [
    "PROFILES",
    "SETTINGS",
    "Candidate",
    "Consensus",
    "Decoding",
    "Model",
    "Recipe",
    "Result",
    "alignment_score",
    "by_consensus",
    "load",
    "outputs_of",
    "pools",
    "rerank",
    "sentence_by_sentence",
    "ship",
    "train",
    "trained_model",
]
