"""Which word, if any, says no to a phrase. The paper's aligner has rules of its own."""

from collections.abc import Container, Sequence

from .grammar import FUNCTION_WORDS, PREPOSITIONS
from .sentences import JOINERS

_NEGATORS = {"no", "not", "non", "never", "without", "none", "neither", "nor", "cannot", "nowhere"}
_NEGATORS |= {"nothing", "lack", "lacks", "lacking", "excluding", "excludes"}
_IDIOMS = {"only", "just", "far", "more", "less", "fewer", "later"}  # after "not"
_BE = {"is", "are", "was", "were", "be", "been", "has", "have", "will", "can", "may", "does", "do"}
_ADVERBS = {"currently", "yet", "also", "however", "still", "strictly", "always", "being"}
_PRESENT = set(
    """allowed permitted accepted welcome included available provided offered served supplied
    supported required needed present enabled possible fitted applied used given""".split()
)
_ABSENT = set("excluded unavailable banned prohibited forbidden disabled absent missing".split())
_SOURCING = set("come comes came coming made built based operates operating".split())  # "out of"
_REACH, _LIST = 3, 8  # words with a meaning of their own; words up to a list's "or"


def is_negator(word: str) -> bool:
    return word in _NEGATORS or word.endswith("n't")


def negator_of(words: Sequence[str], own: range, others: Container[int] = ()) -> int | None:
    """The place of the word that denies the words at `own`, among a text's lower-case words.

    As in "no garden or parking", "pets are not allowed", "sugar-free" and "out of stock".
    A negation is spent on the first of the `others`, unless a list goes on from there.
    """
    inside = (place for place in own[1:] if _denies(words, place) and place not in others)
    for found in (_after(words, own.stop), next(inside, None), _before(words, own.start, others)):
        if found is not None:
            return found
    return None


def _denies(words: Sequence[str], place: int) -> bool:
    return is_negator(words[place]) and _IDIOMS.isdisjoint(words[place + 1 : place + 2])


def _after(words: Sequence[str], place: int) -> int | None:
    """ "Pets are not allowed" denies pets, and "the garden is not large" denies no garden."""
    if list(words[place : place + 1]) == ["free"] and "of" not in words[place + 1 : place + 2]:
        return place
    negator = None
    for ahead, word in enumerate(words[place : place + 6], place):
        if word in _ABSENT:
            return ahead if negator is None else None
        if word in _PRESENT or (negator is not None and not word[:1].isalnum()):
            return negator
        if is_negator(word) and word not in ("without", "nor"):
            negator = ahead
        elif word not in _BE and word not in _ADVERBS and (word != ":" or ahead > place):
            return None
    return negator if place + 6 >= len(words) else None


def _before(words: Sequence[str], place: int, others: Container[int]) -> int | None:
    last = list(words[max(0, place - 3) : place])
    if last[-2:] == ["out", "of"] and last[0] not in _SOURCING:
        return place - 2
    passed, listed, modifier = 0, False, False
    for back in range(place - 1, max(place - 3 * _LIST, 0) - 1, -1):
        word = words[back]
        if _denies(words, back) and back not in others:
            # "Not a pub in Leeds" and "no pub in Leeds" leave Leeds alone; "not based in" does not.
            of_noun = word in ("no", "without")
            of_noun |= words[back + 1] in ("a", "an", "the") or passed > 2
            return None if (modifier and of_noun) or (word == "non" and passed) else back
        if word in ("or", "nor") or (word == "," and {"or", "nor"} & {*words[back : back + _LIST]}):
            passed, listed, modifier = 0, True, False
        elif word in JOINERS or not word[:1].isalnum() or (back in others and not listed):
            break
        elif word in PREPOSITIONS:
            modifier = True
        elif (passed := passed + (word not in FUNCTION_WORDS and word not in _ADVERBS)) > _REACH:
            break
    return None
