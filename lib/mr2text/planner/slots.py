"""The script for an MR of slots. The aligner says what each sentence states."""

from collections.abc import Iterator, Sequence

from mr2text.data import MR, Slot
from mr2text.data.mr import DEFAULT_ACT
from mr2text.english.tokens import Tokens
from mr2text.neural import EncoderDecoder
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.delex.lexicalising import delexicalise, delexicalise_mr, relexicalise
from mr2text.slug2slug.delex.placeholders import nearest_placeholder, placeholder_slot
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.domain.sentences import plain_sentence
from mr2text.slug2slug.inputs import Input

from .chain import END
from .script import Clause, Sentence


class SlotScript:
    def __init__(self, domain: Domain, mr: MR) -> None:
        self._domain, self._mr = domain, domain.ordered(mr)
        subjects = [slot for slot in self._mr.slots if domain.slots[slot.name].subject]
        self.subject = subjects[0] if subjects else Slot("", "")
        spoken = (slot for slot in self._mr.slots if not domain.slots[slot.name].silent)
        self.values = [slot for slot in spoken if slot.name != self.subject.name]
        self._free = [slot for slot in self.values if domain.is_free(slot.name)]
        self.facts = [slot for slot in self.values if slot not in self._free]

    def sentences(self, reference: str) -> Iterator[Clause]:
        for plan, tokens, _ in self._stated(reference):
            yield Clause(names_of(plan), self._source(plan), tokens)

    def input(self, plan: Sequence[Slot], network: EncoderDecoder, *, first: bool) -> Input:
        return self._input(self._source(plan), plan, network, first)

    def _input(
        self, tokens: Tokens, plan: Sequence[Slot], network: EncoderDecoder, first: bool
    ) -> Input:
        known = network.source.tokens
        source = tuple(
            token if token in network.source else nearest_placeholder(token, known) or token
            for token in tokens
        )
        part = self._part(plan, with_subject=True, first=first)
        fillable = set(map(placeholder_slot, delexicalise_mr(self._domain, part)))
        banned = {
            word for word in network.target.words if placeholder_slot(word) not in {None, *fillable}
        }
        return Input(source, frozenset(banned))

    def filled(self, plan: Sequence[Slot], template: Tokens) -> str:
        return relexicalise(self._domain, self._part(plan, with_subject=True, first=True), template)

    def plain(self, fact: Slot | None, first: bool) -> Sentence:
        subject = self._tokens(self.subject) if first else []
        template = tuple(plain_sentence(self._domain, subject, fact))
        plan = [fact] if fact else []
        return Sentence(names_of(plan), template, self.filled(plan, template), realised=False)

    def _stated(self, reference: str) -> Iterator[tuple[list[Slot], Tokens, bool]]:
        """Each sentence's slots in the order of their mention, its tokens, and if it is first."""
        alignment = align_slots(self._domain, self._mr, reference)
        for number, (start, end) in enumerate(alignment.sentences):
            places = {
                slot: min(here)
                for slot, mentions in alignment.support.items()
                if (here := [each.start for each in mentions if each.sentence == number])
            }
            if places or not self.facts:
                plan = sorted(places, key=places.__getitem__)
                part = self._part(plan, with_subject=True, first=True)
                yield (
                    plan,
                    tuple(delexicalise(self._domain, part, reference[start:end])),
                    not number,
                )

    def _part(self, plan: Sequence[Slot], with_subject: bool, first: bool) -> MR:
        """The MR of one sentence. It is for the first to perform the act."""
        subject = [self.subject] * (with_subject and bool(self.subject.name))
        others = [slot for slot in plan if slot != self.subject and slot not in self._free]
        plain_act = not first and DEFAULT_ACT in self._domain.acts
        return MR((*subject, *self._free, *others), DEFAULT_ACT if plain_act else self._mr.act)

    def _source(self, plan: Sequence[Slot], before: Sequence[str] = ()) -> Tokens:
        act = delexicalise_mr(self._domain, self._mr.with_slots([]))
        return *act, *before, *(token for slot in plan for token in self._tokens(slot)), END

    def _tokens(self, slot: Slot) -> list[str]:
        tokens = delexicalise_mr(self._domain, self._mr.with_slots([slot])) if slot.name else []
        return tokens[len(self._domain.acts) > 1 :]


def names_of(plan: Sequence[Slot]) -> tuple[str, ...]:
    return tuple(slot.name for slot in plan)
