"""The idea itself: propose many texts, judge each against the data, choose the best.

Start with `method`. `candidates` and `verdict` are what it passes
from one step to the next.
"""

from .alignment import Alignment, Mention, Unsupported
from .candidates import Candidate, Proposal, Proposer
from .method import Method
from .result import Result
from .verdict import Judge, Verdict

__all__ = [
    "Alignment",
    "Candidate",
    "Judge",
    "Mention",
    "Method",
    "Proposal",
    "Proposer",
    "Result",
    "Unsupported",
    "Verdict",
]
