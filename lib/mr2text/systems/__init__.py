"""Slug2Slug's ensemble and reranker; training and loading them."""

from .folder import load
from .decoding import Decoding
from .model import Model
from .recipes import PROFILES, Recipe
from .reranker import Candidate, alignment_score, rerank
from .result import Result
from .training import train

__all__ = [
    "PROFILES",
    "Candidate",
    "Decoding",
    "Model",
    "Recipe",
    "Result",
    "alignment_score",
    "load",
    "rerank",
    "train",
]
