"""Solutions for notebook 15."""

from exercises import check
from mr2text.beyond.induction.induce import induce_domain
from mr2text.data import load_split
from mr2text.models import parse_domain

# 15.1
answer = "verbatim"
check("15.1", answer)


# 15.2
def word_precision(word, value, rows):
    values = [given for given, text in rows if word in text.split()]
    return values.count(value) / (len(values) + 1)


check("15.2", word_precision)


# 15.3
induced = induce_domain(load_split("data/walks.csv", "train"))
answer = parse_domain(induced.source.replace('"tough"', '"tough", "strenuous"'))
check("15.3", answer)
