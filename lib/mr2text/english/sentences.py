"""Where sentences and clauses end."""

import re
from collections.abc import Iterator

from .grammar import FUNCTION_WORDS
from .words import Span

CONTRASTS = frozenset("but yet while whilst whereas although though however".split())
COORDINATORS = frozenset({"and", "or"})
RELATIVES = frozenset({"which", "that", "who", "whose", "where"})
CLAUSE_OPENERS = CONTRASTS | {"and", "because", "since"}
JOINERS = CLAUSE_OPENERS | COORDINATORS | RELATIVES  # a phrase ends before each of these

_ABBREVIATIONS = "Mr Mrs Ms Dr Prof St Mt Jr Sr No no Nr vs approx Inc Ltd Co Corp Ave Rd ft"
_ABBREVIATIONS += " Jan Feb Mar Apr Aug Sep Sept Oct Nov Dec"
_SHORT = re.compile(rf"(?:(?<![\w°/])[A-Z]|\.[A-Za-z]|\b(?:{'|'.join(_ABBREVIATIONS.split())}))$")
_STOP = re.compile(r"""[.!?]+["”’')*]*+(?=\s++["“(*]*+(?P<next>[^\sa-z][\w.]*))|\n""")
_SUBJECTS = "it|its|he|his|she|her|they|their|there|you"
_AUXILIARIES = "is|are|was|were|has|have|had|does|do|did|can|will"
_CLAUSE_END = re.compile(
    rf"""; | ,?[ ](?:{"|".join(sorted(CLAUSE_OPENERS))})
         (?=[ ](?:{_SUBJECTS})[ ] | (?<=,[ ]and|,[ ]but)[ ](?:the|an?)[ ](?:[^\s,]+[ ]){{1,4}}
            (?:{_AUXILIARIES})[ ])""",
    re.VERBOSE,
)
_PART_END = re.compile(
    rf""",?[ ](?:{"|".join(sorted(CONTRASTS - {"yet"}))}
              |as[ ]well[ ]as|followed[ ]by|before|after)[ ]
       | ,[ ](?:with|which|and(?=[ ][a-z]))[ ]""",
    re.VERBOSE,
)


def sentences_of(text: str) -> list[Span]:
    """Each sentence or line, without the space around it."""
    ends = [stop.end() for stop in _STOP.finditer(text) if not _abbreviates(text, stop)]
    return list(_trimmed(text, zip([0, *ends], [*ends, len(text)], strict=True)))


def is_closed(text: str) -> bool:
    """Whether it ends as a sentence does. A closing quotation mark will do."""
    return text.rstrip().rstrip("’')").endswith(tuple('.!?"”'))


def clauses_of(text: str, sentence: Span) -> list[Span]:
    """The stretches of a sentence that have a subject of their own, without the words between."""
    return _between(_CLAUSE_END, text, sentence)


def parts_of(text: str, clause: Span) -> list[Span]:
    """Smaller ones, which may share a subject: "It is cheap, but small, with no garden"."""
    return _between(_PART_END, text, clause)


def _between(joint: re.Pattern[str], text: str, span: Span) -> list[Span]:
    cuts = [at for cut in joint.finditer(text, *span) for at in cut.span()]
    starts, ends = [span[0], *cuts[1::2]], [*cuts[::2], span[1]]
    return list(_trimmed(text, zip(starts, ends, strict=True)))


def ends_initial(text: str, place: int) -> bool:
    """Whether the stop at `place` is that of an initial, as in "J. R. Smith"."""
    stop = _STOP.match(text, place)
    return bool(stop and text[place - 1 : place].isupper() and _abbreviates(text, stop))


def _abbreviates(text: str, stop: re.Match[str]) -> bool:
    """In "rated A. It is cheap", the next word shows that the stop also ends a sentence."""
    short = stop[0] == "." and _SHORT.search(text, max(0, stop.start() - 8), stop.start())
    return bool(short) and stop["next"].lower() not in FUNCTION_WORDS


def _trimmed(text: str, spans: Iterator[Span]) -> Iterator[Span]:
    for start, end in spans:
        if kept := text[start:end].lstrip():
            yield end - len(kept), end - len(kept) + len(kept.rstrip())
