"""The MR and its notations, users' files, and the named corpora."""

from .corpus import Example, Item, e2e_is_downloaded, group_by_mr, load_split, read_examples
from .download import data_file, fetch
from .errors import InputError
from .mr import MR, Slot
from .notation import parse_mr

__all__ = [
    "MR",
    "Example",
    "InputError",
    "Item",
    "Slot",
    "data_file",
    "e2e_is_downloaded",
    "fetch",
    "group_by_mr",
    "load_split",
    "parse_mr",
    "read_examples",
]
