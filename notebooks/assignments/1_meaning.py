"""Assignment 1: a delexicaliser and a slot aligner. It follows notebooks 3 and 4.

An MR is a dict here, such as {"name": "Fig", "eatType": "pub"}, and a gazetteer is one such as
{"by the river": ("area", "riverside")}.
Use the standard library only. A later step may call an earlier one.
Replace each `...`, and run `python notebooks/grade.py 1 FILE` for your marks and hints.
"""

COPIED = ("name", "near", "food")  # the slots whose values go into a text as they are
NEGATIONS = {"not", "no", "non", "isn't"}
Gazetteer = dict[str, tuple[str, str]]  # a phrase in lower case with no hyphen, and what it states


def delexicalise(mr: dict[str, str], text: str) -> str:
    """Replace every value of a copied slot by `slot_` and the slot's name.

    Match whole words, in any case. A value may hold punctuation, or lie inside another value.
    """
    ...


def relexicalise(mr: dict[str, str], text: str) -> str:
    """Fill the placeholders. An "a" or "an" just before one must suit the value's first letter.

    So must "A" or "An", which keeps its capital. Change no other word.
    """
    ...


def mentions(text: str, gazetteer: Gazetteer) -> list[tuple[str, str, int]]:
    """(slot, value, place of the first character) for each phrase in the text, from left to right.

    Match whole words, in any case; a hyphen counts as a space. Where several phrases start at one
    place, the longest wins, and its words are used up.
    """
    ...


def stated(text: str, gazetteer: Gazetteer) -> list[tuple[str, str]]:
    """The (slot, value) pairs that the text states, from left to right.

    A mention is negated if one of NEGATIONS is among the three words before it, with no comma,
    full stop or "but" between. Then "yes" becomes "no", "no" becomes "yes", and any other value
    is not stated at all. Here too, case does not matter and a hyphen counts as a space.
    Other punctuation, such as a semicolon, stops nothing and is no part of the word beside it.
    """
    ...


def slot_errors(mr: dict[str, str], text: str, gazetteer: Gazetteer) -> dict[str, str]:
    """Each faulty slot's kind of error. A copied slot is stated by its own value.

    A slot of the MR is "missing" if nothing states it, "wrong" if any other value is stated, and
    otherwise "repeated" if it is stated more than once. A slot that the MR lacks is "added".
    A copied value can be negated like any phrase. It counts as one word, and the words inside it
    neither state nor negate anything.
    """
    ...
