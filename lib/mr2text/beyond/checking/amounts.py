"""Whether a value of a text is one of the data, in any unit and in any fair rounding."""

import re
from collections.abc import Iterator

from mr2text.english.dates import Moment
from mr2text.english.units import MONEY, SHARE, TIME, Unit, converted
from mr2text.english.values import ABOUT, OVER, UNDER, Quantity, Value

from .typed import Cell

_FAIR, _HEDGED, _BOUNDED = 0.05, 0.15, 0.35  # how far off a rounding may be, as shares
# An API's bare number is often in the smallest unit.
_BARE = {TIME: ("second", "minute", "millisecond"), "data": ("byte", "megabyte")}
_BARE |= {"length": ("meter",), "mass": ("gram",)}


def is_given(said: Value, cell: Cell, roughly: bool = False) -> bool:
    """With `roughly`, any rounding will do, as it does for one value of a series."""
    if isinstance(said, Moment):
        return any(isinstance(each, Moment) and each.gives(said) for each in cell.values)
    opposite = {OVER: UNDER, UNDER: OVER}.get(said.bound)
    for each in cell.values:
        if isinstance(each, Moment):
            if not said.unit and said.value in (each.year, each.minute == 0 and _on_a_clock(each)):
                return True
        elif each.bound != opposite:
            amounts = amounts_of(each, cell.guesses, said.unit)
            if any(is_near(said, amount, roughly) for amount in amounts):
                return True
    return False


def amounts_of(given: Quantity, guesses: tuple[Unit, ...], unit: Unit | None) -> Iterator[float]:
    """The data's value in the text's unit."""
    if unit is None:
        yield given.value
        return
    own = [given.unit] if given.unit else [u for u in guesses if u.dimension == unit.dimension]
    own += [each for rate in own for each in _in_its_period(rate, unit)]
    if cents := [each for each in own if each.name == "cent"]:
        own = cents if any(converted(1, each, unit) == 1 for each in own) else []
    elif not own:
        yield given.value
        bare = _BARE.get(unit.dimension, ()) if given.value >= 60 else ()
        own = [Unit(unit.dimension, name) for name in bare]
    for amount in (converted(given.value, each, unit) for each in own):
        if amount is not None:
            yield amount
            if unit.dimension == MONEY and not given.unit and given.step == 1 and amount >= 100:
                yield amount / 100
    if unit.dimension == SHARE and abs(given.value) <= 2 and given.step < 1:
        yield 100 * given.value


def _in_its_period(rate: Unit, said: Unit) -> list[Unit]:
    """A text parts "21 litres of milk" from its "a day". It never parts the units of a speed."""
    name, _, period = rate.name.partition(" / ")
    is_periodic = period.strip("()") in ("day", "week", "month", "year") and not said.per
    return [Unit(rate.dimension.partition("/")[0], name)] * is_periodic


def is_near(said: Quantity, amount: float, roughly: bool = False) -> bool:
    off, size = abs(said.value - amount), abs(amount)
    rounds = off <= said.step * 0.500001
    if rounds and (roughly or said.bound or said.step < 1 or off <= _FAIR * size):
        return True
    if said.bound == ABOUT:
        zeros = len(re.search("0*$", f"{said.value / said.step:.0f}")[0])  # type: ignore[index]
        return off <= max(min(said.step * 10**zeros / 2, _HEDGED * size), _FAIR * size / 2)
    return is_bounded(said, amount) and off <= max(said.step, _BOUNDED * size)


def is_bounded(said: Quantity, amount: float) -> bool:
    return (said.bound, amount > said.value) in ((OVER, True), (UNDER, False))


def could_be(said: Value, cell: Cell) -> bool:
    """Whether the cell holds the same type of value."""
    if isinstance(said, Moment):
        parts = (zip(said, each, strict=True) for each in cell.values if isinstance(each, Moment))
        return any(None not in pair for pairs in parts for pair in pairs)
    units = [each.unit for each in cell.values if isinstance(each, Quantity)]
    return any(not unit or not said.unit or unit.dimension == said.unit.dimension for unit in units)


def _on_a_clock(moment: Moment) -> int | None:
    return None if moment.hour is None or moment.year else moment.hour % 12 or 12
