"""A number as a spreadsheet's format code shows it (ECMA-376, part 1, 18.8.31), in English."""

import math
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general|e[+-])|.')
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TESTS |= {"=": operator.eq, "<>": operator.ne}
_DIGITS = ("0", "#", "?")
_ONLY_DASH = re.compile(r"(?:[A-Z]{3})?[^\w]*[-–—][^\w]*")
_OWN_SIGN = re.compile(r"(?<![Ee])[-−–▼↓]|\b(?i:cr|dr|minus|below|down|loss|bce?)\b|\b[SW]$")
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


def formatted(value: float, code: str) -> str:
    if not math.isfinite(value):
        return str(value)
    number = Decimal(f"{value:.15g}") if isinstance(value, float) else Decimal(value)
    tokens, signed = _section(number, code)
    text = " ".join(_unsigned(abs(number), tokens).split())
    if not number and _ONLY_DASH.fullmatch(text):  # accountants' zero, which is no gap
        return " ".join(_unsigned(number, _section(Decimal(1), code)[0]).split()).strip("-") or "0"
    if number < 0 and not signed and not _OWN_SIGN.search(text):  # only red, or in parentheses
        text, signed = " ".join(re.sub("[()]", "", text).split()), True
    return f"-{text}" if signed and number < 0 and re.search("[1-9]", text) else text


def _section(number: Decimal, code: str) -> tuple[list[str], bool]:
    """The part of `positive;negative;zero` that applies, and whether it needs a minus sign."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    sections = [section for section in sections[:3] if "@" not in section] or [["General"]]
    usual = ["[>0]", "[<0]"] if len(sections) == 3 else ["[>=0]"]
    for place, section in enumerate(sections[:-1]):
        sign, bound = _CONDITION.findall("".join(section) + usual[place])[0]
        if _TESTS[sign](number, Decimal(bound)):
            return section, (sign, bound) != ("<", "0")
    return sections[-1], len(sections) != 2 or bool(_CONDITION.search(code))


def _unsigned(number: Decimal, tokens: list[str]) -> str:
    number *= 100 ** tokens.count("%")
    places = [i for i, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(f"{number:f}" if t.lower() == "general" else _literal(t) for t in tokens)
    if "/" in tokens[places[0] : places[-1] + 2]:
        return _fraction(number, tokens, places[0])
    if mark := next((i for i, token in enumerate(tokens) if token.lower() in ("e+", "e-")), 0):
        whole = "".join(tokens[:mark]).partition(".")[0]
        step = max(1, sum(map(whole.count, _DIGITS)))
        power = number.adjusted() // step * step if number else 0
        sign = "-" if power < 0 else tokens[mark][1].strip("-")
        exponent = _unsigned(Decimal(abs(power)), tokens[mark + 1 :])
        return f"{_unsigned(number.scaleb(-power), tokens[:mark])}{tokens[mark][0]}{sign}{exponent}"
    point = tokens.index(".") if "." in tokens else len(tokens)
    after = "".join(tokens[places[-1] + 1 :])
    number /= 1000 ** (len(after) - len(after.lstrip(",")))  # "0.0,," shows millions
    decimals = sum(place > point for place in places)
    rounded = number.quantize(Decimal(1).scaleb(-decimals), context=_EXACT)
    whole, _, part = f"{rounded:f}".partition(".")
    grouped = "," in tokens[places[0] : min(point, places[-1])]
    left = _whole(whole.lstrip("0"), tokens[:point], grouped)
    right = _filled(part.rstrip("0"), tokens[point + 1 :])
    # A spreadsheet shows 3 as "3." under 0.##, which in a sentence would be a full stop.
    return left + "." * right[:1].isdigit() + right


def _whole(digits: str, tokens: list[str], grouped: bool) -> str:
    """The places fill from the right, and the first takes all digits that are left."""
    places = [i for i, token in enumerate(tokens) if token in _DIGITS] or [len(tokens)]
    pieces = [*map(_literal, tokens), ""]
    for place in reversed(places):
        taken = len(digits) if place == places[0] else 1
        pieces[place] = digits[-taken:] or "0" * (tokens[place : place + 1] == ["0"])
        digits = digits[:-taken]
    number = "".join(pieces[places[0] : places[-1] + 1])
    if grouped:
        number = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", number)
    return "".join([*pieces[: places[0]], number, *pieces[places[-1] + 1 :]])


def _filled(digits: str, tokens: list[str]) -> str:
    rest = iter(digits)
    return "".join(next(rest, "0" * (t == "0")) if t in _DIGITS else _literal(t) for t in tokens)


def _fraction(number: Decimal, tokens: list[str], first: int) -> str:
    """`# ?/?` shows 2.5 as "2 1/2", and `?/8` as "20/8"."""
    slash = end = tokens.index("/", first)
    while tokens[end + 1 :] and re.fullmatch(r"[\d#?]", tokens[end + 1]):
        end += 1
    below = "".join(tokens[slash + 1 : end + 1])
    mixed = not set(tokens[first:slash]) <= set(_DIGITS)
    if below.isdigit() and int(below):
        denominator = int(below)
    else:
        denominator = Fraction(number).limit_denominator(10 ** len(below) - 1 or 1).denominator
    numerator = int((number * denominator).to_integral_value(ROUND_HALF_UP))
    whole, numerator = divmod(numerator, denominator) if mixed else (0, numerator)
    text = f"{whole or ''} {numerator}/{denominator}".strip() if numerator else str(whole)
    return "".join([*map(_literal, tokens[:first]), text, *map(_literal, tokens[end + 1 :])])


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency, then a locale: [$£-809]
        return token[2:-1].partition("-")[0]
    if token == "," or token[0] in "[_*":  # a colour, a condition, or padding
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')
