"""The rule for scalar slots: a grade such as "high" belongs to the nearest cue, such as "price"."""

from .gazetteer import Match, Sense, within

MAX_DISTANCE = 4
CLAUSE_BREAKS = {",", "and", "but", "with", "while", "yet", "although", "though", "however"}
_SENTENCE_BREAKS = {".", "!", "?", ";"}


def resolve_grades(matches: list[Match], keys: list[str]) -> list[Match]:
    """Give each grade the slot of its cue. Grades without a cue, and the cues, drop out."""
    copies = [match for match in matches if match.role == "copy"]
    cues = [match for match in matches if match.role == "cue" and not _is_taken(match, copies)]
    resolved = [match for match in matches if match.role not in ("cue", "grade")]
    taken: dict[Match, Match] = {}
    for grade in (match for match in matches if match.role == "grade"):
        reached = within(MAX_DISTANCE, grade.start, grade.end, cues)
        near = [(_distance(grade, cue, keys), cue) for cue in reached if _senses(grade, cue)]
        # On a tie the cue after the grade wins, as in "high price low rating".
        distance, cue = min(near, key=lambda n: (n[0], -n[1].start), default=(None, grade))
        if distance is not None and distance <= MAX_DISTANCE:
            resolved.append(grade._replace(senses=_senses(grade, cue)))
            taken[cue] = grade
    stated = {sense.slot for match in resolved for sense in match.senses}
    for cue in cues:
        for other in filter(taken.__contains__, within(1, cue.start, cue.end, cues)):
            grade = taken[other]
            # In "low prices and ratings" one grade serves two cues.
            if cue.senses[0].slot not in stated and _between(cue, other, keys) == ["and"]:
                shares = (grade.start < other.start) == (other.start < cue.start)
                if shares and _senses(grade, cue):
                    resolved.append(grade._replace(senses=_senses(grade, cue)))
    return sorted(resolved)


def _is_taken(cue: Match, copies: list[Match]) -> bool:
    """In "a good laptop, standard battery rating", "good" is not the battery's."""
    near = within(1, cue.start, cue.start, copies)
    return any(copy.end <= cue.start and _senses(copy, cue) for copy in near)


def _senses(grade: Match, cue: Match) -> tuple[Sense, ...]:
    slots = {sense.slot for sense in cue.senses}
    return tuple(sense for sense in grade.senses if sense.slot in slots)


def _between(one: Match, other: Match, keys: list[str]) -> list[str]:
    return keys[min(one.end, other.end) : max(one.start, other.start)]


def _distance(grade: Match, cue: Match, keys: list[str]) -> float:
    between = _between(grade, cue, keys)
    if _SENTENCE_BREAKS.intersection(between):
        return float("inf")
    return gap_size(between)


def gap_size(between: list[str]) -> int:
    """How far these words part a grade from a cue. The end of a clause counts as three."""
    return len(between) + 2 * sum(key in CLAUSE_BREAKS for key in between)
