"""Wordings that are true and common in a corpus, but read badly. A forecast would favour them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from mr2text.data.mr import name_key
from mr2text.english.grammar import BE_OR_HAVE
from mr2text.slug2slug.delex.placeholders import placeholder_slot
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.ensemble import Scorer

# "with a high rating near X", "is kid friendly near X"
_PLACED_LATE = re.compile(
    r" ((with|for|has) ((?!(and|is|it) )\S+ )+|\S+ly )"
    r"(near|by|located|in) (?!the (\S+ ){1,3}price )"
)
_COMPARING = ("more", "less")


def clumsy_last(domain: Domain, score: Scorer) -> Scorer:
    """Scores run from 0 to 1, so a clumsy text is tried only when no other is right."""
    return lambda tokens: score(tokens) - any(clumsy_wordings(domain, tokens))


def clumsy_wordings(domain: Domain, tokens: Sequence[str]) -> Iterator[str]:
    """Of a text that may still have its placeholders."""
    companions = {word for slot in domain.slots.values() for word in slot.companions}
    nouns = {word for slot in domain.slots.values() for word in slot.nouns}
    for _, run in groupby(map(str.lower, tokens), ".".__eq__):
        words = list(run)
        pairs = list(pairwise(words))
        for word, after in pairs:
            is_the_thing = word in domain.heads and word not in companions
            describes = after in ("with", "that", "which") or (word in nouns and after[-2:] == "ed")
            if describes and not is_the_thing:
                yield "a phrase hangs on the wrong noun"  # "near X with a high rating"
            is_free = after in domain.fillers or after in companions or after == ","
            piled = word in companions and word in domain.heads and not is_free
            if piled or (word in nouns and after in domain.heads):
                yield "nouns are piled up"  # "a high price range pub"
            if word in companions and after in nouns:
                yield "a noun stands without its value"  # "offers food"
        if _PLACED_LATE.search(" ".join(words) + " "):
            yield "a phrase hangs on the wrong noun"
        if any(word == "the" and after in _COMPARING for word, after in pairs):
            yield "a comparison stands before its noun"  # "the more than £30 price range"
        if _is_ill_joined(pairs, companions):
            yield "clauses are strung together"
        if (",", "not") in pairs:
            yield "a denial has no verb"  # "a cheap, not family-friendly pub"
        yield from _of_three_words(domain, words, companions)


def _of_three_words(domain: Domain, words: list[str], companions: set[str]) -> Iterator[str]:
    for at, (before, word, after) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        is_a_quality = before in domain.heads and before in companions  # "range"
        goes_on = any(a == "and" and b in BE_OR_HAVE for a, b in pairwise(words[at:]))
        if word == "is" and is_a_quality and goes_on:
            yield "a verb has the wrong subject"  # "the price range is high and has a low rating"
        of_the_thing = (
            not is_a_quality if word == "is" else word == "for" and before in domain.heads
        )
        if of_the_thing and (after in _COMPARING or not after[0].isalnum()):
            yield "an amount stands for the thing itself"  # "it is less than £20", "a pub for £20"
        is_compound = after in domain.heads and word not in {*domain.fillers, *companions, ","}
        if is_compound and _is_a_noun(domain, before):
            yield "nouns are piled up"  # "a seafood coffee shop"


def _is_a_noun(domain: Domain, token: str) -> bool:
    """Whether it stands for a value such as "seafood", which needs no noun as "Thai" does."""
    return "cuisine" not in token.split("_") and any(
        "cuisine" in slot.features and name_key(name) == placeholder_slot(token)
        for name, slot in domain.slots.items()
    )


def _is_ill_joined(pairs: list[tuple[str, str]], companions: set[str]) -> bool:
    """ "is cheap and has a view and a bar", "is cheap, has a view and a bar", or "has" twice."""
    joints = [
        (word, after in BE_OR_HAVE or after == "it" or (after in companions and after[-1] == "s"))
        for word, after in pairs
        if word in (",", "and")
    ]
    verbal = [word for word, before_a_verb in joints if before_a_verb]
    verbs = [word for word, _ in pairs if word in BE_OR_HAVE]
    twice = ("and", "has") in pairs and verbs[-2:] == ["has", "has"]
    return twice or sum(word == "and" for word, _ in joints) > 1 or verbal[-1:] == [","]
