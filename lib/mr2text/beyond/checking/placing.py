"""Where quoted words stand in a text. Nothing is placed by a guess."""

import re
from collections.abc import Callable, Sequence
from operator import gt, lt

from .quotes import Quote

Span = tuple[int, int]

_ALIKE = {char: f"[{kind}]" for kind in ("'‘’", '"“”', "-‐‑–—−") for char in kind}
_MARKUP = r"[*_`]*"
_EDGES = " .,;:!?…\"'“”‘’"


def places_of(quotes: Sequence[Quote], text: str) -> list[list[Span]]:
    """For each quote, the places that it may mean: one, if that is certain."""
    places = [_in_context(quote, text) for quote in quotes]
    found = list(filter(None, places))
    # Quotes are asked for in the text's order. If they can be, all such readings lie between these.
    earliest, latest = _in_turn(found, gt), _in_turn([own[::-1] for own in found[::-1]], lt)[::-1]
    if not earliest:
        return places
    certain = iter([a] if a == z else [] for a, z in zip(earliest, latest, strict=True))
    return [own and (next(certain) or own) for own in places]


def _in_turn(places: list[list[Span]], beyond: Callable[[Span, Span], bool]) -> list[Span]:
    """Each quote's first place beyond that of the one before; nothing, if one has no such place."""
    chosen: list[Span] = []
    for own in places:
        if not (left := [span for span in own if not chosen or beyond(span, chosen[-1])]):
            return []
        chosen.append(left[0])
    return chosen


def _in_context(quote: Quote, text: str) -> list[Span]:
    places, contexts = _occurrences(quote.text, text), _occurrences(quote.context, text)
    within = [(a, z) for a, z in places if any(start <= a and z <= end for start, end in contexts)]
    return within or places


def _occurrences(words: str, text: str) -> list[Span]:
    """As they were quoted, or else but for case, spacing, emphasis and the shape of marks."""
    if not (bare := re.sub(r"[*`]", "", words).strip(_EDGES)):
        return []
    loose = (r"\s+" if c == " " else _ALIKE.get(c, re.escape(c)) for c in " ".join(bare.split()))
    for said, pattern in (words, re.escape(words)), (bare, f"(?i:{_MARKUP.join(loose)})"):
        # "5" is not in "15" or "5.5", nor "bar" in "barn".
        before = (
            r"(?<!\d)(?<!\d[.,])" if said[0].isdigit() else r"(?<![^\W\d_])" * said[0].isalpha()
        )
        after = r"(?![.,]?\d)" if said[-1].isdigit() else r"(?![^\W\d_])" * said[-1].isalpha()
        if found := [match.span() for match in re.finditer(before + pattern + after, text)]:
            return found
    return []
