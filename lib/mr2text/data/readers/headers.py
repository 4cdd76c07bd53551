"""The names that people give to columns, and the choice between several that have such names."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal

from ..errors import InputError
from ..mr import name_key

# What the texts are read for: to align one a row, to learn from, as either side of a score, or
# to fill in those that are absent.
Purpose = Literal["texts", "examples", "references", "outputs", "filling"]

OUR_PREFIX = "mr2text "  # of the columns that we add to a table


class ColumnError(InputError):
    """A column that is needed is absent, or two could be meant."""


class AbsentColumn(ColumnError):
    """The column that the user named is not in the file."""


def _keys(names: str) -> frozenset[str]:
    return frozenset(map(name_key, names.split()))


# A column with one of these names is never a slot.
MR_NAMES = ("mr", "meaning_representation")
TEXT_NAMES = ("ref", "reference", "human_reference", "target", "output", "text")
MR_KEYS, TEXT_KEYS = frozenset(map(name_key, MR_NAMES)), frozenset(map(name_key, TEXT_NAMES))

# One with any other is a slot, unless its role is needed and nothing else fills it.
INPUT_KEYS = _keys(
    "input inputs input_text source src source_text mrs meaning_representations data "
    "prompt linearized_input linearised_input da das act dialog_act dialogue_act "
    "triples tripleset"
)
REFERENCE_LISTS = _keys("references refs targets human_references")
_REFERENCES = REFERENCE_LISTS | _keys(
    "ref reference human_reference target tgt trg gold gold_text gold_reference ground_truth "
    "reference_text ref_text target_text human expected expected_output"
)
_OUTPUTS = _keys(
    "output outputs out output_text prediction predictions predicted predicted_text pred preds "
    "hypothesis hypotheses hyp hyps hypo generated generated_text generated_output generation "
    "generations gen system_output sys_output sys_out model_output candidate completion decoded"
)
_EITHER = _keys(
    "text texts description desc utterance sentence summary response caption biography bio "
    "realisation realization verbalisation verbalization"
)
ANY_TEXT_KEYS = _REFERENCES | _OUTPUTS | _EITHER

# The first of these sets that any column belongs to decides.
_PREFERENCE: dict[Purpose, Sequence[frozenset[str]]] = {
    "texts": (TEXT_KEYS, ANY_TEXT_KEYS),
    "filling": (TEXT_KEYS, ANY_TEXT_KEYS),
    "examples": (TEXT_KEYS, REFERENCE_LISTS, ANY_TEXT_KEYS),
    "references": (
        TEXT_KEYS - _OUTPUTS,
        REFERENCE_LISTS,
        _REFERENCES | {"output"},
        _EITHER,
    ),
    # Beside a prediction, `text` or `output` may be the reference. Alone, `ref` is the output.
    "outputs": (_OUTPUTS | {"text"}, _EITHER | TEXT_KEYS),
}

ACT_KEY = re.compile(r"act|da|dialog(ue)?act")
NUMBERING_KEYS = ("index", "row", "#")  # counters, unless they hold data
COUNTER_KEY = re.compile(r"id|index|row|#|unnamed:\d+|gem(parent)?id")


@lru_cache(maxsize=4096)
def header_key(name: str) -> str:
    return name_key(name.strip("'\" ").rstrip(":*"))


def is_ours(name: str) -> bool:
    return name.casefold().startswith(OUR_PREFIX)


def is_text_or_counter(key: str) -> bool:
    return key in ANY_TEXT_KEYS or bool(COUNTER_KEY.fullmatch(key))


def has_role(name: str) -> bool:
    """Whether a column of this name may be something other than a slot."""
    key = header_key(name)
    return key in MR_KEYS | TEXT_KEYS | INPUT_KEYS or bool(
        ACT_KEY.fullmatch(key) or COUNTER_KEY.fullmatch(key)
    )


def is_reference(key: str) -> bool:
    return key in _REFERENCES


def is_further_reference(key: str) -> bool:
    """`ref2`, or `ref.1` as pandas calls a second `ref`."""
    return key not in _REFERENCES and key.rstrip("0123456789.") in _REFERENCES


def text_columns(keys: Sequence[str], purpose: Purpose, allowed: Collection[int]) -> list[int]:
    """The columns that could hold the texts: those of `allowed` with the best kind of name."""
    choices = ([i for i in allowed if keys[i] in kind] for kind in _PREFERENCE[purpose])
    return next(filter(None, choices), [])


def only_column(names: Sequence[str], found: Sequence[int], field: str) -> int | None:
    if len(found) > 1:
        listed = " and ".join(repr(names[i]) for i in found[:2])
        raise ColumnError(
            f"both {listed} could be the {field} column; choose with --{field}-column"
        )
    return found[0] if found else None


def no_column(field: str) -> ColumnError:
    names = ", ".join(MR_NAMES if field == "mr" else TEXT_NAMES)
    other = ", or have a column for each slot" if field == "mr" else ""
    return ColumnError(
        f"found no {field} column; name it with --{field}-column, or call it one of: {names}{other}"
    )
