"""The scope of a negation: which of a text's matches it turns round."""

from collections.abc import Callable

from ..domain.schema import Domain
from .gazetteer import Match

_NEGATORS = {"not", "no", "non", "never", "neither", "nor", "without", "cannot", "un", "anti"}
_NEGATORS |= {"isnt", "arent", "doesnt", "dont", "cant", "wont", "hardly"}
_SCOPE_ENDS = {".", "!", "?", ";", ":", ",", "but", "however", "although", "though", "yet"}
_SCOPE_ENDS |= {"while", "and", "because", "which", "with"}
_LIST_WORDS = {",", "and", "or"}
_COPULAS = {"is", "are", "will", "should", "may", "do", "does"}
# All that may stand between a negator and a value that is not yes or no: "not a very cheap pub".
_FILLERS = {"a", "an", "the", "very", "too", "so", "that", "overly", "particularly", "really"}
_FILLERS |= {"exactly", "been", "be", "in", "on", "by", "at", "near", "located", "serve", "have"}
_FILLERS |= {"get", "receive", "received"}
# After a negator or a copula, these interrupt the clause and do not end it.
_ASIDES = {"however", "though", "unfortunately", "sadly", "alas", "therefore", "admittedly"}
_SUBJECTS = {"it", "its", "it's", "they", "there", "this", "you"}
_MAX_REACH = 8


def negated_matches(
    domain: Domain, matches: list[Match], keys: list[str], apart: Callable[[Match, Match], bool]
) -> set[Match]:
    """The matches under a negation.

    A negator reaches forward to the first match of its clause and on through a list. It reaches
    back over a copula to a yes/no slot: "children are not allowed".
    """
    negated: set[Match] = set()
    ends, starts = [0, *(m.end for m in matches)], [*(m.start for m in matches), len(keys)]
    gaps = [_without_asides(keys[end:start]) for end, start in zip(ends, starts, strict=True)]

    def boolean(match: Match) -> bool:
        slot = domain.slots.get(match.senses[0].slot)
        return slot is not None and slot.kind == "boolean"

    def own_words(match: Match) -> set[str]:
        """The words that lead up to a value: "does not offer", "not rated", "not close to"."""
        slot = domain.slots.get(match.senses[0].slot)
        if slot is None:
            return set()
        if slot.kind == "scalar":
            return {word for phrase in slot.cues for word in phrase}
        return {*slot.companions, *(word for phrase in slot.after for word in phrase)}

    for i, match in enumerate(matches):
        scope = open_scope(gaps[i])
        if scope is not None:
            if boolean(match) or _FILLERS.issuperset(set(scope) - own_words(match)):
                negated.add(match)
        elif i and matches[i - 1] in negated and gaps[i]:
            both_boolean = boolean(match) and boolean(matches[i - 1])
            listed = _LIST_WORDS.issuperset(gaps[i]) or _lists_another(matches[i - 1], match, keys)
            if gaps[i] == ["or"] or (both_boolean and listed):
                negated.add(match)
    for i, match in enumerate(matches):
        after = gaps[i + 1]
        negator = next((n for n, key in enumerate(after) if key not in _COPULAS), None)
        if boolean(match) and negator is not None and is_negator(after[negator]):
            taken = i + 1 < len(matches) and matches[i + 1] in negated
            taken = taken and apart(match, matches[i + 1])
            if not (taken and open_scope(after) == after[negator + 1 :]):
                negated.add(match)
                while i and boolean(matches[i - 1]) and _is_fellow_subject(matches, gaps, i):
                    i -= 1  # "Linux and Mac are not supported"
                    negated.add(matches[i])
    return negated


def is_negator(key: str) -> bool:
    return key in _NEGATORS or key.endswith("n't")


def in_one_scope(gap: list[str]) -> bool:
    """Whether these words are so few, and so plain, that a negation passes them unchanged."""
    return len(gap) <= 3 and _SCOPE_ENDS.isdisjoint(gap) and not any(map(is_negator, gap))


def _without_asides(gap: list[str]) -> list[str]:
    """Reads "is not, however, cheap" as "is not cheap", unless a new clause follows."""
    kept: list[str] = []
    place = 0
    while place < len(gap):
        kept.append(key := gap[place])
        place += 1
        aside = place + (gap[place : place + 1] == [","])
        if aside < len(gap) and gap[aside] in _ASIDES and (is_negator(key) or key in _COPULAS):
            after = aside + 1 + (gap[aside + 1 : aside + 2] == [","])
            if _SUBJECTS.isdisjoint(gap[after : after + 1]):
                place = after
    return kept


def _lists_another(one: Match, other: Match, keys: list[str]) -> bool:
    """As in "no Linux release or a Mac one", or "not on Steam, on Linux, or on Mac"."""
    gap = keys[one.end : other.start]
    rest = [key for key in gap if key not in (",", "or")]
    goes_on = "or" in gap or (gap[0] == "," and "or" in keys[other.end : other.end + 3])
    return one.senses[0].slot != other.senses[0].slot and goes_on and in_one_scope(rest)


def _is_fellow_subject(matches: list[Match], gaps: list[list[str]], i: int) -> bool:
    other_slot = matches[i - 1].senses[0].slot != matches[i].senses[0].slot
    plural = "are" in gaps[i + 1][:1]
    return other_slot and plural and gaps[i] in (["and"], ["or"])


def open_scope(gap: list[str]) -> list[str] | None:
    """The words after a negator whose scope lasts to the end of `gap`, if there is one."""
    for back, key in enumerate(reversed(gap[-_MAX_REACH:])):
        if key in _SCOPE_ENDS:
            return None
        if is_negator(key):
            return gap[len(gap) - back :]
    return None
