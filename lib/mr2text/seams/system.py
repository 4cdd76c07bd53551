"""What every system offers: texts for MRs, by one of its methods."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping

from mr2text.data import MR, InputError
from mr2text.data.errors import located, unknown
from mr2text.data.notation import MRLike
from mr2text.data.readers.rows import Frame, read_rows

from .method import Method
from .result import Result


class System(ABC):
    """Whatever can be asked for texts."""

    @abstractmethod
    def methods(self) -> dict[str, Method]:
        """The model's methods by name. One with other parts can be passed as `method`."""

    def generate(self, mr: MRLike, *, method: str | Method = "faithful", texts: int = 1) -> Result:
        """A text for one MR, and up to `texts` different ones in the result's `texts`."""
        return next(self.generate_all([mr], method=method, texts=texts))

    def generate_all(
        self, mrs: Iterable[MRLike] | Frame, *, method: str | Method = "faithful", texts: int = 1
    ) -> Iterator[Result]:
        """A result for each MR, or each row of a DataFrame, in order. Faster than one by one."""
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
        checked = []
        for mr, place in given:
            with located(place):
                checked.append(self.check(mr))
        return method.results(checked, texts)

    @property
    @abstractmethod
    def slot_names(self) -> list[str]:
        """The names by which a table's columns are known for slots."""

    @abstractmethod
    def check(self, mr: MRLike) -> MR:
        """The MR as the model takes it, if it has a way to say it. Else an InputError."""
