"""From the evidence against a clause to a decision, by logistic regression.

`notebooks/measuring/weights.py` fits `weights.toml`. No sign is a clause's or a text's length.
"""

import math
import tomllib
from collections.abc import Mapping
from pathlib import Path

from mr2text.english.terms import OPINIONS

from .check import Fault
from .comparison import Comparison
from .evidence import Evidence
from .findings import SURE
from .inference import Inference

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS: dict[str, dict[str, float]] = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
_FEW_FACTS = 7
_SWEEPING = {"all", "both", "every", "never", "always", "half", "none"}
_INTRODUCING = {"a", "an", "his", "her", "their"}
_SLIGHT, _TELLING = 0.3, 3.0
_ODDS = 6.0  # the model is never taken to be surer than these log-odds


def sort_of(found: Comparison) -> str:
    """A text can keep to the words of a few facts; it rewords many, and sums up a series."""
    mr = found.record.mr
    if found.record.is_series:
        return "series"
    return "wide" if mr.record or (len(mr.slots) > _FEW_FACTS and not mr.subjects) else "few"


def signs_of(
    found: Comparison, evidence: Evidence, answer: Inference | None = None, reworded: int = 0
) -> dict[str, float]:
    """`reworded` is how many of the record's facts the text says in other words."""
    sort = sort_of(found)
    names = sum(term.kind != "word" for term in evidence.strange)
    words = sum(term.kind == "word" and term.word not in OPINIONS for term in evidence.strange)
    praise = len(evidence.strange) - names - words
    words = max(0, words - 2 * reworded)
    signs = {named(found, each.sign): 1.0 for each in evidence.findings if each.sign != SURE}
    own = {
        "always": 1,
        "a strange name": min(names, 1),
        "a strange word": min(words, 1),
        "a second strange word": min(max(words - 1, 0), 1),
        "more strange words": min(max(words - 2, 0), 3) / 3,
        "praise": min(praise, 1),
        "a sweeping word": any(found.words[i] in _SWEEPING for i in found.within(evidence.span)),
    }
    if sort == "series":  # a count of words would be a measure of length there
        stating = sum(found.terms[place].states for place in found.within(evidence.span))
        own = {name: value for name, value in own.items() if "strange word" not in name}
        own["the share of strange words"] = words / max(1, stating)
    if answer:
        own["not entailed"] = -_odds(answer.entailed)
        own["contradicted"] = max(0, _odds(answer.contradicted) + 0.5)
        own["not entailed, in strange words"] = max(0, own["not entailed"]) * bool(names or words)
        if sort == "wide":  # most of its strange words only spell out a terse key
            own["not entailed, of a new thing"] = max(0, own["not entailed"]) * _is_new(
                found, evidence
            )
    return signs | {f"{name} ({sort})": value for name, value in own.items() if value}


def _is_new(found: Comparison, evidence: Evidence) -> bool:
    """Whether a strange word is brought in as something new: "a sea view", "her brother"."""
    before = (found.within(term[:2]).start - 1 for term in evidence.strange)
    return any(place >= 0 and found.words[place] in _INTRODUCING for place in before)


def named(found: Comparison, doubt: str) -> str:
    """In a series a value matches several rows by chance, so its doubts weigh differently."""
    return f"{doubt}, in a series" if found.record.is_series else doubt


def telling(found: Comparison, evidence: Evidence, weights: Mapping[str, float]) -> list[Fault]:
    """The doubts that count against a clause, the weightiest first."""
    weighed = [
        (_weight(named(found, each.sign), weights), each.fault) for each in evidence.findings
    ]
    return [
        fault for weight, fault in sorted(weighed, key=lambda each: -each[0]) if weight > _SLIGHT
    ]


def fails(signs: Mapping[str, float], weights: Mapping[str, float]) -> bool:
    return sum(_weight(name, weights) * value for name, value in signs.items()) > 0


def prior(name: str) -> float:
    """A doubt tells until it has been seen not to. A sign of one sort of record starts at 0."""
    return 0.0 if name.endswith(")") else _TELLING


def _weight(name: str, weights: Mapping[str, float]) -> float:
    return weights.get(name, prior(name))


def _odds(probability: float) -> float:
    """From -1 to 1."""
    odds = math.log(max(probability, 1e-9) / max(1 - probability, 1e-9))
    return min(max(odds / _ODDS, -1), 1)
