"""`mr2text.judges`: the names that were released under it, from their rooms."""

from mr2text.beyond.checking.check import Check
from mr2text.beyond.checking.entailment import entailment_judge
from mr2text.beyond.checking.inference import entailment_model
from mr2text.beyond.checking.words import words_judge
from mr2text.beyond.faithful.guard.judge import guard_judge
from mr2text.beyond.pretrained.judging.examples import examples_judge
from mr2text.seams.alignment import Unsupported
from mr2text.seams.verdict import Judge, Verdict
from mr2text.slug2slug.aligner.slots import aligner_judge

__all__ = [
    "Check",
    "Judge",
    "Unsupported",
    "Verdict",
    "aligner_judge",
    "entailment_judge",
    "entailment_model",
    "examples_judge",
    "guard_judge",
    "words_judge",
]
