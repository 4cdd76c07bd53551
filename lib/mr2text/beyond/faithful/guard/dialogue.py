"""The guard's rules for dialogue: the act itself, and which value belongs to what."""

from collections.abc import Iterator
from itertools import pairwise

from mr2text.english.grammar import BE_OR_HAVE
from mr2text.english.words import phrase_of
from mr2text.slug2slug.aligner.gazetteer import MARKER_ROLES, Match, gazetteer_of
from mr2text.slug2slug.aligner.labels import FAR, cues_of, distance
from mr2text.slug2slug.aligner.slots import owners_in_text

from .reading import Reading

_VERBS = {*BE_OR_HAVE, "comes", "come"}
_CONTRASTS = {"while", "whereas", "compared", "or"}


def unperformed_act(reading: Reading) -> Iterator[str]:
    """A recommendation must recommend, and a question must ask."""
    alignment, act, name = reading.alignment, reading.act, reading.alignment.mr.act
    if act.cues and not reading.act_cue:
        yield f"nothing marks it as {name}"
    if act.question and not alignment.text.endswith("?"):
        yield "it is not a question"
    informative = {span.sentence for span in alignment.spans}
    if act.one_sentence and len(informative) > 1:
        yield f"a second sentence is outside the {name}"
    if act.one_sentence and _leaves_its_clause(reading.keys):
        yield f"a second verb is outside the {name}"


def _leaves_its_clause(keys: list[str]) -> bool:
    """ "The only one with X and is cheap" does not say that it is the only cheap one with X."""
    for key, after in pairwise(keys):
        if key in ("that", "which") and after != "you":
            return False
        if key in ("and", ",") and after in _VERBS:
            return True
    return False


def spliced_comparison(reading: Reading) -> Iterator[str]:
    """Two subjects in one sentence need a word between them that sets one against the other."""
    domain, alignment = reading.domain, reading.alignment
    subjects = [span for span in alignment.spans if domain.slots[span.slot].subject]
    for one, other in pairwise(subjects):
        if one.sentence == other.sentence and one.value != other.value:
            start, _ = alignment.sentences[one.sentence]
            before = phrase_of(alignment.text[start : other.start])
            if not _CONTRASTS.intersection(before):
                yield "two sentences run together"


def unpaired_values(reading: Reading) -> Iterator[str]:
    """In a comparison, the aligner lets a value pass if its owner is unclear. Here it may not."""
    domain, alignment = reading.domain, reading.alignment
    if len(groups := domain.by_subject(alignment.mr)) < 2:
        return
    owners = owners_in_text(domain, alignment.spans)
    for group in groups:
        (subject,) = (slot for slot in group if domain.slots[slot.name].subject)
        for slot in (slot for slot in group if slot != subject and not domain.is_free(slot.name)):
            if subject.value not in map(owners.get, alignment.support.get(slot, ())):
                yield f"{slot.name} is not clearly that of {subject.value}"


def unlabelled_values(reading: Reading) -> Iterator[str]:
    """A value needs its slot's name beside it, and that name needs its value."""
    domain, keys = reading.domain, reading.keys
    if not domain.markers and not any(slot.copied and slot.cues for slot in domain.slots.values()):
        return
    found = list(gazetteer_of(domain).scan(keys))
    copies: dict[str, list[Match]] = {}
    stated: set[int] = set()
    for span in reading.alignment.spans:
        stated.update(places := reading.places(span))
        if span.rule == "copy":
            slot, copy = domain.slots[span.slot], Match(places[0], places[-1] + 1, ())
            copies.setdefault(slot.name, []).append(copy)
            unclaimed = [cue for cue in cues_of(slot.name, found) if cue.start not in stated]
            if slot.needs_cue(span.value) and distance(keys, *copy[:2], unclaimed) == FAR:
                yield f"{slot.name} is not named beside its value"
    stated.update(reading.act_cue)
    for match in (match for match in found if match.start not in stated):
        own = sorted(copy for sense in match.senses for copy in copies.get(sense.slot, ()))
        is_cue = match.role == "cue" and domain.slots[match.senses[0].slot].copied
        if match.role in MARKER_ROLES or (is_cue and distance(keys, *match[:2], own) == FAR):
            yield f"{' '.join(keys[match.start : match.end])!r} belongs to no value"
