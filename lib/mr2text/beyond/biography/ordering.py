"""Document planning: which facts need words, and their order in a life."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mr2text.data.mr import MR
from mr2text.english.finding import holds
from mr2text.english.words import phrase_of

from .domain import BIRTH, PeopleDomain, Relation
from .record import Record, is_part_of, record_of
from .wording import can_be_realised, role_words


def story_of(domain: PeopleDomain, mr: MR) -> Record:
    """The record with the person's role first, then its slots and their values in order of time."""
    record = record_of(domain, mr)
    facts, said = {}, list[str]()
    for slot, values in record.facts.items():
        if (relation := domain.relation(slot)).kind == "role":
            roles = role_words(domain, record, slot)
            if all(role in said or is_part_of(role, said) for role in roles):
                continue  # chess, for a chess player or a chess coach
            said += roles
        facts[slot] = _by_year(domain, _as_given(relation, values, mr.values(slot)))
        facts[slot].sort(key=lambda value: not holds(phrase_of(value), relation.early))
    order = sorted(facts, key=lambda slot: place_in_life(domain, record, slot))
    return replace(record, facts={slot: facts[slot] for slot in order})


def place_in_life(domain: PeopleDomain, record: Record, slot: str) -> tuple[int, int]:
    """(stage, place in it). Stage 0 says who the person is; the domain file lists the others."""
    relation = domain.relation(slot)
    if relation.kind == "role" and can_be_realised(domain, record, slot):
        return 0, 0
    for number, stage in enumerate(domain.stages, 1):
        if slot in stage:
            return number, stage.index(slot)
    if relation.event == BIRTH:
        return 1, -1
    # What no stage lists comes just before the last, which is the death.
    last = max(len(domain.stages), 3)
    return (last, len(domain.relations)) if relation.event else (last - 1, len(domain.relations))


def is_coherent(domain: PeopleDomain, record: Record, plan: Sequence[str]) -> bool:
    """Whether a clause keeps to one stage. A role may bring a nationality, birth and death."""
    stages = {slot: place_in_life(domain, record, slot)[0] for slot in plan}
    if 0 not in stages.values():
        return len(set(stages.values())) <= 1
    others = (domain.relation(slot) for slot, stage in stages.items() if stage)
    life = [
        each.name for each in domain.of_kind("date") if each.event and each.name in record.facts
    ]
    whole_life = len({slot in plan for slot in life}) < 2  # "(born 1900)" is for the living
    return whole_life and all(each.kind == "nationality" or each.event for each in others)


def _by_year(domain: PeopleDomain, values: list[str]) -> list[str]:
    """Values whose year is known change places among themselves."""
    years = {
        value: year
        for value in values
        if (year := domain.years.get(phrase_of(value)) or _year_in(value))
    }
    dated = iter(sorted(years, key=years.__getitem__))
    return [next(dated) if value in years else value for value in values]


def _year_in(value: str) -> int:
    year = re.search(r"\b(1\d|20)\d\d\b", value)
    return int(year[0]) if year else 0


def _as_given(relation: Relation, parts: list[str], given: list[str]) -> list[str]:
    """Read as a list, "Oak College, University of Lune" would claim two places of study."""
    if len(given) > 1 or not relation.heads:
        return parts
    names = list(map(phrase_of, parts))
    universities = [name for name in names if "university" in name]
    has_parts = len(universities) == 1 and universities[0][:2] == ("university", "of")
    return given if has_parts or not holds(names[0], relation.heads) else parts
