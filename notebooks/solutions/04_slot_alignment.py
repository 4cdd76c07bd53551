"""Solutions for notebook 4."""

from exercises import check
from mr2text.models import load_domain, parse_domain

# 4.1
answer = {"priceRange": "wrong", "area": "missing", "eatType": "added"}
check("4.1", answer)


# 4.2
known = '"in the (centre|center)",'
answer = parse_domain(load_domain("e2e").source.replace(known, known + ' "downtown",'))
check("4.2", answer)


# 4.3
def f1(ours, script):
    return 2 * len(ours & script) / (len(ours) + len(script))


check("4.3", f1)
