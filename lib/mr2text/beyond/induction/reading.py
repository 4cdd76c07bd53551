"""How an induced domain reads texts. Its phrases are fragments, and its cues are few."""

from dataclasses import replace
from functools import partial

from mr2text.beyond.faithful.guard.rules import INDUCED_RULES, broken_rules
from mr2text.slug2slug.aligner.gazetteer import Match
from mr2text.slug2slug.aligner.negation import in_one_scope
from mr2text.slug2slug.aligner.phrasing import Phrasing
from mr2text.slug2slug.aligner.slots import align_by_phrases
from mr2text.slug2slug.domain.schema import Domain


def _joined(matches: list[Match], keys: list[str]) -> list[Match]:
    """ "Friendly" + "children" is one statement, not two."""
    joined: list[Match] = []
    for match in matches:
        if joined and match.role != "copy" and in_one_scope(keys[joined[-1].end : match.start]):
            earlier = {sense[1:] for sense in joined[-1].senses if sense.role != "copy"}
            if shared := tuple(sense for sense in match.senses if sense[1:] in earlier):
                joined[-1] = Match(joined[-1].start, match.end, shared)
                continue
        joined.append(match)
    return joined


def _of_two_slots(one: Match, other: Match) -> bool:
    """In "dogs are not allowed", both words may be phrases for one slot."""
    return one.senses[0].slot != other.senses[0].slot


FRAGMENTS = Phrasing(_joined, _of_two_slots)


def with_induced_reading(domain: Domain) -> Domain:
    aligner = partial(align_by_phrases, phrasing=FRAGMENTS)
    return replace(domain, aligner=aligner, guard=partial(broken_rules, rules=INDUCED_RULES))
