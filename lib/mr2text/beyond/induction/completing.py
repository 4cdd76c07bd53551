"""Plain sentences for what an induced domain's networks cannot read, or get wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mr2text.data import MR, Slot
from mr2text.seams.candidates import Candidate
from mr2text.seams.verdict import Judge
from mr2text.slug2slug.delex.lexicalising import relexicalise
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.domain.sentences import plain_sentence

_MOST_PRUNED = 5


def completed(domain: Domain, judge: Judge, mr: MR, chosen: Iterable[Candidate]) -> list[Candidate]:
    """The candidates, with a plain sentence for each slot that their networks could not read."""
    if (candidates := list(chosen))[0].alignment.mr == mr:
        return candidates
    return _best_first(_extended(domain, judge, mr, each, ()) for each in candidates)


def mended(domain: Domain, judge: Judge, mr: MR, chosen: Iterable[Candidate]) -> list[Candidate]:
    """The same, and with one for each slot that a text has left out or got wrong."""
    if (candidates := list(chosen))[0].alignment.mr == mr and not candidates[0].alignment.errors:
        return candidates
    tried = [*candidates, *(_pruned(judge, each) for each in candidates[:_MOST_PRUNED])]
    return _best_first(_extended(domain, judge, mr, each, _left_out(each)) for each in tried)


def _best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: (each.alignment.errors, len(each.plain)))


def _left_out(candidate: Candidate) -> list[Slot]:
    read = candidate.alignment
    return [
        slot for slot in read.mr.slots if slot.name in read.missing and slot not in read.support
    ]


def _pruned(judge: Judge, candidate: Candidate) -> Candidate:
    """Without the later sentences that give a slot a value which the MR does not."""
    read = candidate.alignment
    right = {span for spans in read.support.values() for span in spans}
    faulty = {*read.wrong, *read.added}
    false = {span.sentence for span in read.spans if span.slot in faulty and span not in right}
    kept = (read.text[a:b] for n, (a, b) in enumerate(read.sentences) if not n or n not in false)
    return replace(candidate, alignment=judge(read.mr, " ".join(kept)).alignment)


def _extended(
    domain: Domain, judge: Judge, mr: MR, candidate: Candidate, left_out: Sequence[Slot]
) -> Candidate:
    read, text = candidate.alignment, candidate.text
    lacking = [slot for slot in mr.slots if slot not in read.mr.slots or slot in left_out]
    for name, value in lacking:
        said = {span.value for span in read.spans if span.slot == name}
        slot = Slot(name, ", ".join(p for p in domain.slots[name].parts(value) if p not in said))
        text += " " + relexicalise(domain, mr.with_slots([slot]), plain_sentence(domain, (), slot))
    plain = [slot.name for slot in lacking]
    return replace(candidate, alignment=judge(mr, text).alignment, plain=plain)
