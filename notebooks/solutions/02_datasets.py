"""Solutions for notebook 2."""

import math
from collections import Counter

from exercises import check

# 2.1
answer = 2
check("2.1", answer)


# 2.2
def possible_inputs(sizes):
    return math.prod(size + 1 for size in sizes)


check("2.2", possible_inputs)


# 2.3
def references_per_item(rows):
    return sorted(Counter(frozenset(slots) for slots, _ in rows).values(), reverse=True)


check("2.3", references_per_item)
