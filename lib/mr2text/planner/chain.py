"""The sentence planner: a Markov chain over slots."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

START, END = "<start>", "<end>"
Plan = tuple[str, ...]


class Step(NamedTuple):
    """One choice of the planner."""

    slot: str
    context: Plan  # what it was conditioned on: two slots, one or, for want of any count, none
    probability: float
    remaining: Plan


class Planner:
    """Counts of what follows what, and of whole sentences' plans."""

    def __init__(self) -> None:
        self._followers: defaultdict[Plan, Counter[str]] = defaultdict(Counter)
        self.sentences: Counter[Plan] = Counter()

    def learn(self, text: Iterable[Sequence[str]]) -> None:
        """Count one text, given as the slots of each of its sentences in order."""
        slots = [START]
        for sentence in text:
            slots += [*sentence, END]
            self.sentences[tuple(sentence)] += 1
        for place in range(1, len(slots)):
            for length in range(min(2, place) + 1):
                self._followers[tuple(slots[place - length : place])][slots[place]] += 1

    def followers(self, *context: str) -> dict[str, float]:
        """P(next slot | context), likeliest first. Empty if no text had this context."""
        counts = self._followers.get(context, Counter())
        total = counts.total()
        return {slot: count / total for slot, count in counts.most_common()}

    def steps(self, slots: Sequence[str], name: str) -> Iterator[Step]:
        """Plan a text for `slots`, which has an entry for each value but the name.

        The name and <end> are not in the remaining list, and left to themselves they would follow
        each other for ever. So a sentence takes the name at most once, and may end only after it
        has taken something from the list.
        """
        remaining, history = list(slots), [START]
        has_name = has_slot = False
        while remaining or history[-1] != END:
            allowed = [*remaining, *[END] * has_slot] if remaining else [END]
            if name and not has_name and (remaining or len(history) == 1):
                allowed = [*allowed, name] if remaining else [name]
            slot, context, probability = self._likeliest(history, allowed)
            if slot in remaining:
                remaining.remove(slot)
            has_name = slot != END and (has_name or slot == name)
            has_slot = slot != END and (has_slot or slot != name)
            history.append(slot)
            yield Step(slot, context, probability, tuple(remaining))

    def plan(self, slots: Sequence[str], name: str) -> list[Plan]:
        """The same steps as sentences."""
        taken = [END, *(step.slot for step in self.steps(slots, name))]
        ends = [place for place, slot in enumerate(taken) if slot == END]
        return [tuple(taken[before + 1 : end]) for before, end in pairwise(ends)]

    def probability(self, sentence: Plan) -> float:
        """Of a sentence's plan, by each slot's predecessor alone."""
        product = 1.0
        for before, slot in pairwise((*sentence, END)):
            product *= self.followers(before).get(slot, 0.0)
        return product

    def _likeliest(self, history: list[str], allowed: Collection[str]) -> tuple[str, Plan, float]:
        for context in (tuple(history[-2:]), tuple(history[-1:])):
            for slot, probability in self.followers(*context).items():
                if slot in allowed:
                    return slot, context, probability
        overall = self.followers()
        slot = max(allowed, key=lambda slot: overall.get(slot, 0.0))
        return slot, (), overall.get(slot, 0.0)

    def to_json(self) -> dict[str, Any]:
        return {
            "followers": [[context, counts] for context, counts in self._followers.items()],
            "sentences": self.sentences.most_common(),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Planner":
        planner = cls()
        for context, counts in stored["followers"]:
            planner._followers[tuple(context)].update(counts)
        planner.sentences.update({tuple(plan): count for plan, count in stored["sentences"]})
        return planner
