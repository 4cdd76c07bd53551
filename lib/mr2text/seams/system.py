"""What every system offers: texts for MRs, by one of its methods."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from mr2text.data import MR, InputError
from mr2text.data.errors import located, note, unknown
from mr2text.data.mr import name_key
from mr2text.data.notation import MRLike, parse_mr
from mr2text.data.readers.rows import Frame, read_rows

from .method import Method
from .result import Result

Names = str | Iterable[str]  # of columns


@dataclass(frozen=True, eq=False, repr=False)
class System(ABC):
    """Whatever can be asked for texts. It remembers how its examples' table was read."""

    ignored: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    text_column: str | None = field(default=None, kw_only=True, repr=False)

    @abstractmethod
    def methods(self) -> dict[str, Method]:
        """The model's methods by name. One with other parts can be passed as `method`."""

    def generate(
        self, mr: MRLike, *, method: str | Method = "faithful", texts: int = 1, ignore: Names = ()
    ) -> Result:
        """A text for one MR, and up to `texts` different ones in the result's `texts`."""
        return next(self.generate_all([mr], method=method, texts=texts, ignore=ignore))

    def generate_all(
        self,
        mrs: Iterable[MRLike] | Frame,
        *,
        method: str | Method = "faithful",
        texts: int = 1,
        ignore: Names = (),
    ) -> Iterator[Result]:
        """A result for each MR, or each row of a DataFrame, in order. Faster than one by one.

        The columns that `ignore` names are neither shown to the proposers nor asked of the texts.
        """
        if not isinstance(method, Method):
            if method not in (methods := self.methods()):
                raise unknown("method", method, methods)
            method = methods[method]
        if texts < 1:
            raise InputError(f"the number of texts must be at least 1, not {texts}")
        if isinstance(mrs, str | Mapping | MR):
            raise InputError("generate_all takes a list of MRs; for one, use generate")
        given: list[tuple[MRLike, str]]
        if isinstance(mrs, Frame):
            rows = read_rows(mrs, need=("mr",), slots=self.slot_names)
            given = [(row.mr or "", row.place) for row in rows]
        else:
            given = [(mr, "") for mr in mrs]
        return method.results(self.checked(given, ignore), texts)

    def checked(self, given: Sequence[tuple[MRLike, str]], ignore: Names = ()) -> list[MR]:
        """Each MR as the model takes it. It comes with its place, for the message if it cannot."""
        ignore, mrs = listed(ignore), []
        for mr, place in given:
            with located(place):
                mrs.append(self.taken(mr, self.ignoring(ignore)))
        note_unknown(ignore, (parse_mr(mr, [*self.slot_names, *ignore]) for mr, _ in given))
        return mrs

    def ignoring(self, ignore: Names) -> tuple[str, ...]:
        return *self.ignored, *listed(ignore)

    def taken(self, mr: MRLike, ignored: Sequence[str]) -> MR:
        if not ignored:
            return self.check(mr)
        whole = parse_mr(mr, [*self.slot_names, *ignored])
        if not (part := without(whole, ignored)).slots and whole.slots:
            raise InputError("every value that it has is ignored")
        return self.check(part)

    @property
    @abstractmethod
    def slot_names(self) -> list[str]:
        """The names by which a table's columns are known for slots."""

    @abstractmethod
    def check(self, mr: MRLike) -> MR:
        """The MR as the model takes it, if it has a way to say it. Else an InputError."""


def listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(str, names))


def without(mr: MR, ignored: Sequence[str]) -> MR:
    names = (slot.name for slot in mr.slots)
    kept = [n for n, name in enumerate(names) if not any(is_under(name, it) for it in ignored)]
    return mr if len(kept) == len(mr.slots) else mr.only(kept)


def note_unknown(ignore: Names, mrs: Iterable[MR]) -> None:
    """A misspelt name would leave its column in the texts."""
    fields = {slot.name for mr in mrs for slot in mr.slots} if ignore else set()
    for name in listed(ignore):
        if not any(is_under(each, name) for each in fields):
            note(f"no field with a value is called {name!r}, so ignoring it changes nothing")


def is_under(path: str, name: str) -> bool:
    """`address` is also `address.city`, and `events.player` is that of every event."""
    paths = {path, re.sub(r"\[\d+\]", "", path)}
    own = name_key(name.replace("[]", ""))
    return any(f"{name_key(each)}.".startswith((f"{own}.", f"{own}[")) for each in paths)
