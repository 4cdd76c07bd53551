"""Solutions for notebook 7."""

from exercises import check

# 7.1
answer = 12
check("7.1", answer)


# 7.2
def context(scores, h):
    return scores.softmax(0) @ h


check("7.2", context)


# 7.3
def lstm_parameters(inputs, cells):
    return 4 * cells * (inputs + cells + 2)


check("7.3", lstm_parameters)
