"""The guard's rules for grammar: the slips that choosing among many texts tends to bring up."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from mr2text.english.grammar import BE_OR_HAVE
from mr2text.english.sentences import CLAUSE_OPENERS, JOINERS
from mr2text.slug2slug.aligner.gazetteer import CLAIMED

from .reading import Reading

_SUBJECTS, _VERBS = {"it", "they", "there"}, {*BE_OR_HAVE, "can", "'s"}
_CLAUSE_OPENERS = {".", *CLAUSE_OPENERS}
_OPENS_WITH_COMMA = {"if", "sorry", "unfortunately", "regardless", "assuming"}
_FACT_VERBS = {*_VERBS, "comes", "costs", "weighs", "serves"}
_ITEM_OPENERS = {CLAIMED, "a", "an", "no"}
_MAX_NOUN_PHRASE = 12


def broken_sentences(reading: Reading) -> Iterator[str]:
    for sentence in reading.sentences() if reading.domain.fillers else ():
        if _following(sentence, "if").count("you") > 1:
            yield "two conditions run together"
        if sentence[0] == "its" and _VERBS.intersection(_following(sentence, "and")):
            yield "a verb has the wrong subject"
        if _is_an_open_list(sentence):
            yield "a list has no 'and'"


def stutters(reading: Reading) -> Iterator[str]:
    """A word or two again at once, or the same four anywhere: a search that is pushed does this."""
    keys = reading.keys
    fours = [run for i in range(len(keys) - 3) if CLAIMED not in (run := tuple(keys[i : i + 4]))]
    echoes = (
        keys[i : i + n] == keys[i + n : i + 2 * n] and keys[i].isalpha()
        for n in (1, 2)
        for i in range(len(keys))
    )
    if len(set(fours)) < len(fours) or any(echoes):
        yield "it says the same words twice over"


def _is_an_open_list(sentence: list[str]) -> bool:
    """ "It is cheap, has two ports" or "It has two ports, no screen"; not "If so, it is cheap"."""
    last = list(takewhile(",".__ne__, reversed(sentence)))[::-1]
    if not 0 < len(last) < len(sentence) or JOINERS.intersection(last):
        return False
    return last[0] in _FACT_VERBS or (last[0] in _ITEM_OPENERS and _FACT_VERBS.isdisjoint(last))


def _following(sentence: list[str], word: str) -> list[str]:
    return [after for key, after in pairwise(sentence) if key == word]


def headless_phrases(reading: Reading) -> Iterator[str]:
    """Banning "restaurant" must not leave "a family-friendly" without its noun."""
    domain, keys, stated = reading.domain, reading.keys, reading.stated
    if not domain.heads:
        return
    for start in (i for i, key in enumerate(keys) if key in ("a", "an") and not stated[i]):
        for i in range(start + 1, min(len(keys), start + _MAX_NOUN_PHRASE)):
            if keys[i] in domain.heads and keys[i + 1 : i + 2] != [""]:
                break
            if not stated[i] and keys[i] not in ("and", ",") and keys[i] in {*domain.fillers, "."}:
                yield f"{keys[start]!r} has no noun"
                break


def run_ons(reading: Reading) -> Iterator[str]:
    """A clause that starts with no stop or conjunction before it: "serves Thai food it is near"."""
    domain, keys = reading.domain, reading.keys
    awaited = False  # the main clause, after "If you do not care, ..."
    for before, key, after in zip(keys, keys[1:], keys[2:], strict=False):
        awaited = before in _OPENS_WITH_COMMA or (awaited and before != ".")
        if domain.fillers and key in _SUBJECTS and after in _VERBS:
            opens = before in _CLAUSE_OPENERS or before in ("if", "whether")
            if not opens and not (awaited and before == ","):
                yield "two sentences run together"


def loose_ends(reading: Reading) -> Iterator[str]:
    """Banning "riverside" must not leave "and is in the."."""
    domain, keys = reading.domain, reading.keys
    for key, in_span, after in zip(keys, reading.stated, keys[1:], strict=False):
        is_last = after == "." or (key == "the" and after in _CLAUSE_OPENERS)
        if is_last and not in_span and key in domain.fillers and key not in domain.heads:
            yield f"a clause ends on {key!r}"
