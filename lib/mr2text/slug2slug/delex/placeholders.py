"""Placeholders (§4.1): tokens that stand for a value and carry what grammar needs of it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from mr2text.data.mr import MR, Slot, name_key
from mr2text.english.grammar import is_plural, starts_with_vowel
from mr2text.english.words import phrase_of

from ..domain.schema import Domain, SlotType

_PREFIX = "slot_"  # the tokeniser splits words at an underscore, so no word can look like this


def placeholder(slot_type: SlotType, value: str) -> str:
    """`slot_vow_cuisine_food` for Italian, `slot_con_food` for fast food."""
    features = []
    if "vowel" in slot_type.features:
        features.append("vow" if starts_with_vowel(value) else "con")
    if "cuisine" in slot_type.features and takes_noun(slot_type, value):
        features.append("cuisine")
    if "plural" in slot_type.features and takes_no_article(slot_type, value):
        features.append("plural")
    return _PREFIX + "_".join([*features, name_key(slot_type.name)])


def takes_no_article(slot_type: SlotType, value: str) -> bool:
    """Of "3D glasses and a warranty", it is the first part that would follow an article."""
    return is_plural(value if slot_type.nouns else value.split(" and ")[0])


def takes_noun(slot_type: SlotType, value: str) -> bool:
    """Whether one of the slot's nouns can follow: "Thai food", not "street food food"."""
    if any(phrase_of(value) in wording.related for wording in slot_type.values.values()):
        return False  # a dish, such as sushi
    return not value.casefold().endswith(slot_type.nouns) and not is_plural(value)


@lru_cache(maxsize=65536)
def placeholder_slot(token: str) -> str | None:
    """The `name_key` of the slot that a token stands for, if it is a placeholder."""
    return token.rsplit("_", 1)[1] if token.startswith(_PREFIX) else None


def nearest_placeholder(wanted: str, known: Iterable[str]) -> str | None:
    """The known placeholder of the same slot that is most like one never seen in training."""

    def difference(token: str) -> tuple[bool, int, str]:
        features = set(token.split("_")) ^ set(wanted.split("_"))
        return "cuisine" in features, len(features), token  # a wrong article is easily mended

    slot = placeholder_slot(wanted)
    same_slot = [token for token in known if slot and placeholder_slot(token) == slot]
    return min(same_slot, key=difference, default=None)


def anonymised(domain: Domain, mr: MR) -> MR:
    """The MR in the domain's order, each copied value a nonsense word with the same placeholder.

    A value that is a phrase for itself stays: it may stand where a nonsense word may not.
    """
    numbers = count()

    def stand_in(slot_type: SlotType, value: str) -> str:
        features = placeholder(slot_type, value).split("_")[1:-1]
        word = f"{'Azq' if 'vow' in features else 'Zq'}{'x' * next(numbers)}o"
        if "plural" in features:
            return word + "s"
        bare = "cuisine" in slot_type.features and "cuisine" not in features and slot_type.nouns
        return word + slot_type.nouns[0] if bare else word

    slots = []
    for name, value in domain.ordered(mr).slots:
        slot_type = domain.slots[name]
        if (copies := slot_type.copies(value)) and not slot_type.states_itself(value):
            parts = slot_type.parts(value)
            value = ", ".join(stand_in(slot_type, p) if p in copies else p for p in parts)
        slots.append(Slot(name, value))
    return mr.with_slots(slots)
