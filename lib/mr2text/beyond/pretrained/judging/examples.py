"""The judge of a tuned model: a text may use the words of its data and of the examples."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from mr2text.beyond.checking.check import Check, Checker, Fault
from mr2text.beyond.checking.comparison import Comparison
from mr2text.beyond.checking.evidence import certain_faults, stray
from mr2text.beyond.checking.facts import Fact
from mr2text.beyond.checking.findings import reason_of
from mr2text.beyond.checking.words import compare
from mr2text.data import MR, Example, InputError
from mr2text.english.finding import copies_of, masked
from mr2text.english.grammar import is_plural
from mr2text.english.terms import GRADES, Term, terms_of
from mr2text.seams.alignment import Alignment
from mr2text.seams.verdict import Verdict
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.domain.schema import Domain

from .copies import occurrences, own_places, parts_of
from .proofreading import by_words, lost_bounds, repeats, slips, uncopied, unfinished
from .triples import additions, has_object
from .usage import Usage, cue_key, written
from .wordings import key_of

_ONE_MENTION = 5  # words, at most, between two that state a fact together


def examples_judge(examples: Sequence[Example], domain: Domain | None = None) -> Checker:
    """The judge that a model tuned on these examples has. It needs no model of its own."""
    return usage_judge(Usage.of(examples), domain)


class Draft(NamedTuple):
    """A text as it was read, for the rules."""

    found: Comparison
    usage: Usage
    ruled: Alignment  # what a domain has found in it
    beyond: list[Term]  # its terms that state nothing of the data

    def once(self) -> list[Fact]:
        return [fact for fact in self.found.facts if fact.slot.name not in self.usage.restated]


Rule = Callable[[Draft], Iterable[Fault]]


def usage_judge(
    usage: Usage, domain: Domain | None, rules: Mapping[str, Rule] | None = None
) -> Checker:
    """Copied slots are checked letter by letter. A domain adds its phrases for the others."""

    def judge(mr: MR, text: str) -> Check:
        found, ruled = compare(None, mr, text), _ruled(domain, usage, mr, text)
        copied = [fact for fact in found.facts if _is_copied(usage, fact)]
        lost = set(uncopied(found, copied))

        def is_said(fact: Fact) -> bool:
            if fact.slot.name in usage.copied and fact.value in ("Y", "N"):
                return bool(copies_of(fact.value, text))  # a wing or a size, and no yes or no
            if mr.subjects and parts_of(fact) and has_object(found, fact):
                return True
            if fact in copied or fact.slot.name in ruled.wrong:
                return fact in copied and (fact not in lost or _is_in_the_name(fact, text))
            optional = {fact.slot.name, key_of(fact, "")}.intersection(usage.unchecked)
            vouched = ruled.support.get(fact.slot) or optional
            return bool(vouched) or usage.is_worded(_without_others(found, ruled, fact), fact)

        draft = Draft(found, usage, ruled, _beyond_the_data(found, usage, ruled))
        faults = [fault for rule in (rules or RULES).values() for fault in rule(draft)]
        return by_words(found, is_said, faults)

    return judge


def _is_in_the_name(fact: Fact, text: str) -> bool:
    """Nobody need be told that the Assam Teapot is a teapot."""
    last = fact.subject.lower().endswith(f" {fact.value.lower()}")
    return fact.is_kind() and last and fact.subject in text


def _strange_words(draft: Draft) -> Iterator[Fault]:
    """Words that neither the data nor the examples have. One that they have only once may pass."""
    found, usage = draft.found, draft.usage
    if found.alignment.mr.subjects:
        return additions(found)
    free = _keys(tuple(usage.free))
    cued = {word for words in usage.cues.values() for word in words}
    strange = [t for t in draft.beyond if written(found, t) in cued or free.isdisjoint(t.keys)]
    lone = len(strange) == 1 and strange[0].kind == "word" and strange[0].word in usage.rare
    return stray(found, [] if lone else strange)


@lru_cache(maxsize=8)
def _keys(words: tuple[str, ...]) -> set[str]:
    return {key for word in words for term in terms_of(word) for key in term.keys}


def _is_copied(usage: Usage, fact: Fact) -> bool:
    known = fact.slot.name in usage.slots
    return bool(parts_of(fact)) and (fact.slot.name in usage.copied or not known)


def _ruled(domain: Domain | None, usage: Usage, mr: MR, text: str) -> Alignment:
    """What the domain finds. Whether a copied slot has its value is not for it to say."""
    found = Verdict.of(mr, text).alignment
    if domain:
        with suppress(InputError):  # a value or an act that the domain lacks
            found = align_slots(domain, domain.spelt(mr), text)
    found.wrong[:] = [name for name in found.wrong if name not in usage.copied]
    return found


def _without_others(found: Comparison, ruled: Alignment, fact: Fact) -> Comparison:
    """Words that serve another slot are blanked: "Raja Indian Cuisine" says nothing of the food."""
    own = {fact.value, *parts_of(fact)}
    copies = occurrences(found.alignment.mr, found.text).items()
    spans = [span for value, each in copies if value not in own for span in each]
    for slot, mentions in ruled.support.items():
        spans += [(each.start, each.end) for each in mentions if slot.name != fact.slot.name]
    return compare(None, found.alignment.mr, masked(found.text, spans))


def _other_values(draft: Draft) -> Iterator[Fault]:
    """The examples' phrase for another value, or "You liked it" of a game that is rated poor."""
    found, usage = draft.found, draft.usage
    for name in usage.slots:
        keys = usage.keys_for(found, name)
        for key, at in usage.phrased(found, name):
            if key not in keys:
                span = found.terms[at[0]].start, found.terms[at[-1]].end
                reason = f"in the examples, this means {key.replace('=', ': ', 1)}"
                yield Fault.at(found.text, span, reason)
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
        (mention.start, mention.end)
        for slot, mentions in ruled.support.items()
        for mention in mentions
        if slot.name not in usage.copied
    ]
    return [
        term
        for term in usage.unexplained(found)
        if written(found, term) not in cues
        and not any(start <= term.start < end for start, end in right)
    ]


def _against_the_domain(draft: Draft) -> Iterator[Fault]:
    ruled = draft.ruled
    right = {mention for mentions in ruled.support.values() for mention in mentions}
    for mention in (each for each in ruled.spans if each not in right):
        if mention.slot in draft.usage.copied:  # a value spelt out is meant, however common a word
            meant = ruled.text[mention.start : mention.end].lower() == mention.value.lower()
        else:
            meant = any(mention.start <= term.start < mention.end for term in draft.beyond)
        if mention.slot in ruled.wrong or (mention.slot in ruled.added and meant):
            reason = f"the data does not have {mention.slot}: {mention.value}"
            yield Fault.at(ruled.text, (mention.start, mention.end), reason)


def _denials(draft: Draft) -> Iterator[Fault]:
    """Where the text says no to a yes, or yes to a no."""
    found, usage = draft.found, draft.usage
    for fact in (fact for fact in found.facts if fact.polarity() is not None):
        phrased = {place for _, at in usage.phrased(found, fact.slot.name) for place in at}
        others = set().union(*(found.places(it.property) for it in found.facts if it != fact))
        places = own_places(found, usage.wording(fact)[0])
        for place in ([it for it in places if it not in others] or places)[:1]:
            if place not in phrased and (found.negator(place, place) is None) != fact.polarity():
                yield Fault.at(found.text, found.terms[place][:2], reason_of(fact))
    for fact in (fact for fact in found.facts if parts_of(fact) and not fact.is_name()):
        for place in found.places(fact.value) - found.places(fact.subject):
            before = found.terms[place - 1]
            if place and before.word in ("no", "without") and place - 1 not in found.known:
                span = before.start, found.terms[place].end
                yield Fault.at(found.text, span, reason_of(fact))


def _said_twice(draft: Draft) -> Iterator[Fault]:
    """A value, "two bathrooms and a bathroom", or a yes or a no in any of its wordings."""
    found, usage, facts = draft.found, draft.usage, draft.once()
    yield from repeats(found, facts)
    for fact in facts:
        if fact.value.isdigit() and is_plural(fact.property):
            head = fact.property.split()[-1]
            sharing = sum(head in each.property.split() for each in found.facts)
            again = own_places(found, head)[sharing:]
        elif fact.polarity() is not None:
            again = _later_mentions(found, usage, fact)
        else:
            continue
        yield from (Fault.at(found.text, found.terms[i][:2], "this is said twice") for i in again)


def _later_mentions(found: Comparison, usage: Usage, fact: Fact) -> list[int]:
    name, (wording,) = fact.slot.name, usage.wording(fact)
    others = (found.places(each.property) for each in found.facts if each.slot.name != name)
    places = set(own_places(found, wording)).difference(*others)
    places |= {place for _, at in usage.phrased(found, name) for place in at}
    places |= {place for place in usage.cued_for(found, name) if found.terms[place].states}
    return [
        place
        for before, place in pairwise(sorted(places))
        if place not in found.phrase(before, 1, _ONE_MENTION)
        or found.words[place] == found.words[before]
    ]


def _slips(draft: Draft) -> Iterator[Fault]:
    yield from slips(draft.found)
    if draft.usage.closed:
        yield from unfinished(draft.found)


RULES: dict[str, Rule] = {
    "a domain's phrases": _against_the_domain,
    "typed values": lambda draft: chain(certain_faults(draft.found), lost_bounds(draft.found)),
    "yes and no": _denials,
    "other values' words": _other_values,
    "strange words": _strange_words,
    "said twice": _said_twice,
    "slips": _slips,
}
