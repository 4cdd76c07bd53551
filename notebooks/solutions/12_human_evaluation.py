"""Solutions for notebook 12."""

from statistics import fmean

from exercises import check

# 12.1
answer = 10
check("12.1", answer)


# 12.2
def win_rate(system, ratings):
    return fmean(
        (marks[system] > mark) + (marks[system] == mark) / 2
        for marks in ratings
        if system in marks
        for other, mark in marks.items()
        if other != system
    )


check("12.2", win_rate)


# 12.3
def rho(x, y):
    gaps = [sorted(x).index(a) - sorted(y).index(b) for a, b in zip(x, y, strict=True)]
    return 1 - 6 * sum(gap**2 for gap in gaps) / (len(x) ** 3 - len(x))


check("12.3", rho)
