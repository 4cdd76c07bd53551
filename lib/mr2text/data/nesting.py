"""Nested JSON: its leaves and their paths, and its text with every number as it was written."""

import datetime
import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import count
from numbers import Integral, Real
from typing import Any

from .errors import InputError

MAX_VALUES = 5000
MAX_DEPTH = 32
_MAX_PARTS = 10 * MAX_VALUES  # with nulls, objects and lists

Steps = tuple[str | int, ...]  # the keys and places that lead to a value


class Written(float):
    """A number that remembers its spelling, such as 4.50."""

    spelling: str

    def __new__(cls, spelling: Any) -> "Written":
        number = super().__new__(cls, spelling)
        number.spelling = str(spelling)
        return number


def keep_repeats(fields: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key gives a list, where the json module would keep only its last value."""
    values: dict[str, list[Any]] = {}
    for key, value in fields:
        values.setdefault(key, []).append(value)
    return {key: found if len(found) > 1 else found[0] for key, found in values.items()}


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text, object_pairs_hook=keep_repeats, parse_float=Written)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        raise InputError(f"malformed JSON: {error}") from None


def too_deep() -> InputError:
    return InputError(f"the record is nested too deeply; the limit is {MAX_DEPTH} levels")


def as_json(value: Any) -> str:
    """Compact, and with its numbers as they were written."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{as_json(k)}:{as_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(as_json, value)) + "]"
    return value.spelling if isinstance(value, Written) else json.dumps(value, ensure_ascii=False)


def plain_spaces(text: str) -> str:
    """Word processors and web pages put no-break spaces round signs."""
    return text.replace("\u00a0", " ").replace("\u202f", " ")


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def is_boolean(value: object) -> bool:
    """Python's kind, or numpy's."""
    return isinstance(value, bool) or str(getattr(value, "dtype", "")) == "bool"


def within_limits(record: Any) -> Any:
    """The record in JSON's own types. One that is too large or too deep is refused at once."""
    parts, values = count(1), count(1)

    def plain(value: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise too_deep()
        if next(parts) > _MAX_PARTS:
            raise InputError(f"the record has too many parts; the limit is {MAX_VALUES} values")
        if isinstance(value, Mapping):
            return keep_repeats(
                (plain_spaces(str(key)), plain(each, depth + 1)) for key, each in value.items()
            )
        if is_list(value):
            return [plain(each, depth + 1) for each in value]
        if (scalar := _scalar(value)) is not None and next(values) > MAX_VALUES:
            raise InputError(f"the record has too many values; the limit is {MAX_VALUES}")
        return scalar

    return plain(record, 0)


def _scalar(value: Any) -> Any:
    if isinstance(value, str):
        return plain_spaces(value)
    if value is None or isinstance(value, Written):
        return value
    if is_boolean(value):
        return bool(value)
    if isinstance(value, Integral):
        return int(value)
    if not isinstance(value, Real | Decimal | datetime.date | datetime.time):
        raise InputError(f"a record holds texts, numbers and lists, not {type(value).__name__}")
    if value != value:  # pandas's NaN and NaT are unlike themselves
        return None
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    # By its own spelling, a float32's 4.1 does not become 4.099999904.
    spelt = isinstance(value, Decimal) or hasattr(value, "dtype")
    return Written(value) if spelt and abs(float(value)) != float("inf") else float(value)


def leaves(value: Any, steps: Steps = ()) -> Iterator[tuple[Steps, Any]]:
    """Each value that is not null, in the order of the document."""
    if isinstance(value, dict | list):
        for step, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*steps, step))
    elif value is not None:
        yield steps, value


def path_of(steps: Steps) -> str:
    """`events[3].player`. The items of a list of plain values share the list's path."""
    own = steps[:-1] if isinstance(steps[-1], int) else steps
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in own)
    return path.removeprefix(".") or "value"


def is_nested(value: Any) -> bool:
    """Whether a field's value is more than a plain value or a list of them."""

    def is_deep(item: Any) -> bool:
        if isinstance(item, Mapping) and "mainsnak" in item:
            item = item["mainsnak"]  # Wikidata's word for a value without its qualifiers
        return isinstance(item, Mapping) or (is_list(item) and len(item) > 0)

    return any(map(is_deep, value if is_list(value) else [value]))


def with_leaves(record: str, places: Collection[int]) -> str:
    """The record with only these of its leaves. Nulls stand in where a path needs its place."""
    numbers = count()

    def pruned(value: Any) -> Any:
        if isinstance(value, dict):
            fields = ((key, pruned(each)) for key, each in value.items())
            return {key: each for key, each in fields if each is not None} or None
        if isinstance(value, list):
            items = list(map(pruned, value))
            last = max((i for i, each in enumerate(items) if is_nested([each])), default=0)
            return items[:last] + [each for each in items[last:] if each is not None] or None
        return value if value is not None and next(numbers) in places else None

    whole = parse_json(record)
    kept = pruned(whole) or type(whole)()
    if isinstance(kept, dict) and not any(map(is_nested, kept.values())):
        # An emptied object shows that it is nested, when it is read back.
        emptied = [key for key in whole if key not in kept and is_nested(whole[key])]
        kept |= {key: {} for key in emptied[:1]}
    return as_json(kept)
