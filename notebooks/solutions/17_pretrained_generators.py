"""Solutions for notebook 17."""

import re

import torch

from exercises import check

# 17.1
answer = 2 * 768 * 16
check("17.1", answer)


# 17.2
def causal_weights(scores):
    later = torch.ones_like(scores).triu(1).bool()
    return scores.masked_fill(later, -torch.inf).softmax(-1)


check("17.2", causal_weights)


# 17.3
def swapped(text, new):
    either = "|".join(map(re.escape, new))
    copy = rf"(?<!\w)(?<!\d[.,])({either})(?!\w|[.,]\d)"  # \b would not find the start of £80
    return re.sub(copy, lambda old: new[old[0]], text)


check("17.3", swapped)
