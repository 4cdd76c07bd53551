"""The judge of a tuned model: a text may use the words of its data and of the examples."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from mr2text.beyond.checking.check import Check, Checker, Fault
from mr2text.beyond.checking.comparison import Comparison
from mr2text.beyond.checking.evidence import certain_faults, stray
from mr2text.beyond.checking.facts import Fact
from mr2text.beyond.checking.findings import reason_of
from mr2text.beyond.checking.words import compare
from mr2text.data import MR, Example, InputError
from mr2text.english.finding import masked
from mr2text.english.grammar import is_plural
from mr2text.english.terms import GRADES, Term, terms_of
from mr2text.seams.alignment import Alignment
from mr2text.seams.verdict import Verdict
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain

from .copies import occurrences, parts_of
from .proofreading import by_words, repeats, slips, uncopied
from .usage import Usage, cue_key, own_places, written


def examples_judge(examples: Sequence[Example], domain: Domain | None = None) -> Checker:
    """The judge that a model tuned on these examples has. It needs no model of its own."""
    return usage_judge(Usage.of(examples), domain)


def usage_judge(usage: Usage, domain: Domain | None) -> Checker:
    """Copied slots are checked letter by letter. A domain adds its phrases for the others."""
    free = {key for word in usage.free for term in terms_of(word) for key in term.keys}
    rare, cued = set(usage.rare), {word for words in usage.cues.values() for word in words}

    def judge(mr: MR, text: str) -> Check:
        found, ruled = compare(None, mr, text), _ruled(domain, usage, mr, text)
        copied = [fact for fact in found.facts if _is_copied(usage, fact)]
        lost = set(uncopied(found, copied))

        def is_said(fact: Fact) -> bool:
            if fact in copied or fact.slot.name in ruled.wrong:
                return fact in copied and fact not in lost
            vouched = ruled.support.get(fact.slot) or fact.slot.name in usage.unchecked
            return bool(vouched) or usage.is_worded(_without_others(found, ruled, fact), fact)

        def is_free(term: Term) -> bool:
            return written(found, term) not in cued and not free.isdisjoint(term.keys)

        others = _beyond_the_data(found, usage, ruled)
        strange = [term for term in others if not is_free(term)]
        if len(strange) == 1 and strange[0].kind == "word" and strange[0].word in rare:
            strange = []
        once = [fact for fact in found.facts if fact.slot.name not in usage.restated]
        faults = [*_against(ruled, others), *certain_faults(found), *_denials(found, usage)]
        faults += [*stray(found, strange), *slips(found), *repeats(found, once)]
        faults += [*_other_values(found, usage), *_named_twice(found, usage, once)]
        return by_words(found, is_said, faults)

    return judge


def _is_copied(usage: Usage, fact: Fact) -> bool:
    known = fact.slot.name in usage.slots
    return bool(parts_of(fact.value)) and (fact.slot.name in usage.copied or not known)


def _ruled(domain: Domain | None, usage: Usage, mr: MR, text: str) -> Alignment:
    """What the domain finds of the slots that texts put into other words."""
    found = Verdict.of(mr, text).alignment
    if domain:
        with suppress(InputError):  # a value or an act that the domain lacks
            found = align_slots(domain, domain.spelt(mr), text)
    for names in (found.wrong, found.added):
        names[:] = [name for name in names if name not in usage.copied]
    return found


def _without_others(found: Comparison, ruled: Alignment, fact: Fact) -> Comparison:
    """Words that serve another slot are blanked: "Raja Indian Cuisine" says nothing of the food."""
    own = {fact.value, *parts_of(fact.value)}
    copies = occurrences(found.alignment.mr, found.text).items()
    spans = [span for value, each in copies if value not in own for span in each]
    for slot, mentions in ruled.support.items():
        spans += [(each.start, each.end) for each in mentions if slot.name != fact.slot.name]
    return compare(None, found.alignment.mr, masked(found.text, spans))


def _other_values(found: Comparison, usage: Usage) -> Iterator[Fault]:
    """ "You liked it", of a game that is rated poor."""
    for fact in (fact for fact in found.facts if fact.value in GRADES):
        others = (usage.cues.get(cue_key(fact, each), ()) for each in GRADES if each != fact.value)
        words = {word for cues in others for word in cues}
        for place, term in enumerate(found.terms):
            if term.word in words and place not in found.known and not found.denial([place]):
                yield Fault.at(found.text, term[:2], reason_of(fact))


def _beyond_the_data(found: Comparison, usage: Usage, ruled: Alignment) -> list[Term]:
    keys = (cue_key(fact, phrase) for fact in found.facts for phrase in usage.wording(fact))
    cues = {word for key in keys for word in usage.cues.get(key, ())}
    right = [
        mention
        for slot, mentions in ruled.support.items()
        for mention in mentions
        if slot.name not in usage.copied
    ]
    return [
        term
        for term in usage.unexplained(found)
        if written(found, term) not in cues
        and not any(m.start <= term.start < m.end for m in right)
    ]


def _against(ruled: Alignment, unexplained: list[Term]) -> Iterator[Fault]:
    right = {mention for mentions in ruled.support.values() for mention in mentions}
    for mention in (each for each in ruled.spans if each not in right):
        strange = any(mention.start <= term.start < mention.end for term in unexplained)
        if mention.slot in ruled.wrong or (mention.slot in ruled.added and strange):
            reason = f"the data does not have {mention.slot}: {mention.value}"
            yield Fault.at(ruled.text, (mention.start, mention.end), reason)


def _denials(found: Comparison, usage: Usage) -> Iterator[Fault]:
    """Where the text says no to a yes, or yes to a no."""
    for fact in (fact for fact in found.facts if fact.polarity() is not None):
        for place in own_places(found, usage.wording(fact)[0])[:1]:
            if (found.negator(place, place) is None) != fact.polarity():
                yield Fault.at(found.text, found.terms[place][:2], reason_of(fact))
    for fact in (fact for fact in found.facts if parts_of(fact.value) and not fact.is_name()):
        for place in found.places(fact.value) - found.places(fact.subject):
            before = found.terms[place - 1]
            if place and before.word in ("no", "without") and place - 1 not in found.known:
                span = before.start, found.terms[place].end
                yield Fault.at(found.text, span, reason_of(fact))


def _named_twice(found: Comparison, usage: Usage, facts: list[Fact]) -> Iterator[Fault]:
    """ "A garden and a garden", or "two bathrooms and a bathroom"."""
    for fact in facts:
        counted = fact.value.isdigit() and is_plural(fact.property)
        if counted or fact.polarity() is not None:
            head = (fact.property if counted else usage.wording(fact)[0]).split()[-1]
            sharing = sum(head in each.property.split() for each in found.facts)
            for place in own_places(found, head)[sharing:]:
                yield Fault.at(found.text, found.terms[place][:2], "this is said twice")
