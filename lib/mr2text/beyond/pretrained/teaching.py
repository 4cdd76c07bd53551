"""All that a tuned model's judge learns from its examples."""

from collections.abc import Sequence
from dataclasses import replace

from mr2text.data import Example
from mr2text.slug2slug.domain.schema import Domain

from .judging.examples import usage_judge
from .judging.soundness import regularity, runs_of
from .judging.usage import Usage
from .sayings import sayings_of

_REGULAR = 0.25  # below this share, hardly a draft would pass the test of soundness


def taught_by(examples: Sequence[Example], domain: Domain | None = None) -> Usage:
    """Triples may bring new properties, and so new wordings."""
    usage = Usage.of(examples)
    if not usage.is_small_table(len(examples)) or any(e.mr.subjects or e.mr.acts for e in examples):
        return usage
    sayings = sayings_of(examples, usage_judge(usage, domain))
    varied = regularity(examples) < _REGULAR
    return replace(usage, sayings=sayings, runs=runs_of(examples), varied=varied)
