"""Solutions for notebook 11."""

from collections import Counter

from exercises import check

# 11.1
answer = 0
check("11.1", answer)


# 11.2
answer = "inform_count(count=7;type=television;pricerange=dontcare)"
check("11.2", answer)


# 11.3
def err(expected, found):
    expected, found = Counter(expected), Counter(found)
    return ((expected - found) + (found - expected)).total() / expected.total()


check("11.3", err)
