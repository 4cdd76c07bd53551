"""Among a tuned model's right drafts, the one that its other drafts agree with most."""

from collections.abc import Iterable

from mr2text.beyond.faithful.consensus import Consensus
from mr2text.english.tokens import tokenise
from mr2text.seams.candidates import Candidate
from mr2text.seams.method import right_ones
from mr2text.slug2slug.decoding import Decoding

from .judging.usage import Usage


def by_agreement(usage: Usage, candidates: Iterable[Candidate], texts: int) -> Iterable[Candidate]:
    """An act whose examples are questions gets a question, if there is a right one."""
    if not (pool := list(candidates)):
        return []
    tokens = {each.text: tuple(tokenise(each.text.lower())) for each in pool}
    crowd = Consensus(list(tokens.values()), Decoding.length_share)
    asks = pool[0].alignment.mr.act in usage.questions
    pool.sort(key=lambda each: (asks and "?" not in each.text, -crowd.score(tokens[each.text])))
    return right_ones(pool, texts)
