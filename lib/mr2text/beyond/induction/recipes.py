"""Members whose sizes and schedules suit a user's corpus."""

from collections.abc import Sequence
from dataclasses import replace

from mr2text.neural import Architecture, Schedule
from mr2text.slug2slug.recipes import Recipe

_TOKENS_TO_READ = 2_400_000  # by each member in all its epochs: a few minutes
_TINY_CORPUS, _LARGE_CORPUS = 25_000, 500_000  # tokens
_LONGEST = 200  # tokens in a text
_TINY = Architecture(embedding=64, encoder_cells=64, decoder_cells=128, dropout=0.2)


def fitted_members(lengths: Sequence[int]) -> dict[str, Recipe]:
    """The compact profile for an induced domain, whose texts have these numbers of tokens.

    There are two members, so that two cores train them at once. The epochs follow from the size of
    the corpus and not from BLEU, which stops rising long before the slot errors stop falling.
    """
    tokens = sum(lengths) + len(lengths)
    schedule = Schedule(
        epochs=max(1, min(24, round(_TOKENS_TO_READ / tokens))),
        learning_rate=3e-3,
        min_count=5 if tokens > _LARGE_CORPUS else 3 if tokens > _TINY_CORPUS else 2,
        max_tokens=max(80, min(_LONGEST, sorted(lengths)[len(lengths) * 49 // 50])),
    )
    sizes = Architecture(dropout=0.1 if tokens > _LARGE_CORPUS else 0.3)
    if tokens <= _TINY_CORPUS:
        sizes, schedule = _TINY, replace(schedule, batch_tokens=300, learning_rate=6e-3)
    return {
        "lstm1": Recipe(sizes, schedule, seed=1),
        "cnn": Recipe(replace(sizes, encoder="pooling"), schedule, seed=2),
    }
