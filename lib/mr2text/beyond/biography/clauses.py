"""Supported clauses: those in which every word is there to state a value of the record.

One grammar serves twice. It cuts training clauses out of references, and it checks each sentence
that the realiser writes.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from mr2text.english.grammar import PREPOSITIONS
from mr2text.english.tokens import Tokens
from mr2text.english.words import phrase_of

from .domain import PeopleDomain, Relation, is_placeholder, placeholder_of, rewritten

_MAX_MODIFIERS = 5  # between "is a" and the role: "retired Swiss professional"
_ENDS_MODIFIERS = {*PREPOSITIONS, "who", "member", ".", "(", ")"}


def supported_beginning(domain: PeopleDomain, tokens: Tokens) -> Tokens:
    """The longest start of a sentence in which each placeholder follows words that govern it."""
    if tokens[:1] != (placeholder_of(domain.subject),):
        return ()
    asides = (("(", *aside, ")") for aside in domain.asides)
    aside = next((each for each in asides if tokens[1 : 1 + len(each)] == each), ())
    start, end, joined = 1 + len(aside), 0, False
    previous: Relation | None = None
    for place in range(start, len(tokens)):
        if not is_placeholder(tokens[place]):
            continue
        relation, words = domain.by_placeholder.get(tokens[place]), tokens[start:place]
        if not relation or tokens[place] in tokens[:place]:
            break
        if not previous:
            governed = words in relation.leads
        elif words in relation.after.get(previous.name, ()):
            governed = True
        else:  # a second predicate
            joiners = ["and"] * (not joined) + ["who"] * (previous.kind == "role")
            governed = any(
                words == (joiner, *lead) for joiner in joiners for lead in relation.leads
            )
            governed &= previous.kind != "nationality"
            joined |= words[:1] == ("and",)
        if not governed:
            break
        previous, start = relation, place + 1
        end = end if relation.kind == "nationality" else start  # an adjective needs its noun
    return (*tokens[:end], ".") if end else ()


def supported_clauses(domain: PeopleDomain, name: str, sentence: Tokens) -> Iterator[Tokens]:
    """The clauses of a delexicalised sentence about `name`, each as a sentence of its own.

    "In 1990 she wrote a novel and received [award]" gives "[name] received [award]". The record
    says who received it, so the subject may be supplied.
    """
    tokens = _plain(domain, name, sentence)
    subject, start = placeholder_of(domain.subject), 0
    while start < len(tokens):
        supplied = tokens[start] != subject
        clause = supported_beginning(domain, (*[subject] * supplied, *tokens[start:]))
        if clause:
            yield clause
        start += len(clause) - 1 - supplied if clause else 1


def _plain(domain: PeopleDomain, name: str, sentence: Tokens) -> Tokens:
    subject, own = placeholder_of(domain.subject), {*phrase_of(name), *domain.pronouns}
    words = (token if is_placeholder(token) else token.lower() for token in sentence)
    tokens = tuple(subject if "".join(phrase_of(word)) in own else word for word in words)
    tokens = _only_asides(domain, rewritten(tokens, domain.plainer))
    tokens = _one_placeholder_a_list(_without_articles(tokens))
    return _without_modifiers(domain, tokens)


def _only_asides(domain: PeopleDomain, tokens: Tokens) -> Tokens:
    """Brackets keep the longest aside that they hold, and go if they hold none."""

    def kept(brackets: re.Match[str]) -> str:
        inside = re.sub(r" [-—] ", " – ", brackets[1])
        held = [aside for aside in map(" ".join, domain.asides) if f" {aside} " in inside]
        return f"( {max(held, key=len)} )" if held else ""

    return tuple(re.sub(r"\(( (?:[^() ]+ |\[\S+\] )*)\)", kept, " ".join(tokens)).split())


def _without_articles(tokens: Tokens) -> Tokens:
    """Whether a name takes "the" depends on the name, which the realiser never sees."""
    pairs = zip(tokens, (*tokens[1:], ""), strict=False)
    return tuple(token for token, after in pairs if token != "the" or not is_placeholder(after))


def _one_placeholder_a_list(tokens: Tokens) -> Tokens:
    kept = [
        token
        for before, token, after in zip(("", *tokens), tokens, (*tokens[1:], ""), strict=False)
        if not (token in ("and", ",") and before == after and is_placeholder(before))
    ]
    return tuple(token for token, _ in groupby(kept))


def _without_modifiers(domain: PeopleDomain, tokens: Tokens) -> Tokens:
    """ "is a retired [country] professional [sport] player" becomes "is a [country] [sport]"."""

    def is_a(token: str, *kinds: str) -> bool:
        return token in domain.by_placeholder and domain.by_placeholder[token].kind in kinds

    for start in (i + 2 for i in range(len(tokens)) if tokens[i : i + 2] == ("is", "a")):
        for end in range(start, min(len(tokens), start + _MAX_MODIFIERS + 1)):
            if is_a(tokens[end], "role"):
                country = [token for token in tokens[start:end] if is_a(token, "nationality")]
                rest = tokens[end + 1 + (tokens[end + 1 : end + 2] == ("player",)) :]
                return *tokens[:start], *country[:1], tokens[end], *rest
            if tokens[end] in _ENDS_MODIFIERS:
                break
    return tokens
