"""Which word, if any, says no to a yes/no slot."""

from mr2text.beyond.checking.comparison import Comparison

_NEW_CLAUSE = {"and", "but", "though", "although", "while", "because", "since", "which", "yet"}
_DENY_WHAT_FOLLOWS = {"excluding", "excludes", "minus", "missing"}
_DENY_WHAT_PRECEDES = {"excluded", "unavailable", "banned", "prohibited", "forbidden"}
_REACH, _LIST = 10, 6  # words


def negator_of(found: Comparison, place: int) -> int | None:
    """Its place: in "no garden or parking", "pets are not allowed" or "out of stock"."""
    after = _after(found, place)
    return _before(found, place) if after is None else after


def _after(found: Comparison, place: int) -> int | None:
    for ahead in range(place + 1, min(place + 4, len(found.terms))):
        term, last = found.terms[ahead], found.terms[ahead - 1].word
        if term.kind == "sign" or term.word in _NEW_CLAUSE:
            break
        verb = last in ("is", "are", "was", "were") or term.word.endswith("n't")
        # "Sugar-free" denies sugar, unless the slot is itself called that.
        free = term.word == "free" and ahead == place + 1 and ahead not in found.known
        if (term.kind == "negator" and verb) or free or term.word in _DENY_WHAT_PRECEDES:
            return ahead
    return None


def _before(found: Comparison, place: int) -> int | None:
    words = [term.word for term in found.terms]
    for back in range(place - 1, max(place - _REACH, 0) - 1, -1):
        term = found.terms[back]
        out_of = words[back:place] == ["out", "of"]
        if term.kind == "negator" or term.word in _DENY_WHAT_FOLLOWS or out_of:
            return back
        listed = term.word == "," and not {"or", "nor"}.isdisjoint(words[back : back + _LIST])
        if term.word in _NEW_CLAUSE or (term.kind == "sign" and not listed):
            break
    return None
