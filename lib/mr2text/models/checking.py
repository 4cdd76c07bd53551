"""Checking what a user gives: one MR and text, a table of them, or several texts for one MR."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from mr2text.beyond.checking.check import ALLOWABLE, Check, Checker
from mr2text.beyond.checking.entailment import entailment_judge
from mr2text.beyond.checking.marking import Unjudged, server_marker
from mr2text.beyond.checking.outcomes import Outcome, check_out, write_outcomes
from mr2text.beyond.checking.record import record_of
from mr2text.beyond.checking.served import served_judge
from mr2text.beyond.checking.words import words_judge
from mr2text.data.errors import InputError, note, unknown
from mr2text.data.mr import MR
from mr2text.data.notation import MRLike, parse_mr
from mr2text.data.progress import progress
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.entries import Entry, read_entries
from mr2text.data.readers.rows import Source, check_text
from mr2text.seams.system import Names, is_under, listed, note_unknown

from .domains import DomainLike, load_domain

_SERVED = "openai:"
_JUDGES = ("entailment", "words", f"{_SERVED}NAME")


def check(
    mr: MRLike,
    text: str,
    *,
    judge: str = "entailment",
    domain: DomainLike | None = None,
    device: str = "cpu",
    allow: Names = (),
    ignore: Names = (),
) -> Check:
    """What the text leaves out of the MR, and what it says that the MR does not support.

    What `allow` names, `missing` or `opinion`, is listed and does not count against `ok`. The
    fields that `ignore` names need not be stated.
    """
    return rerank(
        mr, [text], judge=judge, domain=domain, device=device, allow=allow, ignore=ignore
    )[0]


def rerank(
    mr: MRLike,
    texts: Iterable[str],
    *,
    judge: str = "entailment",
    domain: DomainLike | None = None,
    device: str = "cpu",
    allow: Names = (),
    ignore: Names = (),
) -> list[Check]:
    """The texts' checks, best first: the right ones in the order given, then the least wrong."""
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        raise InputError("give a list of texts")
    checking = Checking(judge, domain, device, allow, ignore)
    data, given = checking.data(mr), list(map(check_text, texts))
    checker = checking.checker([data])
    checks = (checker(data, text) for text in given)
    return sorted(checks, key=lambda each: (not each.ok) * (3 - each.coverage - each.support))


def check_all(
    rows: Source,
    *,
    judge: str = "entailment",
    domain: DomainLike | None = None,
    device: str = "cpu",
    allow: Names = (),
    ignore: Names = (),
    out: str | Path | None = None,
    mr_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> list[Check]:
    """Check each row of a file or DataFrame that has MRs and texts.

    `out` gets the table with its verdicts, or a page to review them, by its ending.
    """
    checking = Checking(judge, domain, device, allow, ignore)
    check_out(out, rows)
    entries = checking.entries(rows, FileOptions(mr_column, text_column, encoding))
    _raise_any(Outcome(each, None, each.error) for each in entries)
    outcomes = _raise_any(checking.outcomes(entries))
    if out:
        write_outcomes(out, rows, outcomes)
    return [each.check for each in outcomes if each.check]


class Checking:
    """A judge with its settings. It is loaded only once all that was given has been read."""

    def __init__(
        self, judge: str, domain: DomainLike | None, device: str, allow: Names, ignore: Names
    ) -> None:
        self._judge, self._device = str(judge), device
        self._allow, self._ignore = listed(allow), listed(ignore)
        if judge not in _JUDGES and not self._judge.startswith(_SERVED):
            raise unknown("judge", self._judge, _JUDGES)
        for name in (name for name in self._allow if name not in ALLOWABLE):
            raise unknown("thing to allow", name, ALLOWABLE)
        self._domain = None if domain is None else load_domain(domain)

    def data(self, mr: MRLike) -> MR:
        return self._domain.spelt(mr) if self._domain else parse_mr(mr)

    def entries(self, rows: Source, options: FileOptions) -> list[Entry]:
        slots = self._domain.slot_names if self._domain else ()
        return list(map(self._spelt, read_entries(rows, slots=slots, options=options)))

    def outcomes(self, entries: Sequence[Entry]) -> Iterator[Outcome]:
        """A row that cannot be judged gives its error, and the next is judged."""
        checker = self.checker([each.mr for each in entries if each.mr])
        for entry in progress(entries, "checking", unit="text", leave=False, delay=1):
            if entry.mr is None:
                yield Outcome(entry, None, entry.error)
                continue
            if not entry.text.strip():
                note(f"{entry.place} has no text")
            try:
                yield Outcome(entry, replace(checker(entry.mr, entry.text), id=entry.id))
            except Unjudged as error:
                yield Outcome(entry, None, str(error))

    def checker(self, mrs: Sequence[MR]) -> Checker:
        note_unknown(self._ignore, mrs)
        fields = {slot.name for mr in mrs for slot in mr.slots}
        ignored = {field for field in fields if any(is_under(field, name) for name in self._ignore)}
        judge, told = self._loaded(), set[str]()

        def checker(mr: MR, text: str) -> Check:
            for guess in (each for each in record_of(mr).notes() if each not in told):
                told.add(guess)
                note(guess)
            return judge(mr, text).excusing(self._allow, ignored.__contains__)

        return checker

    def _loaded(self) -> Checker:
        if self._judge == "words":
            return words_judge(self._domain)
        if self._judge.startswith(_SERVED):
            return served_judge(server_marker(self._judge.removeprefix(_SERVED)), self._domain)
        return entailment_judge(self._domain, device=self._device)

    def _spelt(self, entry: Entry) -> Entry:
        try:
            return entry._replace(mr=entry.mr and self.data(entry.mr))
        except InputError as error:
            return entry._replace(mr=None, error=str(error))


def _raise_any(outcomes: Iterable[Outcome]) -> list[Outcome]:
    kept = []
    for each in outcomes:
        if each.error:
            raise InputError(f"{each.entry.place}: {each.error}")
        kept.append(each)
    return kept
