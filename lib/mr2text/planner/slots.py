"""The script for an MR of any other domain. The aligner says what each sentence states."""

from collections.abc import Iterator, Sequence

from mr2text.beyond.faithful.consensus import Tokens
from mr2text.beyond.faithful.guard.judge import guard_judge
from mr2text.beyond.faithful.guard.licence import unlicensed
from mr2text.data import MR, Slot
from mr2text.data.mr import DEFAULT_ACT
from mr2text.neural import EncoderDecoder
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.delex.lexicalising import delexicalise, delexicalise_mr, relexicalise
from mr2text.slug2slug.delex.placeholders import nearest_placeholder, placeholder_slot
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.domain.sentences import plain_sentence
from mr2text.slug2slug.inputs import Input

from .chain import END, Plan
from .script import Clause, Script, Sentence

_FIRST, _LATER = "<first>", "<later>"


def slot_scripts(domain: Domain, mr: MR) -> list[Script]:
    """One script for each thing that the MR describes."""
    groups = domain.by_subject(mr)
    act = DEFAULT_ACT if len(groups) > 1 and DEFAULT_ACT in domain.acts else mr.act
    return [SlotScript(domain, MR(tuple(slots), act)) for slots in groups]


class SlotScript:
    def __init__(self, domain: Domain, mr: MR) -> None:
        self._domain, self._mr = domain, domain.ordered(mr)
        self._judge = guard_judge(domain)
        subjects = [slot for slot in self._mr.slots if domain.slots[slot.name].subject]
        self.subject = subjects[0] if subjects else Slot("", "")
        spoken = (slot for slot in self._mr.slots if not domain.slots[slot.name].silent)
        self.values = [slot for slot in spoken if slot.name != self.subject.name]
        self._free = [slot for slot in self.values if domain.is_free(slot.name)]
        self.facts = [slot for slot in self.values if slot not in self._free]

    def sentences(self, reference: str) -> Iterator[Clause]:
        for plan, tokens, first in self._stated(reference):
            yield Clause(_names(plan), self._source(plan, first, faithful=False), tokens)

    def clauses(self, reference: str) -> Iterator[Clause]:
        for stated, tokens, first in self._stated(reference):
            plan = [slot for slot in stated if slot in self.facts]
            if (plan or not self.facts) and self.checked(plan, tokens, first):
                yield Clause(_names(plan), self._source(plan, first, faithful=True), tokens)

    def input(
        self, plan: Sequence[Slot], network: EncoderDecoder, *, first: bool, faithful: bool
    ) -> Input:
        known = network.source.tokens
        source = tuple(
            token if token in network.source else nearest_placeholder(token, known) or token
            for token in self._source(plan, first, faithful)
        )
        part = self._part(plan, with_subject=True, first=first)
        fillable = set(map(placeholder_slot, delexicalise_mr(self._domain, part)))
        banned = {
            word for word in network.target.words if placeholder_slot(word) not in {None, *fillable}
        }
        if faithful:
            banned |= unlicensed(self._domain, part, network.target.words)
        return Input(source, frozenset(banned))

    def filled(self, plan: Sequence[Slot], template: Tokens) -> str:
        return relexicalise(self._domain, self._part(plan, with_subject=True, first=True), template)

    def checked(self, plan: Sequence[Slot], template: Tokens, first: bool) -> str | None:
        named = set(map(placeholder_slot, template)) & set(
            map(placeholder_slot, self._tokens(self.subject))
        )
        part = self._part(plan, with_subject=first or bool(named - {None}), first=first)
        text = self.filled(plan, template)
        return text if self._judge(part, text).ok else None

    def realisable(self, fact: Slot) -> bool:
        return True

    def coherent(self, plan: Plan) -> bool:
        return True

    def edited(self, sentences: list[Sentence]) -> list[Sentence]:
        return sentences

    def plain(self, fact: Slot | None, first: bool) -> Sentence:
        subject = self._tokens(self.subject) if first else []
        template = tuple(plain_sentence(self._domain, subject, fact))
        plan = [fact] if fact else []
        return Sentence(_names(plan), template, self.filled(plan, template), realised=False)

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

    def _source(self, plan: Sequence[Slot], first: bool, faithful: bool) -> Tokens:
        act = delexicalise_mr(self._domain, self._mr.with_slots([]))
        place = [_FIRST if first else _LATER, *self._tokens(self.subject)] * faithful
        free = self._free * faithful
        return *act, *place, *(t for slot in (*free, *plan) for t in self._tokens(slot)), END

    def _tokens(self, slot: Slot) -> list[str]:
        tokens = delexicalise_mr(self._domain, self._mr.with_slots([slot])) if slot.name else []
        return tokens[len(self._domain.acts) > 1 :]


def _names(plan: Sequence[Slot]) -> tuple[str, ...]:
    return tuple(slot.name for slot in plan)
