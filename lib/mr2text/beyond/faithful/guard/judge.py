"""The faithful method's judge."""

from functools import lru_cache

from mr2text.data import MR
from mr2text.seams.verdict import Judge, Verdict
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.delex.lexicalising import relexicalise
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.domain.sentences import domain_sentences

from .rules import objections


def guard_judge(domain: Domain) -> Judge:
    """The aligner and the guard. The domain file's own sentences answer to the aligner alone."""

    @lru_cache(maxsize=2)
    def own_sentences(mr: MR) -> list[str]:
        return [relexicalise(domain, mr, tokens) for tokens in domain_sentences(domain, mr)]

    def judge(mr: MR, text: str) -> Verdict:
        alignment = align_slots(domain, mr, text)
        against = objections(domain, alignment)
        return Verdict(alignment, [] if against and text in own_sentences(mr) else against)

    return judge
