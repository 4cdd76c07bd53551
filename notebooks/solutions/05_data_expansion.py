"""Solutions for notebook 5."""

from exercises import check

# 5.1
answer = {"food"}
check("5.1", answer)


# 5.2
def pairs_after_splitting(sentences):
    return len(sentences) + sum(count for count in sentences if count > 1)


check("5.2", pairs_after_splitting)


# 5.3
def unasked(alignment):
    spans = (span for span in alignment.spans if not span.negated)
    return {(span.slot, span.value) for span in spans if not alignment.mr.values(span.slot)}


check("5.3", unasked)
