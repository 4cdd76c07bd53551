"""Referring expressions: what each sentence calls the person."""

import re
from collections.abc import Iterable, Iterator, Sequence

from mr2text.english.words import phrase_of

from .domain import PeopleDomain
from .record import Record

_PARTICLES = set(
    "al bin da das de del della den der des di do dos du el la le st. ten ter van von zu".split()
)
_GENERATION = re.compile(r",? (Jr|Sr)\.?$|(?<=\w) (II|III|IV)$")
_REIGN = re.compile(r"\b[IVX]+$|^(Prince|Princess|King|Queen|Pope|Saint|Emperor|Empress) |Emperor$")
_PEER = re.compile(r"\d+(st|nd|rd|th) |Baron|Viscount|Lord|Lady|Countess|Earl|[JS]r\b")


def referring_expressions(
    domain: PeopleDomain, record: Record, plans: Iterable[Sequence[str]]
) -> Iterator[str]:
    """The subject of each sentence: first the full name, then a pronoun or else the surname.

    A pronoun needs a gender in the record, and no other person in the sentence before. It never
    opens three sentences in a row.
    """
    before, mention, surname = "", record.name, short_name(domain, record)
    for plan in plans:
        yield mention
        rival = any(domain.relation(slot).kind == "person" for slot in plan)
        use_pronoun = record.pronoun and not rival and {before, mention} != {record.pronoun}
        before, mention = mention, record.pronoun if use_pronoun else surname


def short_name(domain: PeopleDomain, record: Record) -> str:
    """The surname. Someone who has none, as Joan of Lune has not, keeps their given names."""
    name, _, title = record.name.partition(", ")
    if record.family_name and f" {record.family_name} " in f" {name} ":
        return record.family_name
    given = re.split(r" (?:of|the) ", name)[0]
    words = _GENERATION.sub("", name).split() if len(name.split()) > 2 else name.split()
    if given != name or _REIGN.search(" ".join(words)) or (title and not _PEER.match(title)):
        return given
    korean = len(words) == 2 and re.fullmatch(r"[A-Z][a-z]{0,5}-[a-z]{1,6}", words[1])
    if len(words) == 1 or korean or phrase_of(words[0]) in domain.surnames_first:
        return words[0]
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in _PARTICLES:
        start -= 1
    if start > 2 and words[start - 1] in ("y", "i"):
        start -= 2  # Ortega y Gasset
    surname = " ".join(words[start:])
    return surname if re.search(r"[^\W\d]{2}", surname) else name
