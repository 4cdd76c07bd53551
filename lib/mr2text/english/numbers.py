"""Numbers, in figures or in words."""

import re
from typing import NamedTuple

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_VALUES = {word: n for n, word in (*enumerate(_SMALL), *enumerate(_ORDINALS, 1))}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS, 2)} | {"thirtieth": 30}
_TIMES = {"twice": 2, "thrice": 3, "dozen": 12}
_FRACTIONS = {"½": 0.5, "¼": 0.25, "¾": 0.75}
SCALES = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9}
SCALES |= {"trillion": 12}
SHORT_SCALES = {"k": 3, "m": 6, "mn": 6, "b": 9, "bn": 9}
_UNITS = "|".join([*_SMALL[1:10], *_ORDINALS[:9]])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})[ -](?:{_UNITS})|{'|'.join(_VALUES)})\b"
_SCALED = rf"(?:[ \-\u00a0]{{1,3}}(?:{'|'.join(SCALES)})\b){{1,2}}"
_HALF = r"(?:[ -]and[ -]a[ -](?:half|quarter)\b|[ ]?[½¼¾])?"
_FIGURES = r"""\d{1,3}(?:\.\d{3})+,\d+ | \d{1,3}(?:\.\d{3}){2,}(?![\d.]) | \d+,\d\d?(?![\d,])
    | (?:\d{1,3}(?:,\d\d)*(?:,\d{3})++(?!\d)
       | (?<![-–.:])\d{1,3}(?:[ \u00a0\u202f]\d{3})++(?!\d) | \d++)
      (?:\.\d++)? | (?<![\w.\0])\.\d++"""

ORDINAL_WORD = rf"(?:(?:twenty|thirty)[ -])?(?:{'|'.join(_ORDINALS)}|thirtieth)\b"
NUMBER = rf"""(?i:
      (?:(?<![^\s(\[=~≈])[-−–](?=[\d.])|minus[ ]|negative[ ])? (?:{_FIGURES}) {_HALF}
      (?:(?:st|nd|rd|th|{"|".join(SHORT_SCALES)})\b(?![/²³])|{_SCALED})?
    | \b(?=[adefmnostz])(?:
        (?:minus[ ])?(?:{_UNDER_100}|a(?={_SCALED})) {_HALF}
        (?:{_SCALED}(?:[ ](?:and[ ])?{_UNDER_100})?){{0,4}}
      | (?:{"|".join(_TIMES)})\b) )"""


class Number(NamedTuple):
    value: float
    step: float  # the place of its last digit: 0.01 for 1.85, and 100,000 for 1.2 million
    is_ordinal: bool = False


def number_of(written: str) -> Number:
    """Of a whole match of `NUMBER`."""
    written = written.lower()
    sign = -1 if re.match("[-−–]|minus|negative", written) else 1
    fraction = sum(part for each, part in _FRACTIONS.items() if each in written)
    fraction += 0.5 * ("half" in written) + 0.25 * ("quarter" in written)
    words = [word for word in re.findall("[a-z]+", written) if word not in ("minus", "negative")]
    ordinal = bool(words) and (words[-1] in _ORDINALS or words[-1][-2:] in ("st", "rd", "th"))
    ordinal |= words[-1:] == ["nd"]
    if not (figures := re.search(r"\.?\d(?:[\d,.]|\s(?=\d))*", written)):
        return Number(sign * _value_of(words, fraction), _step_of(words, fraction), ordinal)
    digits = re.sub(r"\s", "", figures[0])
    if re.fullmatch(r"[\d.]+,\d\d?|\d+(\.\d+)+,\d+|\d+(\.\d+){2,}", digits):  # as in Europe
        digits = digits.replace(".", "").replace(",", ".")
    scale = 10 ** sum((SCALES | SHORT_SCALES).get(word, 0) for word in words)
    value = (float(digits.replace(",", "")) + fraction) * scale
    step = 0.25 if fraction else 10.0 ** -len(digits.partition(".")[2])
    return Number(sign * float(f"{value:.15g}"), step * scale, ordinal)


def is_number(word: str) -> bool:
    return bool(re.fullmatch(NUMBER, word, re.VERBOSE))


def spelt_out(value: str) -> str:
    """A small whole number in words. Any other value stays as it is."""
    return _SMALL[int(value)] if re.fullmatch("1?[0-9]", value) else value


def _value_of(words: list[str], fraction: float) -> float:
    total, group = 0.0, fraction
    for word in words:
        if word == "hundred":
            group = 100 * max(1, group)
        elif word in SCALES:
            total, group = total + max(1, group) * 10 ** SCALES[word], 0
        else:
            group += _VALUES.get(word) or _TIMES.get(word, 0)
    return total + group


def _step_of(words: list[str], fraction: float) -> float:
    return (0.25 if fraction else 1) * 10.0 ** SCALES.get(words[-1], 0)
