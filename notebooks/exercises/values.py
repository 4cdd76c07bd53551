"""Comparing and writing results, whichever of the usual types a student gives them in."""

import math
from collections.abc import Iterable, Mapping, Set
from hashlib import sha256
from numbers import Integral, Real
from typing import Any


def plain(value: Any) -> Any:
    """A tensor or an array as lists of numbers."""
    return value.tolist() if hasattr(value, "tolist") else value


def same_form(given: Any, wanted: Any) -> bool:
    """A tuple may stand for a list, and either for a set."""
    given = plain(given)
    if isinstance(wanted, Set):
        return isinstance(given, list | tuple | Set)
    forms: tuple[Any, ...] = (str, Real, Mapping, list | tuple)
    return any(isinstance(given, form) and isinstance(wanted, form) for form in forms)


def same(given: Any, wanted: Any, tolerance: float) -> bool:
    given = plain(given)
    if not same_form(given, wanted):
        return False
    if isinstance(wanted, str):
        return given.strip() == wanted.strip()
    if isinstance(wanted, float | int):
        # A recorded decimal has six digits. A count is exact, however large.
        slack = tolerance + (1e-5 * abs(wanted) if isinstance(wanted, float) else 0)
        return wanted - slack <= given <= wanted + slack
    if isinstance(wanted, Mapping):
        keys = given.keys() == wanted.keys()
        return keys and all(same(given[key], wanted[key], tolerance) for key in wanted)
    if isinstance(wanted, Set):
        return sorted(map(written, given)) == sorted(map(written, wanted))
    pairs = zip(given, wanted, strict=False)
    return len(given) == len(wanted) and all(same(*pair, tolerance) for pair in pairs)


def written(value: Any, tensors: str = "{}") -> str:
    """As Python would write it, but with six digits, sets in order, and no names of containers."""

    def listed(items: Iterable[Any]) -> list[str]:
        return [written(each, tensors) for each in items]

    if hasattr(value, "tolist"):
        return tensors.format(written(value.tolist()))
    if isinstance(value, Real) and not isinstance(value, Integral):
        return repr(float(f"{float(value):.6g}"))
    if isinstance(value, Mapping):
        pairs = zip(listed(value), listed(value.values()), strict=True)
        return "{" + ", ".join(map(": ".join, pairs)) + "}"
    if isinstance(value, Set):
        return "{" + ", ".join(sorted(listed(value))) + "}" if value else "set()"
    if isinstance(value, tuple):
        return f"({', '.join(listed(value))}{',' * (len(value) == 1)})"
    return f"[{', '.join(listed(value))}]" if isinstance(value, list) else repr(value)


def signature(results: list[Any]) -> tuple[str, float]:
    """A hash of all but the numbers, and a weighted sum of those, which rounding hardly moves."""
    numbers: list[float] = []

    def outline(value: Any) -> str:
        value = plain(value)
        if isinstance(value, Real) and abs(value) < 1e300:  # type: ignore[operator]
            numbers.append(float(value))
            return "#"
        if isinstance(value, Mapping):
            value = sorted(value.items(), key=lambda item: written(item[0]))
        if isinstance(value, Set):
            value = sorted(value, key=written)
        if isinstance(value, list | tuple):
            return f"[{','.join(map(outline, value))}]"
        return repr(value.strip() if isinstance(value, str) else value)

    digest = sha256(outline(results).encode()).hexdigest()[:12]
    return digest, sum(math.sin(n * n) * math.asinh(x) for n, x in enumerate(numbers, 1))
