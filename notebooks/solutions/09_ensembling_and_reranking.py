"""Solutions for notebook 9."""

from exercises import check

# 9.1
answer = 0.05
check("9.1", answer)


# 9.2
def normalised(log_probability, tokens, exponent):
    return log_probability / ((5 + tokens) / 6) ** exponent


check("9.2", normalised)


# 9.3
def choose(candidates):
    return min(candidates, key=lambda each: (each[2], -each[1]))[0]


check("9.3", choose)
