"""Solutions for notebook 14."""

from statistics import fmean

from exercises import check

# 14.1
answer = "an inn"
check("14.1", answer)


# 14.2
def most_typical(samples):
    def agreement(text):
        own = set(text.split())
        return fmean(len(own & set(s.split())) / len(own | set(s.split())) for s in samples)

    return max(samples, key=agreement)


check("14.2", most_typical)


# 14.3
answer = "Umber is is a pub."
check("14.3", answer)
