"""Where a draft repeats the words of our own prompt, and not those of its data."""

import re

from mr2text.beyond.checking.facts import facts_of
from mr2text.data.mr import DEFAULT_ACT, MR
from mr2text.english.finding import masked
from mr2text.english.words import Span, spaced

from .copies import copied_spans

_OURS = re.compile(
    r"""\b(?:describe|go[ ]on|purpose|instruction)[ ]?:
      | (?:^|(?<=[.!?][ ]))(?:describe|go[ ]on(?![ ](?:an?|the|to)\b))\b
      | write[ ]a[ ]sentence | the[ ]following[ ]data | rewrite[ ]the[ ]facts
      | state[ ]every[ ]fact | copy[ ]names[ ]and[ ]numbers | reply[ ]with[ ]the[ ]paragraph""",
    re.VERBOSE | re.IGNORECASE,
)


def echoes(mr: MR, text: str) -> list[Span]:
    """ "Go on:", an act as a label, and a triple as it was listed. The data may have such words."""
    own = masked(text, copied_spans(mr, text))
    facts = facts_of(mr)
    labels = {word for fact in facts for word in fact.property.split()}
    found = [it.span() for it in _OURS.finditer(own) if it[0].lower().strip(" :") not in labels]
    listed = [f"{spaced(each.act)}:" for each in mr.acts or [mr] if each.act != DEFAULT_ACT]
    listed += [f"{fact.subject or 'it'}, {fact.property}, {fact.value}" for fact in facts]
    listed += [f"about {subject};" for subject in {fact.subject for fact in facts} if subject]
    for words in listed:
        found += [it.span() for it in re.finditer(rf"\b{re.escape(words)}", text, re.IGNORECASE)]
    return found
