"""Values that no word states: `dontcare`, `none`, and the empty one that a question asks for.

A text names the slot, and a marker gives the value: "any" + "price range", "no information on" +
"the color". Like a negation, a marker has a scope, which runs on through a list.
"""

from collections.abc import Iterator

from mr2text.data.mr import MR
from mr2text.english.words import STOPS

from ..domain.schema import ASKED, Domain
from .gazetteer import MARKER_ROLES, Match, Role, Sense, within
from .labels import cues_of, distance
from .negation import is_negator

_MAX_GAP = 7
_SCOPE_ENDS = {*STOPS, "but", "we", "while", "then"}
_AFTER_ANY = {"number", "numbers", "amount", "kind", "type", "size", "of", "the", "our"}
_LIST_WORDS = {",", "and", "or", "about", "range", "size", *_AFTER_ANY}


def resolve_special(domain: Domain, mr: MR, matches: list[Match], keys: list[str]) -> list[Match]:
    """The matches, with each that a marker reaches turned into a mention of the marker's value."""
    asks = domain.acts[mr.act].asks
    if not domain.markers and not asks:
        return matches
    resolved = dict(zip(matches, matches, strict=True))
    row = [m for m in matches if m.role != "grade" and not domain.is_free(m.senses[0].slot)]
    for place, marker in enumerate(row):
        if marker.role not in MARKER_ROLES:
            continue
        resolved[marker] = marker._replace(senses=(Sense("ignored"),))
        if marker.role == "just_before":
            del resolved[marker]  # so that the negation of "not have any ports" passes through
            if any(map(is_negator, keys[max(0, marker.start - 4) : marker.start])):
                continue
        for role, _, value in marker.senses:
            if reached := list(_scope(domain, row, place, role, keys)):
                resolved |= {match: _with_value(match, value) for match in reached}
                first, opening = resolved[reached[0]], role != "after"
                wider = {"start": marker.start} if opening else {"end": marker.end}
                resolved[reached[0]] = first._replace(**wider)  # type: ignore[arg-type]
                resolved.pop(marker, None)
                break
    if asks:  # "small or large?" asks for a size, and states none
        given = {name for name, value in mr.slots if value != ASKED}
        for match in row:
            if match.senses[0].slot and match.senses[0].slot not in given:
                resolved[match] = _with_value(match, ASKED)
    return sorted(resolved.values())


def _with_value(match: Match, value: str) -> Match:
    return match._replace(senses=tuple(Sense("special", s.slot, value) for s in match.senses))


def _scope(
    domain: Domain, row: list[Match], place: int, role: Role, keys: list[str]
) -> Iterator[Match]:
    last, first = row[place], True
    places = range(place - 1, -1, -1) if role == "after" else range(place + 1, len(row))
    for match in map(row.__getitem__, places):
        slot = domain.slots.get(match.senses[0].slot)
        gap = keys[min(last.end, match.end) : max(last.start, match.start)]
        if slot is None or len(gap) > _MAX_GAP or not _SCOPE_ENDS.isdisjoint(gap):
            return
        if slot.kind == "boolean":
            linked = _links_boolean(gap, role, first)
        else:
            linked = match.role == "cue" and not _has_value(match, row, keys)
        if first and role != "before":
            linked &= _AFTER_ANY.issuperset(gap) if role == "just_before" else len(gap) < 3
        if not linked:
            return
        yield match
        last, first = match, False


def _links_boolean(gap: list[str], role: Role, first: bool) -> bool:
    """Out of scope, "USB ports" means yes. So "any size and USB ports" is read as yes."""
    if first:
        return "," not in gap
    if role == "after":
        return False
    listed = _LIST_WORDS.issuperset(gap) and (role == "before" or "or" in gap)
    return listed or "whether" in gap or (role == "before" and gap[-1:] != ["if"] and "if" in gap)


def _has_value(cue: Match, row: list[Match], keys: list[str]) -> bool:
    near = within(1, cue.start, cue.end, row)
    own = [m for m in near if m.role == "copy" and cues_of(m.senses[0].slot, [cue])]
    return distance(keys, cue.start, cue.end, own) < 2
