"""What a text says: the aligner's first half."""

from bisect import bisect_left

from mr2text.data.mr import MR
from mr2text.english.sentences import ends_initial
from mr2text.english.words import STOPS, Span, split_words
from mr2text.seams.alignment import Mention

from ..domain.schema import NO, YES, Domain
from .copies import claim_copies
from .gazetteer import CLAIMED, Match, Sense, gazetteer_of
from .negation import negated_matches
from .phrasing import Phrasing
from .scales import resolve_grades
from .special import resolve_special

_ABBREVIATIONS = {"st", "mr", "mrs", "dr", "approx", "vs"}


def find_mentions(
    domain: Domain, mr: MR, text: str, phrasing: Phrasing
) -> tuple[list[Mention], list[Span]]:
    """A text's mentions, in order, and its sentences. The MR supplies names and breaks ties."""
    words = split_words(text)
    copies, keys = claim_copies(domain, mr, text, words)
    for place in domain.acts[mr.act].cue_in(keys):
        # "There are no cheap ones" denies the match, not the price.
        if keys[place] not in STOPS and keys[place] not in domain.fillers:
            keys[place] = CLAIMED
    found = sorted([*copies, *gazetteer_of(domain).scan(keys)])
    matches = resolve_grades(resolve_special(domain, mr, found, keys), keys)
    matches = phrasing.statements(matches, keys)
    deniable = [match for match in matches if not domain.is_free(match.senses[0].slot)]
    negated = negated_matches(domain, deniable, keys, phrasing.apart)
    stops = [i for i, key in enumerate(keys) if key in STOPS and _ends_sentence(keys, i)]
    stops = [i for i in stops if not ends_initial(text, words.spans[i][0])]

    # In "an average rating of 5 out of 5", "average" yields to the other mention of its slot.
    vague = {match for match in matches if tuple(keys[match.start : match.end]) in domain.vague}
    exact = {match.senses[0].slot for match in matches if match not in vague}

    mentions = []
    for match in matches:
        role, slot, value = _likeliest_sense(domain, mr, match)
        denied = match in negated and role != "special"
        # A topic says something only under a negation: "no children", but not "children".
        idle = role == "ignored" or (role == "topic" and not denied)
        if idle or (match in vague and match.senses[0].slot in exact):
            continue
        if domain.slots[slot].kind == "boolean" and denied:
            value, denied = (NO if value == YES else YES), False
        start, end = words.spans[match.start][0], words.spans[match.end - 1][1]
        sentence = bisect_left(stops, match.start)
        mentions.append(Mention(slot, value, start, end, sentence, role, denied))

    firsts, lasts = [0, *(stop + 1 for stop in stops)], [*stops, len(keys) - 1]
    sentences = [
        (words.spans[first][0], words.spans[last][1])
        for first, last in zip(firsts, lasts, strict=True)
        if first <= last
    ]
    return mentions, sentences


def _likeliest_sense(domain: Domain, mr: MR, match: Match) -> Sense:
    """Of a phrase that can mean several things, the meaning that the MR asks for."""
    for sense in match.senses if len(match.senses) > 1 else ():
        if any(domain.slots[sense.slot].agree(sense.value, v) for v in mr.values(sense.slot)):
            return sense
    return match.senses[0]


def _ends_sentence(keys: list[str], index: int) -> bool:
    """Whether the word at `index` is the last stop, question mark or exclamation mark of a run."""
    if keys[index] not in STOPS or (index and keys[index - 1] in _ABBREVIATIONS):
        return False
    return index + 1 == len(keys) or keys[index + 1] not in (*STOPS, ",")
