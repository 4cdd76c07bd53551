"""The MR and its notations, users' files, and the named corpora.

Start with `mr`. `notation/` reads one MR, `readers/` a file of them, and `corpus` a split.
"""

from .corpus import is_downloaded, load_split, read_examples
from .download import data_file, fetch
from .errors import InputError
from .examples import Example, Item, group_by_mr
from .mr import MR, Slot
from .notation import parse_mr

__all__ = [
    "MR",
    "Example",
    "InputError",
    "Item",
    "Slot",
    "data_file",
    "fetch",
    "group_by_mr",
    "is_downloaded",
    "load_split",
    "parse_mr",
    "read_examples",
]
