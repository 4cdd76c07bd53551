"""Solutions for notebook 13."""

from exercises import check

# 13.1
answer = "Kai Moor was"
check("13.1", answer)


# 13.2
def next_slot(counts, plan, remaining):
    for context in (tuple(plan[-2:]), tuple(plan[-1:])):
        usable = {slot: n for slot, n in counts.get(context, {}).items() if slot in remaining}
        if usable:
            return max(usable, key=usable.get)
    return remaining[0]


check("13.2", next_slot)


# 13.3
answer = "Ada Quill was born in Arden and died in Lune."
check("13.3", answer)
