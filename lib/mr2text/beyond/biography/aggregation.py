"""Aggregation: from a clause for each fact to a few sentences that each say several things."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from mr2text.english.grammar import PREPOSITIONS
from mr2text.english.tokens import Tokens

from .domain import BIRTH, PeopleDomain, is_placeholder, placeholder_of
from .ordering import place_in_life
from .record import Record
from .referring import short_name
from .wording import inflected

_IS_A = set(product(("is", "was"), ("a", "the")))
_BORN = ("was", "born")
_MOST_CLAUSES = 5  # in a sentence

# What makes a sentence worse, where starting another costs 1. Chosen by reading development texts.
_LONG = 30  # the words at which its length costs as much
_NEW_STAGE = 0.65  # passing to another stage of life
_THIRD_VERB = 0.45
_EARLY_LIST = 0.3  # for each further item of a list that does not end the sentence
_ECHO = 1  # "The child of Kai Moor, Moor ..."
_LATE_MODIFIER = 0.8  # "... and was a citizen of Lune", which reads better before the subject


class Predicate(NamedTuple):
    """What a clause says of the person: its template without the subject and the stop."""

    slots: tuple[str, ...]
    words: Tokens


def aggregated(
    domain: PeopleDomain, record: Record, clauses: Sequence[Predicate]
) -> list[tuple[tuple[str, ...], Tokens]]:
    """Each sentence's slots and template. The clauses come in the order of the text."""
    life, clauses = bracketed(domain, linked(domain, clauses))
    clauses = [
        Predicate(slots, inflected(domain, record, words, slots)) for slots, words in clauses
    ]
    sentences = [
        (tuple(slot for each in group for slot in each.slots), joined(domain, group, not number))
        for number, group in enumerate(grouped(domain, record, clauses))
    ]
    slots, (name, *rest) = sentences[0]
    return [((*life.slots, *slots), (name, *life.words, *rest)), *sentences[1:]]


def linked(domain: PeopleDomain, clauses: Sequence[Predicate]) -> list[Predicate]:
    """ "is the child of A" and "is the child of B" become "is the child of A and B"."""
    merged = list(clauses[:1])
    for slots, words in clauses[1:]:
        before, relation = merged[-1], domain.relation(slots[0])
        start = next(place for place, word in enumerate(words) if is_placeholder(word))
        links = relation.after.get(before.slots[-1], ())
        ends_in_value = before.words[-1] == placeholder_of(before.slots[-1])
        if links and words[:start] in relation.leads and ends_in_value and before.words[0] != "'s":
            merged[-1] = Predicate(before.slots + slots, before.words + links[0] + words[start:])
        else:
            merged.append(Predicate(slots, words))
    return merged


def bracketed(
    domain: PeopleDomain, clauses: Sequence[Predicate]
) -> tuple[Predicate, Sequence[Predicate]]:
    """A birth and a death as "(1901 in Lune – 1984)", and the clauses that are left.

    It saves a sentence that would give only a date, or two round a life of a single clause.
    """
    if len(clauses) > 2 and clauses[0].words[:2] == _BORN and clauses[1].words[0] != "'s":
        birth, *between, death = clauses
        aside = (*birth.words[3:], "–", *death.words[2:])
        if aside in domain.asides and 1 in (len(death.slots), len(between)):
            return Predicate(birth.slots + death.slots, ("(", *aside, ")")), between
    return Predicate((), ()), clauses


def grouped(
    domain: PeopleDomain, record: Record, clauses: Sequence[Predicate]
) -> list[Sequence[Predicate]]:
    """The cheapest way to cut the clauses into sentences, by dynamic programming."""
    best: list[tuple[float, list[Sequence[Predicate]]]] = [(0, [])]  # for each number of clauses
    for end in range(1, len(clauses) + 1):
        ways = []
        for start in range(max(0, end - _MOST_CLAUSES), end):
            (so_far, groups), group = best[start], clauses[start:end]
            ways.append((so_far + _cost(domain, record, group, not start), [*groups, group]))
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def joined(domain: PeopleDomain, group: Sequence[Predicate], first: bool) -> Tokens:
    """One template for clauses that share their subject."""
    opening, predicates = _parts(domain, group, first)
    for place in range(len(predicates) - 1, 0, -1):
        predicates[place] = _without_shared_verb(predicates[place - 1], predicates[place])
    *most, last = predicates
    # A comma tells the "and" between two predicates from the one that may end a list.
    comma = (",",) * (len(most) > 1 or any("," in each or "and" in each for each in most))
    listed = [word for each in most for word in (",", *each)][1:]
    return *opening, *listed, *(*comma, "and") * bool(most), *last, "."


def _parts(
    domain: PeopleDomain, group: Sequence[Predicate], first: bool
) -> tuple[Tokens, list[Tokens]]:
    """The subject with whatever is embedded beside it, and the predicates that follow."""
    subject, (head, *rest) = placeholder_of(domain.subject), [each.words for each in group]
    if rest and _is_noun(head) and _is_noun(rest[0]):
        head = (*head, "and", *rest.pop(0)[1:])  # "is a poet and a member of ..."
    elif rest and first and _defines(domain, group[0]):
        if len(rest) == 1 and rest[0][:2] == _BORN:
            return (subject,), [(*head, ",", *rest[0][1:])]  # "is a poet, born in Lune"
        return (subject, *head, "who"), rest
    elif rest and head[:2] == _BORN and _is_noun(rest[0]) and rest[0][1] == "the":
        head = (*head, ",", *rest.pop(0)[1:])  # "was born in Lune, the son of ..."
    if rest and _is_modifier(head) and not first and not _is_death(domain, group[-1]):
        return (*head[1:], ",", subject), rest  # "Born in Lune, Quill ..."
    return (subject,), [head, *rest]


def _without_shared_verb(before: Tokens, words: Tokens) -> Tokens:
    """After "has served as mayor", "has served in the army" needs only "in the army"."""
    verb = next((place for place, word in enumerate(words) if word in PREPOSITIONS), 0)
    shared = words[:verb] == before[:verb] and PREPOSITIONS.intersection(before[verb : verb + 1])
    return words[verb:] if shared else words


def _cost(domain: PeopleDomain, record: Record, group: Sequence[Predicate], first: bool) -> float:
    values = [value for each in group for slot in each.slots for value in record.facts[slot]]
    length = sum(len(each.words) - len(each.slots) for each in group)
    length += sum(len(value.split()) for value in values)
    cost = 1 + (length / _LONG) ** 2
    if len(group) == 1:
        return cost
    stages = [min(place_in_life(domain, record, slot) for slot in each.slots)[0] for each in group]
    deaths = [_is_death(domain, each) for each in group]
    only_born = all(domain.relation(slot).event == BIRTH for slot in group[0].slots)
    sudden_death = deaths[-1] and not deaths[0] and not (only_born and deaths[1])
    opening, (first_verb, *verbs) = _parts(domain, group, first)
    late = [first_verb, *verbs] if opening[-1] == "who" else verbs
    origins = [each.words for each, stage in zip(group, stages, strict=True) if stage == 1]
    modifiers = sum(_is_modifier(words) and words in origins for words in late)
    if sudden_death or len(verbs) > 2 or any(each.words[0] == "'s" for each in group):
        return float("inf")
    fronted = domain.by_placeholder.get(opening[-3]) if opening[-2:-1] == (",",) else None
    echo = fronted and record.facts[fronted.name][-1].endswith(short_name(domain, record))
    lists = sum(len(record.facts[each.slots[-1]]) - 1 for each in group[:-1])
    return (
        cost
        + _NEW_STAGE * sum(a != b for a, b in pairwise(filter(None, stages)))
        + _THIRD_VERB * (len(verbs) + ("," in first_verb) > 1)
        + _EARLY_LIST * lists
        + _ECHO * bool(echo and not record.pronoun)
        + _LATE_MODIFIER * (modifiers + bool(verbs and _is_noun(first_verb)))
    )


def _is_noun(words: Tokens) -> bool:
    """Whether a predicate is "is a ..." or "was the ...", after any dates in brackets."""
    verb = words.index(")") + 1 if words[0] == "(" and ")" in words else 0
    return words[verb : verb + 2] in _IS_A


def _is_modifier(words: Tokens) -> bool:
    """Whether it could stand before the subject, without its verb."""
    return words[0] != "(" and (_is_noun(words) or words[:2] in (_BORN, ("was", "educated")))


def _defines(domain: PeopleDomain, clause: Predicate) -> bool:
    """Whether "who" may follow, as it may "is a poet" and "is a citizen of Lune"."""
    kind = domain.relation(clause.slots[-1]).kind
    return kind in ("role", "nationality") and _is_noun(clause.words)


def _is_death(domain: PeopleDomain, clause: Predicate) -> bool:
    return all(domain.relation(slot).event not in ("", BIRTH) for slot in clause.slots)
