"""Assignment 4: a planner, and a whole small system, trained and evaluated.

It follows notebooks 10 and 13. You may use any public name of mr2text, but no shipped model. The
corpus is the synthetic one that `load_split("sample", "train")` reads, and its domain is "e2e".
Replace each `...`, and run `python notebooks/grade.py 4 FILE` for your marks and hints.
"""

from collections.abc import Callable

from mr2text.data import MR, Example
from mr2text.slug2slug.domain.schema import Domain

START = "<start>"
Counts = dict[str, dict[str, int]]  # how often each slot directly follows another, or START
Generate = Callable[[MR], str]


def learn_order(domain: Domain, examples: list[Example]) -> Counts:
    """Count the order in which the texts first mention their slots. Store no zeros.

    `mr2text.align(domain, mr, text).spans` has a text's mentions, from left to right.
    Each has a `slot`.
    """
    ...


def planned(counts: Counts, slots: list[str]) -> list[str]:
    """Every slot once. From START, go each time to the commonest follower that remains.

    If the counts do not decide, take the slot that is earliest in `slots`. Change neither argument.
    """
    ...


def evaluate(domain: Domain, generate: Generate, examples: list[Example]) -> dict[str, float]:
    """The system's "bleu" and "slot_error_rate", as notebook 10 measures them. Skip METEOR.

    See `group_by_mr` in `mr2text.data`, and `score_items` in `mr2text.evaluation`.
    """
    ...


def build(domain: Domain, examples: list[Example]) -> Generate:
    """Train a generator on the examples. All its wording must be learnt from them.

    The design is yours. One way is to plan, and then cover the plan with sentences from
    notebook 5's `training_pairs`. Another is a small network, with your loop, search and
    reranker. On the test split it needs at most 2% slot errors, and a BLEU of at least 0.6.
    """
    ...
