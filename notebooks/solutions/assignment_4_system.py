"""A solution of assignment 4. The starter in `../assignments` describes each step."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise

from mr2text.data import MR, Example, group_by_mr
from mr2text.evaluation import score_items
from mr2text.slug2slug.aligner.slots import align_slots
from mr2text.slug2slug.delex.lexicalising import delexicalise_mr, relexicalise
from mr2text.slug2slug.domain.schema import Domain
from mr2text.slug2slug.prepare.pairs import training_pairs

START = "<start>"
Counts = dict[str, dict[str, int]]  # how often each slot directly follows another, or START
Generate = Callable[[MR], str]


def learn_order(domain: Domain, examples: list[Example]) -> Counts:
    counts: Counts = defaultdict(Counter)
    for example in examples:
        spans = align_slots(domain, example.mr, example.text).spans
        for before, after in pairwise([START, *dict.fromkeys(span.slot for span in spans)]):
            counts[before][after] += 1
    return dict(counts)


def planned(counts: Counts, slots: list[str]) -> list[str]:
    plan, remaining = [START], list(slots)
    while remaining:
        followers = counts.get(plan[-1], {})
        plan.append(max(remaining, key=lambda slot: followers.get(slot, 0)))
        remaining.remove(plan[-1])
    return plan[1:]


def evaluate(domain: Domain, generate: Generate, examples: list[Example]) -> dict[str, float]:
    items = group_by_mr(examples)
    scores = score_items(items, [generate(item.mr) for item in items], domain, meteor=False)
    return {"bleu": scores.bleu, "slot_error_rate": scores.slot_error_rate}


def build(domain: Domain, examples: list[Example]) -> Generate:
    counts, sentences = learn_order(domain, examples), defaultdict(Counter)
    for source, target in training_pairs(domain, examples):
        if target.count(".") == 1:
            facts = frozenset(item for item in source if not item.startswith(("slot_name", "<")))
            sentences[target[0] == "slot_name", facts][target] += 1

    def generate(mr: MR) -> str:
        slots = {slot.name: slot for slot in mr.slots}
        plan = [slots[name] for name in planned(counts, list(slots)) if name != "name"]
        tokens: list[str] = []
        while plan or not tokens:
            # The longest run of the plan that one known sentence states. An opening may state none.
            for size in range(len(plan), 0 if tokens else -1, -1):
                facts = frozenset(delexicalise_mr(domain, mr.with_slots(plan[:size])))
                if known := sentences.get((not tokens, facts)) or (
                    size == 1 and sentences.get((True, facts))
                ):
                    tokens += known.most_common(1)[0][0]
                    break
            else:
                tokens = tokens or ["slot_name", "."]
            plan = plan[size:]
        return relexicalise(domain, mr, tokens)

    return generate
