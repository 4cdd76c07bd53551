"""A solution of assignment 1. The starter in `../assignments` describes each step."""

import re

COPIED = ("name", "near", "food")  # the slots whose values go into a text as they are
NEGATIONS = {"not", "no", "non", "isn't"}
Gazetteer = dict[str, tuple[str, str]]  # a phrase in lower case with no hyphen, and what it states


def delexicalise(mr: dict[str, str], text: str) -> str:
    copied = {value.lower(): slot for slot, value in mr.items() if slot in COPIED}
    choices = "|".join(map(re.escape, sorted(copied, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)({choices})(?!\w)", re.IGNORECASE)
    return pattern.sub(lambda found: f"slot_{copied[found[0].lower()]}", text) if copied else text


def relexicalise(mr: dict[str, str], text: str) -> str:
    def fill(found: re.Match[str]) -> str:
        value = mr[found[2]]
        ending = "n " if value[0].lower() in "aeiou" else " "
        return (found[1] + ending if found[1] else "") + value

    return re.sub(r"\b(?:([Aa])n? )?slot_(\w+)", fill, text)


def mentions(text: str, gazetteer: Gazetteer) -> list[tuple[str, str, int]]:
    phrases = "|".join(map(re.escape, sorted(gazetteer, key=len, reverse=True)))
    found = re.finditer(rf"(?<!\w)({phrases})(?!\w)", text.lower().replace("-", " "))
    return [(*gazetteer[each[0]], each.start()) for each in found if each[0]]


def stated(text: str, gazetteer: Gazetteer) -> list[tuple[str, str]]:
    pairs = []
    for slot, value, place in mentions(text, gazetteer):
        clause = re.split(r"[,.]|\bbut\b", text[:place].lower())[-1]
        if NEGATIONS.isdisjoint(re.findall(r"[\w']+", clause)[-3:]):
            pairs.append((slot, value))
        elif value in ("yes", "no"):
            pairs.append((slot, "no" if value == "yes" else "yes"))
    return pairs


def slot_errors(mr: dict[str, str], text: str, gazetteer: Gazetteer) -> dict[str, str]:
    hidden = delexicalise(mr, text)
    copies = {f"slot_{slot}": (slot, mr[slot]) for slot in COPIED if slot in mr}
    said = stated(hidden, gazetteer | copies)
    errors = {slot: "added" for slot, _ in said if slot not in mr}
    for slot, value in mr.items():
        values = [given for name, given in said if name == slot]
        if not values:
            errors[slot] = "missing"
        elif set(values) != {value}:
            errors[slot] = "wrong"
        elif len(values) > 1:
            errors[slot] = "repeated"
    return errors
