"""Solutions for notebook 10."""

import random
from collections import Counter
from statistics import fmean

from exercises import check

# 10.1
answer = "A"
check("10.1", answer)


# 10.2
def clipped_precision(output, references):
    most = Counter()
    for reference in references:
        most |= Counter(reference.split())
    return (Counter(output.split()) & most).total() / len(output.split())


check("10.2", clipped_precision)


# 10.3
def interval(differences):
    means = sorted(fmean(random.choices(differences, k=len(differences))) for _ in range(1000))
    return means[25], means[974]


check("10.3", interval)
