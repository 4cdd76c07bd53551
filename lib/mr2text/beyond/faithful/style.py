"""Wordings that are true and common in a corpus, but read badly. A forecast would favour them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from mr2text.data.mr import name_key
from mr2text.english.grammar import BE_OR_HAVE
from mr2text.english.sentences import CONTRASTS
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.ensemble import Scorer

# Each word in capitals is a class that `_classes` takes from the domain. No WORD is a full stop.
_KINDS = {
    "a phrase hangs on the wrong noun": [
        r"(?!THING )WORD (with|that|which|called|named)",  # near X with a high rating
        r"NOUN \S+ed",  # serves Thai food located near X
        r"(with|for|has) ((?!(and|is|it) )WORD )+PLACE(?! the (WORD ){1,3}price )",
        r"\S+ly PLACE",  # is kid friendly near X
    ],
    "nouns are piled up": [
        r"QUALITY (?!FREE )WORD",  # a high price range pub
        r"NOUN HEAD|HEAD THING",  # a Thai food place, a high rating pub
        r"\d+ GRADED",  # a 5 out of 5 rated pub
        r"NOUN_VALUE (?!FREE )WORD HEAD",  # a seafood coffee shop
    ],
    "a noun stands without its value": [r"COMPANION NOUN"],  # offers food
    "a value stands without its noun": [r"of GRADE(?= (and|[.,]) )"],  # a rating of average
    "words say nothing": [
        r"THING (that|which) is PLACE",  # a pub that is located near X
        r"OUTRIGHT CUE",  # a cheap price range
    ],
    "a comparison stands before its noun": [r"the (more|less)"],  # the more than £30 price range
    "clauses are strung together": [
        r"and (WORD )*and",
        r", VERB(?!( WORD)* (,|and) VERB )",  # is cheap, has a view and a bar
        r"has ((?!BE )WORD )+and has",
        r"is not ((?!BE )WORD )+and is",
        r"HEAD (?=\S+ing )COMPANION (WORD )+and BE",  # is a pub serving Thai food and has a view
    ],
    "sentences are choppy": [r"has ((?!BE )WORD )+\. it has", r"\.( (WORD )+\.){3}"],
    "a contrast has no cause": [r"CONTRAST"],  # an MR states none
    "a phrase has no verb": [
        r", not|non",  # a cheap, not family-friendly pub
        r"\. CUE ((?!BE )WORD )*\.",  # Prices less than £20.
    ],
    "one thing becomes several": [r"they|their"],
    "a verb has the wrong subject": [r"QUALITY is (WORD )*and BE"],  # the range is high and has
    "an amount stands for the thing itself": [
        r"((?!QUALITY )WORD is|HEAD for) (more|less|[£$€])",  # it is less than £20
        r"is an? ((?!FILLER )WORD ){0,2}QUALITY(?= (FREE|\.) )",  # it is a high price range
    ],
    "an article is missing": [
        r"(has|with) an? (WORD )+and ((?!(FILLER|VERB) )WORD ){0,3}HEAD",  # a view and price range
    ],
    "an adjective stands for an adverb": [
        r"(?!(FREE|high|low|\S+ly) )[a-z]+ GRADED",  # moderate priced
    ],
    "a preposition does not suit its noun": [
        r"(at (an?|the)|(in|for) an?) (WORD ){0,2}HEAD",  # at a moderate price range
        r"in the WORD QUALITY of",
    ],
    "a verb is stiff": [r"provid(e|es|ing)"],
}


def clumsy_last(domain: Domain, score: Scorer) -> Scorer:
    """Scores run from 0 to 1, so a clumsy text is tried only when no other is right."""
    return lambda tokens: score(tokens) - len([*clumsy_wordings(domain, tokens)])


def clumsy_wordings(domain: Domain, tokens: Sequence[str]) -> Iterator[str]:
    """The kinds in a text, which may still have its placeholders."""
    text = f" {' '.join(tokens).lower()} "
    return (kind for kind, pattern in _patterns(domain).items() if pattern.search(text))


@lru_cache(maxsize=8)
def _patterns(domain: Domain) -> dict[str, re.Pattern[str]]:
    classes = _classes(domain)
    return {
        kind: re.compile(re.sub(r"[A-Z_]{2,}", lambda it: classes[it[0]], f" ({'|'.join(forms)}) "))
        for kind, forms in _KINDS.items()
    }


def _classes(domain: Domain) -> dict[str, str]:
    slots = domain.slots.values()
    companions = {word for slot in slots for word in slot.companions}
    cues = {word for slot in slots if slot.kind == "scalar" for cue in slot.cues for word in cue}
    scale = [each for slot in slots if slot.kind == "scalar" for each in slot.values.values()]
    cuisines = _one_of(name_key(slot.name) for slot in slots if "cuisine" in slot.features)
    words = {
        "HEAD": domain.heads,
        "THING": domain.heads - companions,  # pub, rating
        "QUALITY": domain.heads & companions,  # range
        "NOUN": {word for slot in slots for word in slot.nouns},  # food
        "GRADED": {word for word in cues if word.endswith("ed")},  # priced
        "CUE": cues,
        "GRADE": {" ".join(words) for each in scale for words in each.grades},  # high
        "OUTRIGHT": {
            w[0] for each in scale for w in each.phrases if len(w) == 1 and w[0].isalpha()
        },
        "CONTRAST": CONTRASTS,
        "COMPANION": companions,
        "FILLER": domain.fillers,
        "FREE": {*domain.fillers, *companions, ","},
        "BE": BE_OR_HAVE,
        "VERB": {*BE_OR_HAVE, "it", *(word for word in companions if word.endswith("s"))},
        "PLACE": {"near", "by", "located", "in"},
    }
    # A placeholder without the feature "cuisine" stands for a noun, such as "seafood".
    open_classes = {"WORD": r"(?!\. )\S+", "NOUN_VALUE": rf"slot_(?!\S*cuisine_)\S*{cuisines}"}
    return open_classes | {name: _one_of(each) for name, each in words.items()}


def _one_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words))) or '(?!)'})"
