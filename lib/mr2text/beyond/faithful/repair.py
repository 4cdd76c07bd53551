"""The faithful method's last resort: one sentence at a time, through the position slot of §4.2."""

from collections.abc import Iterator, Mapping, Sequence

from mr2text.data import MR, Slot
from mr2text.english.tokens import Tokens
from mr2text.neural import EncoderDecoder
from mr2text.slug2slug.decoding import Decoding
from mr2text.slug2slug.delex.lexicalising import relexicalise
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.ensemble import Ensemble, search_all
from mr2text.slug2slug.inputs import Input, member_input
from mr2text.slug2slug.prepare.split import POSITION

from .constraints import licensed_input
from .guard.judge import guard_judge
from .pool import Draft

REPAIR = "sentence by sentence"  # stands where a candidate names its member
_SLOTS_IN_A_SENTENCE = 3


def repaired(ensemble: Ensemble, mrs: Sequence[MR]) -> Iterator[list[Draft]]:
    """Nothing if the act has sentences of its own, or if no training text was split."""
    domain = ensemble.domain
    for mr in mrs:
        able = not domain.acts[mr.act].sentences and not domain.trusted
        tokens = able and sentence_by_sentence(domain, ensemble.networks, mr, ensemble.decoding)
        yield [Draft(0.0, tokens, REPAIR)] if tokens else []


def sentence_by_sentence(
    domain: Domain, networks: Mapping[str, EncoderDecoder], mr: MR, decoding: Decoding
) -> Tokens | None:
    """A text whose every sentence has been checked against its own few slots, if one is found."""
    subject = [slot for slot in mr.slots if domain.slots[slot.name].subject]
    remaining = [slot for slot in mr.slots if slot not in subject]
    text: Tokens = ()
    while remaining or not text:
        # A sentence that cannot hold three slots rightly may hold two, or one.
        for size in range(min(_SLOTS_IN_A_SENTENCE, len(remaining)), 0, -1) or [0]:
            part = mr.with_slots([*subject, *remaining[:size]])
            if sentence := _sentence(domain, networks, part, decoding, first=not text):
                text, remaining = text + sentence, remaining[size:]
                break
        else:
            return None
    return text


def _sentence(
    domain: Domain, networks: Mapping[str, EncoderDecoder], mr: MR, decoding: Decoding, first: bool
) -> Tokens | None:
    position = Slot(POSITION, "outer" if first else "inner")
    # After the first sentence, the subject is "it".
    spoken = mr.with_slots(
        slot for slot in mr.slots if first or not domain.slots[slot.name].subject
    )
    placed, hypotheses = mr.with_slots([*mr.slots, position]), []
    for network in networks.values():
        knows_position = any(token.startswith(POSITION) for token in network.source.tokens)
        source, *_ = member_input(domain, placed if knows_position else mr, network)
        banned = licensed_input(domain, spoken, network).banned
        hypotheses += search_all(network, [Input(source, banned)], decoding)[0]
    judge = guard_judge(domain)
    for tokens, _, _ in sorted(hypotheses, key=lambda hypothesis: -hypothesis.score):
        if judge(spoken, relexicalise(domain, spoken, tokens)).ok:
            return tokens if tokens[-1] == "." else (*tokens, ".")
    return None
