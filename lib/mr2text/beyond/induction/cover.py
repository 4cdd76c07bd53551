"""Choosing a few phrases that between them explain a value's rows."""

from collections.abc import Callable, Iterator, Mapping

from .evidence import MIN_SUPPORT, Feature, Rows

_PRECISION = 0.7
UNASKED = 0.5  # the weight of a row that lacks the slot: writers do add what nobody asked for
_MOST_PHRASES = 25
_RAREST = 0.002  # of the value's rows


def cover(
    rows: Rows,
    explained: Rows,
    candidates: Mapping[Feature, Rows],
    against: Callable[[Feature], float],
) -> Iterator[Feature]:
    """Take the phrase that gains most, strike out the rows that it explains, and go on.

    A phrase is scored only on the rows that are still unexplained. Otherwise "food" would pass for
    a way to say "fast food". `against` counts the rows in which it would mislead.
    """
    unexplained, least = rows & ~explained, max(MIN_SUPPORT, _RAREST * rows.bit_count())
    hopeful = (
        each for each, found in candidates.items() if (found & unexplained).bit_count() >= least
    )
    errors = {each: against(each) for each in hopeful}
    for _ in range(_MOST_PHRASES):
        hits = {each: (candidates[each] & unexplained).bit_count() for each in errors}
        errors = {
            each: wrong
            for each, wrong in errors.items()
            if hits[each] >= least and hits[each] >= _PRECISION * (hits[each] + wrong + 1)
        }
        if not errors:
            return
        yield (best := max(errors, key=lambda each: hits[each] - 2 * errors[each]))
        unexplained &= ~candidates[best]
