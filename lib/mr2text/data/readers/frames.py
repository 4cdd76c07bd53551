"""DataFrames, as the text that their cells show."""

import datetime
import json
import re
from typing import Any

from ..nesting import is_boolean, is_nested, plain_spaces
from ..notation.triples import triples_in
from .cells import Listed, as_before_export
from .tables import Grid


def frame_grid(frame: Any) -> Grid:
    """A DataFrame, with its column names as the first row. A named index is a column too."""
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = []
    for name, column in frame.items():
        # The array gives a float32 as it is. As a Python float, 4.1 would be 4.099999904.
        values = zip(column.array, column.isna(), strict=True)
        cells = ["" if absent else shown(value) for value, absent in values]
        if column.dtype.kind == "f":
            cells = as_before_export(str(name), cells)
        columns.append([shown(name), *cells])
    return list(map(list, zip(*columns, strict=True)))


def shown(value: Any) -> str:
    if isinstance(value, str):
        return plain_spaces(value).strip()
    if (triples := triples_in(value)) and all(len(each) == 3 for each in triples):
        return shown({"triples": triples})
    if isinstance(value, dict) or is_nested(value):
        return json.dumps(value, default=lambda each: getattr(each, "tolist", each.__str__)())
    if isinstance(value, list | tuple | set) or getattr(value, "ndim", 0) > 0:
        return Listed(map(shown, sorted(value, key=str) if isinstance(value, set) else value))
    if value is None:
        return ""
    if is_boolean(value):
        return "yes" if value else "no"
    if isinstance(value, datetime.datetime | datetime.time):
        return re.sub(r"( 00:00)?:00$", "", str(value))
    return str(value).strip()
