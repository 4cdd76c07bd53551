"""Solutions for notebook 8."""

import math
from statistics import fmean

from exercises import check

# 8.1
answer = 6.91
check("8.1", answer)


# 8.2
def loss(texts):
    return fmean(-math.log(p) for text in texts for p in text)


check("8.2", loss)


# 8.3
def clipped(gradient, limit):
    scale = min(1, limit / (math.hypot(*gradient) or 1))
    return [scale * each for each in gradient]


check("8.3", clipped)
