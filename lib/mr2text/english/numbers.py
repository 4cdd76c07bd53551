"""Numbers, dates and times, in figures or in words, as keys that are equal if they are."""

import re
from decimal import Decimal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_VALUES = {word: n for n, word in (*enumerate(_SMALL), *enumerate(_ORDINALS, 1))}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS, 2)} | {"thirtieth": 30}
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SHORT_SCALES = {"k": 3, "m": 6, "mn": 6, "b": 9, "bn": 9}

_SCALE = "|".join(_SCALES)
_UNITS = "|".join([*_SMALL[1:10], *_ORDINALS[:9]])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})[ -](?:{_UNITS})|{'|'.join(_VALUES)})\b"
_SCALED = rf"(?:[ -](?:{_SCALE})\b){{1,2}}"

NUMBER = rf"""(?i:
      \d{{4}}-\d\d-\d\d(?!\d)(?:T00:00:00Z?)? | \d\d?[/.]\d\d?[/.]\d{{4}}(?!\d) | \d\d?:\d\d(?!\d)
    | (?:(?<![^\s(])[-−]|minus[ ])? (?:\d{{1,3}}(?:,\d{{3}}(?!\d))++|\d++) (?:\.\d++)?
      (?:(?:st|nd|rd|th|{"|".join(_SHORT_SCALES)})\b|{_SCALED})?
    | \b(?=[aefnostz])(?:{_UNDER_100}|a(?={_SCALED}))
      (?:{_SCALED}(?:[ ](?:and[ ])?{_UNDER_100})?){{0,4}} )"""

_HEDGE = re.compile(
    r"\b(about|around|roughly|approximately|nearly|almost|some|over|under|than) \W?$"
)
_MAX_DIGITS = 28  # Decimal's precision; a longer number is compared as it is written


def numbers_in(text: str, start: int, end: int) -> list[frozenset[str]]:
    """The keys of each number that a match of `NUMBER` holds. A date has three."""
    written = text[start:end].lower()
    if date := re.match(r"(\d{4})-(\d\d)-(\d\d)", written):
        year, month, day = map(int, date.groups())
        return [
            frozenset([key])
            for key in (f"{year}", f"month {month}", f"{day}")[: 3 - (not day) - (not month)]
        ]
    if date := re.fullmatch(r"(\d+)[/.](\d+)[/.](\d+)", written):  # either may be the month
        *either, year = map(int, date.groups())
        return [*(frozenset([f"{n}", f"month {n}"]) for n in either), frozenset([f"{year}"])]
    if ":" in written:
        hour, minute = map(int, written.split(":"))
        hour += 12 * (hour < 12 and bool(re.match(r" ?p\.?m\b", text[end : end + 6].lower())))
        return [frozenset([f"{hour}:{minute}", *[f"{hour % 12 or 12}"] * (not minute)])]
    figures = re.fullmatch(r"(\D*)([\d,.]+)[ -]?(.*)", written)
    if not figures:
        return [frozenset([str(_value_of(written))])]
    if len(figures[2]) > _MAX_DIGITS:
        return [frozenset([written])]
    bare = Decimal("-" * bool(figures[1]) + figures[2].replace(",", ""))
    value = bare.scaleb(sum((_SCALES | _SHORT_SCALES).get(w, 0) for w in figures[3].split()))
    keys = {_key(value), *[_key(bare)] * (figures[3] in _SHORT_SCALES)}  # 12m may be metres
    if value != bare or "." in figures[2] or _HEDGE.search(text[max(0, start - 16) : start]):
        keys.add(f"about {_key(value)}")
    return [frozenset(keys)]


def roundings(keys: frozenset[str]) -> frozenset[str]:
    """A number of the data, and what a text may round it to: 1,234,567 is "1.2 million"."""
    values = [Decimal(key) for key in keys if re.fullmatch(r"-?[\d.]{3,28}", key)]
    rounded = (Decimal(f"{value:.{digits}e}") for value in values for digits in range(1, 7))
    return keys | {f"about {_key(value)}" for value in rounded}


def spelt_out(value: str) -> str:
    """A small whole number in words. Any other value stays as it is."""
    return _SMALL[int(value)] if re.fullmatch("1?[0-9]", value) else value


def _key(value: Decimal) -> str:
    return f"{value.normalize():f}"


def _value_of(words: str) -> int:
    total = group = 0
    for word in re.split("[ -]", words):
        if word == "hundred":
            group = 100 * max(1, group)
        elif word in _SCALES:
            total, group = total + max(1, group) * 10 ** _SCALES[word], 0
        else:
            group += _VALUES.get(word, 0)
    return total + group
