"""Making words agree with a value that is a number: "1 HDMI port", "uses 44 watts"."""

from typing import NamedTuple

from mr2text.english.grammar import PLURAL_VERBS
from mr2text.english.words import STOPS

from ..domain.schema import SlotType

_REACH = 8  # from a count to its noun: "5 cheap, light weight business laptops"
_SINGULAR_VERBS = {plural: singular for singular, plural in PLURAL_VERBS.items()}
_OTHER_SUBJECTS = {"i", "we", "you", "they", "to", "not", "may", "can", "will"}
_DETERMINERS = {"a", "an", "the", "its", "this"}
_ENDS_A_MEASURE = {*STOPS, ",", *"and or but of in on at for with while whereas which that".split()}
_ENDS_A_MEASURE |= {"is", "has", "as", "to", "wide", "long", "across", "compared", "versus"}


class Piece(NamedTuple):
    text: str
    slot: SlotType | None = None  # set if the piece is a value of the MR


def agreeing(pieces: list[Piece]) -> list[Piece]:
    """The pieces, with each unit and each counted noun in the number that its value asks for."""
    pieces = list(pieces)
    for i, (value, slot) in enumerate(pieces):
        if not slot or not slot.plurals:
            continue
        number, _, unit = value.rpartition(" ")
        modifies = i > 0 and pieces[i - 1].text.lower() in _DETERMINERS  # "a 2 port model"
        if unit in slot.plurals:
            stands_alone = i + 1 == len(pieces) or pieces[i + 1].text in _ENDS_A_MEASURE
            if number != "1" and stands_alone and not modifies:
                pieces[i] = Piece(f"{number} {slot.plurals[unit]}", slot)
        elif not number and (noun := _counted(pieces, i, slot)):
            place, singular = noun
            pieces[place] = Piece(singular if value == "1" or modifies else slot.plurals[singular])
            if value == "1" and not slot.cues:  # what it counts is the sentence's subject
                _make_verbs_singular(pieces)
    return pieces


def _counted(pieces: list[Piece], value: int, slot: SlotType) -> tuple[int, str] | None:
    """The place of the noun that a value counts, and its singular."""
    singulars = {form: one for one, many in slot.plurals.items() for form in (one, many)}
    words = [piece.text for piece in pieces]
    for i in range(value + 1, min(len(words), value + _REACH)):
        if words[i] in STOPS or (slot.cues and (words[i] in _ENDS_A_MEASURE or pieces[i].slot)):
            break
        is_last = i + 1 == len(words) or words[i + 1] not in singulars  # "television sets"
        if words[i] in singulars and is_last:
            return i, singulars[words[i]]
    return None


def _make_verbs_singular(pieces: list[Piece]) -> None:
    for i, (word, slot) in enumerate(pieces[1:], 1):
        if not slot and pieces[i - 1].text.lower() not in _OTHER_SUBJECTS:
            pieces[i] = Piece(_SINGULAR_VERBS.get(word, word))
