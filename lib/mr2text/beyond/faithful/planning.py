"""The planner's faithful method: plans that training has seen, and only sentences that pass."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from mr2text.data import Slot
from mr2text.planner.chain import Plan, Planner
from mr2text.planner.realiser import Realiser
from mr2text.planner.script import Sentence
from mr2text.planner.writing import Wordings, take

from .script import FaithfulScript

_TRIES = 6  # plans for one sentence, before its first fact is left for later


def faithfully(script: FaithfulScript, planner: Planner, realiser: Realiser) -> list[Wordings]:
    """Cover the facts with plans seen in training, and keep only sentences that pass the check."""

    def wordings(plan: Sequence[Slot], first: bool) -> Wordings:
        names = tuple(slot.name for slot in plan)
        templates = realiser(script.licensed_input(plan, realiser.network, first=first))
        checked = ((each, script.checked(plan, each, first)) for each in templates)
        return [Sentence(names, template, text, True) for template, text in checked if text]

    plans: list[tuple[list[Slot], Wordings]] = []
    remaining, stranded = list(filter(script.realisable, script.facts)), []
    while remaining:
        for names in islice(filter(script.coherent, _seen_plans(planner, remaining)), _TRIES):
            plan = take(names, rest := list(remaining), script.subject)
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
