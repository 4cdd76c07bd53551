"""The two ways from a script to sentences: as the source describes it, and faithfully."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from mr2text.beyond.faithful.consensus import Tokens
from mr2text.data import Slot

from .chain import Plan, Planner
from .script import Script, Sentence

Realise = Callable[[Script, Sequence[Slot], bool], list[Tokens]]  # a plan's templates, best first
Wordings = list[Sentence]  # one sentence, and other ways to put it

_TRIES = 6  # plans for one sentence, before its first fact is left for later


def as_described(script: Script, planner: Planner, realise: Realise) -> list[Wordings]:
    """Plan the whole text, and take the realiser's word for each sentence."""
    unused = list(script.values)
    text: list[Wordings] = []
    for names in planner.plan([slot.name for slot in unused], script.subject.name):
        plan = _take(names, unused, script.subject)
        templates = realise(script, plan, not text)
        if found := [Sentence(names, each, script.filled(plan, each), True) for each in templates]:
            text.append(found)
    return text or [[script.plain(None, first=True)]]


def faithfully(script: Script, planner: Planner, realise: Realise) -> list[Wordings]:
    """Cover the facts with plans seen in training, and keep only sentences that pass the check."""

    def wordings(plan: Sequence[Slot], first: bool) -> Wordings:
        names = tuple(slot.name for slot in plan)
        checked = ((t, script.checked(plan, t, first)) for t in realise(script, plan, first))
        return [Sentence(names, template, text, True) for template, text in checked if text]

    plans: list[tuple[list[Slot], Wordings]] = []
    remaining, stranded = list(filter(script.realisable, script.facts)), []
    while remaining:
        for names in islice(filter(script.coherent, _seen_plans(planner, remaining)), _TRIES):
            plan = _take(names, rest := list(remaining), script.subject)
            if found := wordings(plan, not plans):
                plans.append((plan, found))
                remaining = rest
                break
        else:
            stranded.append(remaining.pop(0))

    for fact in list(stranded):  # the realiser may manage a plan that it has never seen
        for number, plan in _places_for(fact, [plan for plan, _ in plans], planner):
            coherent = script.coherent(tuple(slot.name for slot in plan))
            if coherent and (found := wordings(plan, number == 0)):
                plans[number : number + 1] = [(plan, found)]
                stranded.remove(fact)
                break

    if not script.facts and (found := wordings([], True)):
        return [found]
    plain = [fact for fact in script.facts if fact in stranded or not script.realisable(fact)]
    if not plans:
        opening = plain.pop(0) if plain else None
        plans.append(([], [script.plain(opening, first=True)]))
    later = [*plans[1:], *(([fact], [script.plain(fact, first=False)]) for fact in plain)]
    later.sort(key=lambda each: min(map(script.facts.index, each[0])))
    return [found for _, found in (plans[0], *later)]


def _seen_plans(planner: Planner, facts: list[Slot]) -> list[Plan]:
    """Those that hold the first fact and nothing but facts: longest first, then commonest."""
    available = Counter(fact.name for fact in facts)
    fitting = [
        plan
        for plan, count in planner.sentences.items()
        if facts[0].name in plan
        and (count > 1 or len(plan) == 1)
        and all(plan.count(name) <= available[name] for name in plan)
    ]
    return sorted(fitting, key=lambda plan: (-len(plan), -planner.sentences[plan]))


def _places_for(
    fact: Slot, plans: list[list[Slot]], planner: Planner
) -> Iterator[tuple[int, list[Slot]]]:
    """Each plan with the fact put in, likeliest first, and last the fact by itself."""
    longer = [
        (number, [*plan[:place], fact, *plan[place:]])
        for number, plan in enumerate(plans)
        for place in range(len(plan) + 1)
    ]
    chances = [planner.probability(tuple(slot.name for slot in plan)) for _, plan in longer]
    best = sorted(range(len(longer)), key=lambda i: -chances[i])[:_TRIES]
    yield from (longer[i] for i in best if chances[i])
    yield len(plans), [fact]


def _take(names: Plan, slots: list[Slot], subject: Slot) -> list[Slot]:
    """A slot for each name, in turn, removed from `slots`."""
    return [
        subject if name == subject.name else slots.pop([s.name for s in slots].index(name))
        for name in names
    ]
