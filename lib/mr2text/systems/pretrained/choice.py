"""Among a tuned model's right drafts, the one that its other drafts agree with most."""

from collections.abc import Iterable

from ...judges.usage import Usage
from ...text import tokenise
from ..candidates import Candidate
from ..decoding import Decoding
from ..method import right_ones
from ..slug2slug.consensus import Consensus


def by_agreement(usage: Usage, candidates: Iterable[Candidate], texts: int) -> Iterable[Candidate]:
    """An act whose examples are questions gets a question, if there is a right one."""
    if not (pool := list(candidates)):
        return []
    tokens = {each.text: tuple(tokenise(each.text.lower())) for each in pool}
    crowd = Consensus(list(tokens.values()), Decoding.length_share)
    asks = pool[0].alignment.mr.act in usage.questions
    pool.sort(key=lambda each: (asks and "?" not in each.text, -crowd.score(tokens[each.text])))
    return right_ones(pool, texts)
