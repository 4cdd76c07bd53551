"""The steps of assignment 1, with their marks."""

from .comparing import Arguments, compared
from .drawing import Draw
from .marking import Step

_PHRASES = {
    "pub": ("eatType", "pub"),
    "inn": ("eatType", "pub"),
    "coffee": ("eatType", "coffee shop"),
    "cheap": ("priceRange", "cheap"),
    "under £20": ("priceRange", "cheap"),
    "high": ("priceRange", "high"),
    "high rating": ("customer rating", "high"),
    "rating": ("customer rating", "average"),
    "family friendly": ("familyFriendly", "yes"),
    "adults only": ("familyFriendly", "no"),
    "french": ("food", "French"),
}
# Each set's values lie inside each other, or hold punctuation.
_VALUES = [
    ["Thai", "Thai Tide", "Old Thai Tide"],
    ["Fig", "Fig (No. 9)", "A+B"],
    ["Elm", "St. Elm", "Near"],
]
_COPIED = ["name", "near", "food"]
_NEGATIONS = ["not", "no", "non", "isn't"]
_PLAIN = ["so", "at", "all", "a", "very"]


def _cased(draw: Draw, piece: str) -> str:
    return draw.pick([piece, piece, piece, piece.lower(), piece.upper(), piece.capitalize()])


def _joined(draw: Draw, pieces: list[str], joints: list[str]) -> str:
    first, *rest = (_cased(draw, piece) for piece in pieces)
    return first + "".join(draw.pick(joints) + piece for piece in rest) + draw.pick(["", "."])


def _phrase(draw: Draw, gazetteer: dict[str, tuple[str, str]]) -> str:
    return draw.pick(list(gazetteer)).replace(" ", draw.pick("  -"))


def _lead_in(draw: Draw) -> list[str]:
    """Words before a mention: often a negation, near or far, and perhaps something to stop it."""
    if draw.chance(0.25):
        return []
    negation = draw.pick([*_NEGATIONS * 3, "notable", "casino", "never"])
    between = [*_PLAIN * 2, "but", "but", "butter", "debut", "and", "not"]
    return [negation, *(draw.pick(between) for _ in range(draw.whole(0, min(draw.size, 4))))]


@compared("assignment1.delexicalise", count=200)
def _delexicalise(draw: Draw) -> Arguments:
    values = draw.shuffled(draw.pick(_VALUES))
    mr = dict(zip(draw.some(_COPIED, 0), values, strict=False))
    mr |= dict(draw.some([("eatType", "pub"), ("area", "riverside")], 0 if mr else 1)[:2])
    others = ["is", "figs", "config", "Thailand", "Elms", "helm", "AAB", "Sty Elm", "Fig2", *values]
    pieces = draw.shuffled(draw.picks(list(mr.values())) + draw.picks(others, 0))
    return mr, _joined(draw, pieces, [" ", " ", ", ", "-"])


@compared("assignment1.relexicalise", count=200)
def _relexicalise(draw: Draw) -> Arguments:
    values = ["Indian", "Elm", "Alder", "Oak", "Umber", "organic", "Thai", "Yew", "fast food"]
    mr = {slot: draw.pick(values) for slot in draw.some(_COPIED)}
    before = ["", "a ", "an ", "A ", "An ", "the ", "area ", "Roman ", "a new "]
    pieces = draw.many(lambda: f"{draw.pick(before)}slot_{draw.pick(list(mr))}")[:3]
    pieces += draw.some(["an hour", "a one-off", "pub"], 0)[:1]
    text = draw.pick([" ", ", ", ". "]).join(draw.shuffled(pieces))
    return mr, text + draw.pick(["", ".", "'s"])


@compared("assignment1.mentions", count=200)
def _mentions(draw: Draw) -> Arguments:
    phrases = _PHRASES | {"4.5 stars": ("customer rating", "high")}
    chosen = draw.some(phrases)[:3] + draw.some(["high", "high rating", "rating"], 0)
    gazetteer = {phrase: phrases[phrase] for phrase in draw.shuffled(chosen)}
    others = ["a", "public", "gastropub", "dinner", "thigh", "high ratings", "415 stars", "high"]
    pieces = draw.many(lambda: _phrase(draw, gazetteer)) + draw.picks(others, 0)[:3]
    return _joined(draw, draw.shuffled(pieces), [" ", " ", " ", ", ", "-"]), gazetteer


@compared("assignment1.stated", count=400)
def _stated(draw: Draw) -> Arguments:
    chosen = [draw.pick(["family friendly", "adults only", "cheap"]), *draw.some(_PHRASES, 0)[:2]]
    gazetteer = {phrase: _PHRASES[phrase] for phrase in chosen}
    clauses = draw.many(lambda: [*_lead_in(draw), _phrase(draw, gazetteer)])[:3]
    pieces = [piece for clause in clauses for piece in clause] + draw.some(["not", "pubs"], 0)[:1]
    return _joined(draw, pieces, [*" " * 12, ", ", ". ", "; ", "-"]), gazetteer


@compared("assignment1.slot_errors", count=300)
def _slot_errors(draw: Draw) -> Arguments:
    # The names hold phrases of the gazetteer, or a negation.
    copied = {
        "name": draw.pick(["Fig", "The Coffee Pot", "No Way Inn"]),
        "near": draw.pick(["Elm", "High Street", "Fig Hall"]),
        "food": draw.pick(["Thai", "French"]),
    }
    rivals = [["pub", "inn", "coffee"], ["cheap", "high"], ["family friendly", "adults only"]]
    chosen = [*draw.pick(rivals), *draw.some(["french", "coffee", "high", "inn"], 0)[:2]]
    gazetteer = {phrase: _PHRASES[phrase] for phrase in chosen}
    mr = {slot: copied[slot] for slot in draw.some(copied, 0)}
    said = [*mr.values(), *mr.values(), *gazetteer]
    mr |= {slot: value for slot, value in draw.some(gazetteer.values(), 0) if slot not in copied}
    clauses = draw.many(lambda: [*_lead_in(draw) * draw.chance(0.3), draw.pick(said)])
    pieces = [piece for clause in clauses for piece in clause]
    return mr, _joined(draw, pieces, [" ", " ", " ", ", "]), gazetteer


STEPS = [
    Step("delexicalise", 3, _delexicalise),
    Step("relexicalise", 2, _relexicalise),
    Step("mentions", 3, _mentions),
    Step("stated", 3, _stated),
    Step("slot_errors", 4, _slot_errors),
]
