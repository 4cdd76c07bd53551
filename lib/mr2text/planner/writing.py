"""From a script to sentences, as the source describes it, and from those to whole texts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from mr2text.data import Slot
from mr2text.seams.candidates import Proposal

from .chain import Plan, Planner
from .realiser import Realiser
from .script import Script, Sentence

Wordings = list[Sentence]  # one sentence, and other ways to put it
Edit = Callable[[list[Sentence]], list[Sentence]]


def as_described(script: Script, planner: Planner, realiser: Realiser) -> list[Wordings]:
    """Plan the whole text, and take the realiser's word for each sentence."""
    unused = list(script.values)
    text: list[Wordings] = []
    for names in planner.plan([slot.name for slot in unused], script.subject.name):
        plan = take(names, unused, script.subject)
        templates = realiser(script.input(plan, realiser.network, first=not text))
        if found := [Sentence(names, each, script.filled(plan, each), True) for each in templates]:
            text.append(found)
    return text or [[script.plain(None, first=True)]]


def proposals(
    member: str, written: Sequence[list[Wordings]], edits: Sequence[Edit]
) -> Iterator[Proposal]:
    """One plan, with each sentence in its best wording, then in its second best, and so on.

    `written` has the sentences about each thing that the MR describes, and `edits` finishes them.
    """
    for rank in range(max(len(wordings) for each in written for wordings in each)):
        drafts = [[wordings[rank % len(wordings)] for wordings in each] for each in written]
        chosen = [each for edit, own in zip(edits, drafts, strict=True) for each in edit(own)]
        text = " ".join(each.text for each in chosen)
        tokens = tuple(token for each in chosen for token in each.template)
        plain = [name for each in chain(*drafts) if not each.realised for name in each.plan]
        yield Proposal(text, member, tokens, -rank, plain=plain, plan=chosen)


def take(names: Plan, slots: list[Slot], subject: Slot) -> list[Slot]:
    """A slot for each name, in turn, removed from `slots`."""
    return [
        subject if name == subject.name else slots.pop([s.name for s in slots].index(name))
        for name in names
    ]
