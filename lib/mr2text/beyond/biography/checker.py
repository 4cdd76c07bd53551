"""Checking a finished biography against its record. It knows nothing of how the text was made."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from mr2text.data.mr import MR, Slot
from mr2text.english.finding import holds
from mr2text.english.grammar import PREPOSITIONS
from mr2text.english.numbers import is_number
from mr2text.english.sentences import sentences_of
from mr2text.english.words import STOPS, Phrase, Words, phrase_of, split_words
from mr2text.seams.alignment import Alignment, Mention
from mr2text.slug2slug.aligner.gazetteer import CLAIMED

from .domain import BIRTH, WORDLESS, PeopleDomain, Relation, rewritten
from .record import Record, is_part_of, record_of, without_tail
from .referring import short_name
from .values import Finder, Found, events_before
from .wording import table_word

OTHER_NAME, OTHER_NUMBER = "other name", "other number"  # in `added`, where no slot can be named
PLACEHOLDER, PRONOUN, DANGLING = "a placeholder", "a wrong pronoun", "a dangling preposition"
TENSE = "'is' for someone who has died"

_VALUES_STOP = re.compile(r"(?:\.|(?<=\.))(?= [A-Z])")
_OPENERS = {
    *PREPOSITIONS,
    *"a an the he she it they his her their its this that these there after before when while "
    "since between born although however but and also later both".split(),
}


class Reading(NamedTuple):
    alignment: Alignment
    objections: list[str]
    values: int  # how many of the record's values need words
    stated: int  # and how many of those stand in their own relation


def align_biography(domain: PeopleDomain, mr: MR, text: str) -> Alignment:
    return read_biography(domain, mr, text).alignment


def biography_objections(domain: PeopleDomain, alignment: Alignment) -> list[str]:
    return read_biography(domain, alignment.mr, alignment.text).objections


def read_biography(domain: PeopleDomain, mr: MR, text: str) -> Reading:
    record, words = record_of(domain, mr), split_words(text)
    # The surname may also be one of the record's values, as Jack Lune may be from Lune.
    surname = Slot(domain.subject, short_name(domain, record))
    found = list(Finder(domain, mr.with_slots([*mr.slots, surname]), tables=True).scan(words.keys))
    keys = list(words.keys)  # with the record's own words blanked out: they prove nothing
    for start, end, _ in found:
        keys[start:end] = [CLAIMED] * (end - start)
    stops = _stops(text, words, found)
    events, lives = events_before(keys, set(stops)), _lives(text)

    spans: list[Mention] = []
    support: dict[Slot, list[Mention]] = {}
    misplaced: set[Slot] = set()
    for number, each in enumerate(found):
        sentence = bisect_left(stops, each.start)
        first = stops[sentence - 1] + 1 if sentence else 0
        place = words.spans[each.start][0], words.spans[each.end - 1][1]
        lead = _lead(domain, keys, first, each)
        event = _in_life(lives, place[0]) or events[each.start]
        said = tuple(words.keys[each.start : each.end])
        before_role = any(other.start == each.end for other in found[number + 1 : number + 2])
        before_role |= tuple(keys[each.end : each.end + 1]) in _roles(domain)
        fitting = [
            slot
            for slot in each.slots
            if _fits(domain, domain.relation(slot.name), slot.value, said, lead, event, before_role)
        ]
        misplaced.update(() if fitting else each.slots)
        spans.append(Mention(*(fitting or each.slots)[0], *place, sentence, "copy"))
        for slot in fitting:
            support.setdefault(slot, []).append(spans[-1])

    needed = [Slot(name, value) for name, values in record.facts.items() for value in values]
    roles = [slot for slot in needed if domain.relation(slot.name).kind == "role"]
    for role, longer in permutations(roles, 2):
        if longer in support and is_part_of(role.value, [without_tail(longer.value)]):
            support.setdefault(role, support[longer])
    unsaid = [
        slot
        for slot in (Slot(domain.subject, mr.values(domain.subject)[0]), *needed)
        if slot not in support
    ]
    loose = _without_labels(record, keys)
    alignment = Alignment(
        mr,
        text,
        missing=[slot.name for slot in unsaid if slot not in misplaced],
        wrong=[slot.name for slot in needed if slot in misplaced],
        added=list(
            dict.fromkeys(_unsupported(domain, loose, [text[a] for a, _ in words.spans], {*stops}))
        ),
        repeated=list(_repeated(domain, found, text, spans)),
        spans=spans,
        sentences=[
            (words.spans[before + 1][0], words.spans[end][1])
            for before, end in zip([-1, *stops], stops, strict=False)
        ],
        support=support,
    )
    stated = sum(slot in support for slot in needed)
    return Reading(alignment, list(_objections(domain, record, loose)), len(needed), stated)


def _stops(text: str, words: Words, found: list[Found]) -> list[int]:
    """The last word of each sentence. A stop inside a value ends none."""
    inside = {place for start, end, _ in found for place in range(start, end - 1)}
    ends = [end for _, end in sentences_of(text)]
    # The letter that ends "Lune F.C." or "World War I" is no initial of the name that follows.
    stops = (_VALUES_STOP.match(text, words.spans[each.end - 1][1]) for each in found)
    ends += [stop.end() for stop in stops if stop]
    lasts = (bisect_left(words.spans, (end,)) - 1 for end in ends)
    return sorted({place for place in lasts if place >= 0} - inside)


def _fits(
    domain: PeopleDomain,
    relation: Relation,
    value: str,
    said: Phrase,
    lead: Phrase,
    event: str,
    before_role: bool,
) -> bool:
    """Whether the value stands in its own relation."""
    if relation.kind in (*WORDLESS, "role") or said == phrase_of(table_word(relation, value)):
        return True
    if relation.kind == "nationality" and before_role and lead[-1:] == ("a",):
        return False  # "a Poland politician"
    if relation.event and event and relation.event != event:
        return False
    leads = _leads(domain)
    longest = next((lead[i:] for i in range(len(lead)) if lead[i:] in leads), ())
    return not longest or relation.name in leads[longest]


@lru_cache(maxsize=8)
def _leads(domain: PeopleDomain) -> dict[Phrase, set[str]]:
    """The slots that each phrase can govern. "Is a" starts too many things to tell."""
    leads: dict[Phrase, set[str]] = {}
    for relation in domain.relations.values():
        said = [phrase_of(relation.says.partition("{}")[0])] if relation.says else []
        variants = [rewritten(lead, each) for lead in said for each in domain.variants.values()]
        for lead in (*relation.leads, *said, *variants):
            lead = _undated(rewritten(lead, domain.plainer))
            if lead != ("is", "a"):
                leads.setdefault(lead, set()).add(relation.name)
    return leads


def _lead(domain: PeopleDomain, keys: list[str], first: int, found: Found) -> Phrase:
    words = tuple(keys[max(first, found.start - 8) : found.start])
    return _undated(rewritten(words, domain.plainer))


def _undated(lead: Phrase) -> Phrase:
    """ "Born on" and "born in" are one lead, and "the" is part of what follows."""
    lead = lead[:-1] if lead[-1:] == ("the",) else lead
    return (*lead[:-1], "in") if lead[-1:] == ("on",) else lead


def _lives(text: str) -> list[tuple[int, int, int]]:
    """The start, dash and end of each pair of brackets such as "(1901 – 1984)"."""
    return [
        (life.start(), life.start() + dash.start(), life.end())
        for life in re.finditer(r"\([^()]*\)", text)
        if (dash := re.search(" [-–—] |[–—]", life[0]))
        if not re.search(r"\b(born|died)\b", life[0])
    ]


def _in_life(lives: list[tuple[int, int, int]], place: int) -> str:
    """The birth stands before the dash, and the death after it."""
    if not (before := bisect_left(lives, (place,))) or place >= lives[before - 1][2]:
        return ""
    return BIRTH if place < lives[before - 1][1] else "death"


def _without_labels(record: Record, keys: list[str]) -> list[str]:
    """A plain sentence may quote a slot's name, and any sentence a part of the person's."""
    keys = [CLAIMED if key.isalpha() and key in _own_words(record) else key for key in keys]
    for label in (list(phrase_of(name.replace("_", " "))) for name in record.facts):
        for start in range(len(keys)) if label else ():
            if keys[start : start + len(label)] == label:
                keys[start : start + len(label)] = [CLAIMED] * len(label)
    return keys


def _own_words(record: Record) -> set[str]:
    return set(phrase_of(record.name)) - _OPENERS


@lru_cache(maxsize=8)
def _roles(domain: PeopleDomain) -> dict[Phrase, str]:
    """Every occupation that the domain knows, and the slot that it would belong to."""
    return {
        phrase: relation.name
        for relation in domain.of_kind("role")
        for phrase in (*relation.known, *map(phrase_of, relation.written.values()))
    }


def _unsupported(
    domain: PeopleDomain, keys: list[str], initials: list[str], stops: set[int]
) -> Iterator[str]:
    nation = next((relation.name for relation in domain.of_kind("nationality")), OTHER_NAME)
    known, end = _roles(domain) | dict.fromkeys(domain.nationalities, nation), 0
    for start, key in enumerate(keys):
        if start < end or key == CLAIMED:
            continue
        phrases = (tuple(keys[start : start + length]) for length in (4, 3, 2, 1))
        opens = start == 0 or start - 1 in stops
        if phrase := next((each for each in phrases if each in known), None):
            end = start + len(phrase)
            yield known[phrase]
        elif key[0].isdigit() or (is_number(key) and key not in ("one", "first")):
            yield OTHER_NUMBER
        elif initials[start].isupper() and not (opens and _is_ordinary(key)):
            end = start + 1
            while end < len(keys) and initials[end].isupper() and keys[end] != CLAIMED:
                end += 1
            yield OTHER_NAME


def _is_ordinary(opener: str) -> bool:
    return opener in _OPENERS or opener.endswith(("ing", "ly", "ed"))


def _repeated(
    domain: PeopleDomain, found: list[Found], text: str, spans: list[Mention]
) -> Iterator[str]:
    """Names and dates that stand more often than the record has them."""
    seen: Counter[tuple[Slot, ...]] = Counter()
    for each, span in zip(found, spans, strict=True):
        said = text[span.start : span.end]
        wordless = any(domain.relation(slot.name).kind in WORDLESS for slot in each.slots)
        if not wordless and not said.islower() and said.lower() not in _OPENERS:
            seen[tuple(each.slots)] += 1
            if seen[tuple(each.slots)] == len(each.slots) + 1:
                yield span.slot


def _objections(domain: PeopleDomain, record: Record, keys: list[str]) -> Iterator[str]:
    if re.search(r"\[ \S*( _ \S*)* \]|< unk >", " ".join(keys)):
        yield PLACEHOLDER
    others = (each for word, each in domain.pronouns.items() if word != record.pronoun)
    if any(holds(keys, pronoun.words) for pronoun in others):
        yield PRONOUN
    for key, after in zip(keys, [*keys[1:], "."], strict=False):
        unfinished = after in (*STOPS, ",", ")", "and") or (key, after) == ("from", "to")
        if key in (*PREPOSITIONS, "the", "a", "an") and unfinished:
            yield DANGLING
            break
    if record.dead and holds(keys, [("is", "a"), ("is", "an")]):
        yield TENSE
