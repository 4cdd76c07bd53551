"""The checks for notebook 10."""

import math
from numbers import Real
from statistics import NormalDist, fmean, pstdev
from typing import Any

from mr2text.data import Item, parse_mr
from mr2text.evaluation import score_items

from .comparing import Arguments, compared
from .drawing import Draw
from .expecting import call, expect, expect_text, expect_value
from .values import plain, written

_REACH = NormalDist().inv_cdf(0.975)  # in standard errors


def exercise_1(answer: Any) -> None:
    item = Item(parse_mr("name[Umber]"), ("Umber is a pub that is family friendly.",))
    texts = {
        "A": "Umber is a pub that is not family friendly.",
        "B": "Umber is a family friendly pub.",
    }
    bleu = {
        key: score_items([item], [text], None, meteor=False).bleu for key, text in texts.items()
    }
    expect_value(
        expect_text(answer).upper(),
        max(bleu, key=bleu.__getitem__),
        "Count the shared runs of four words. BLEU does not know what is true.",
    )


@compared("10.2")
def exercise_2(draw: Draw) -> Arguments:
    words = draw.some(["a", "pub", "cheap", "inn", "in"], 2)
    return draw.text(words), draw.many(lambda: draw.text(words))


def exercise_3(answer: Any) -> None:
    """An answer draws at random, so it is held to the normal curve, which the means follow."""
    reaches, faults = [], []
    for length in range(12, 44, 4):
        draw = Draw(f"10.3 {length}", length)
        low = draw.whole(-9, 3)
        differences = [low + draw.whole(0, 9) for _ in range(length)]
        mean, error = fmean(differences), pstdev(differences) / math.sqrt(length)
        ends = _ends(answer, differences)
        wanted = f"({mean - _REACH * error:.2f}, {mean + _REACH * error:.2f})"
        faults.append(f"For {differences}, expected about {wanted}, but got {written(ends)}.")
        same_mean = all(math.isclose(end, mean, abs_tol=1e-9) for end in ends)
        expect(not same_mean, f"{faults[-1]} Without replacement, every draw has the same mean.")
        reaches += [(mean - ends[0]) / error, (ends[1] - mean) / error]
        expect(all(abs(reach - _REACH) < 0.6 for reach in reaches), faults[-1])
    # Chance moves one end by about 0.09 standard errors, and the mean of eight by 0.03.
    for side in (reaches[::2], reaches[1::2]):
        share = NormalDist().cdf(-fmean(side))
        outside = f"On such lists, about {share:.1%} of the means lie beyond one end, not 2.5%."
        expect(abs(fmean(side) - _REACH) < 0.18, f"{faults[0]} {outside}")
    skewed = [0] * 11 + [12]
    lowest = _ends(answer, skewed)[0]
    expect(abs(lowest) < 0.01, f"For {skewed}, expected a low end of 0, but got {written(lowest)}.")


def _ends(answer: Any, differences: list[int]) -> list[float]:
    found = plain(call(answer, list(differences)))
    two = isinstance(found, list | tuple) and len(found) == 2
    numbers = two and all(isinstance(plain(end), Real) for end in found)
    expect(numbers, "Return two numbers: the low end and the high one.")
    return [float(end) for end in found]
