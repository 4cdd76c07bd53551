"""Checking what a user gives: one MR and text, a table of them, or several texts for one MR."""

from collections.abc import Iterable, Iterator

from mr2text.beyond.checking.check import Check, Checker
from mr2text.beyond.checking.entailment import entailment_judge
from mr2text.beyond.checking.words import words_judge
from mr2text.data.errors import InputError, located, unknown
from mr2text.data.mr import MR
from mr2text.data.notation import MRLike, parse_mr
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.rows import Source, check_text, read_rows
from mr2text.slug2slug.domain.schema import Domain

from .domains import DomainLike, load_domain

_JUDGES = ("entailment", "words")


def check(
    mr: MRLike,
    text: str,
    *,
    judge: str = "entailment",
    domain: DomainLike | None = None,
    device: str = "cpu",
) -> Check:
    """What the text leaves out of the MR, and what it says that the MR does not support."""
    return rerank(mr, [text], judge=judge, domain=domain, device=device)[0]


def rerank(
    mr: MRLike,
    texts: Iterable[str],
    *,
    judge: str = "entailment",
    domain: DomainLike | None = None,
    device: str = "cpu",
) -> list[Check]:
    """The texts' checks, best first: the right ones in the order given, then the least wrong."""
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        raise InputError("give a list of texts")
    rules = _domain(domain)
    data, given = _data(mr, rules), list(map(check_text, texts))
    checker = _judge(judge, rules, device)
    checks = (checker(data, text) for text in given)
    return sorted(checks, key=lambda each: (not each.ok) * (3 - each.coverage - each.support))


def check_all(
    rows: Source,
    *,
    judge: str = "entailment",
    domain: DomainLike | None = None,
    device: str = "cpu",
    mr_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> list[Check]:
    """Check each row of a file or DataFrame that has MRs and texts."""
    options = FileOptions(mr_column, text_column, encoding)
    return list(checks_of(rows, judge, domain, device, options))


def checks_of(
    rows: Source, judge: str, domain: DomainLike | None, device: str, options: FileOptions
) -> Iterator[Check]:
    """Every row is read before the first is judged. On a terminal, a bar shows the progress."""
    from tqdm import tqdm

    rules, pairs = _domain(domain), []
    slots = rules.slot_names if rules else ()
    # Offsets count the characters of a text as it was given, so its white space stays.
    for row in read_rows(rows, need=("mr", "text"), slots=slots, options=options, tidy=str):
        with located(row.place):
            pairs.append((_data(row.mr or "", rules), row.text or ""))
    checker = _judge(judge, rules, device)
    for pair in tqdm(pairs, unit="text", leave=False, disable=None, delay=1):
        yield checker(*pair)


def _domain(source: DomainLike | None) -> Domain | None:
    return None if source is None else load_domain(source)


def _data(mr: MRLike, domain: Domain | None) -> MR:
    return domain.spelt(mr) if domain else parse_mr(mr)


def _judge(name: str, domain: Domain | None, device: str) -> Checker:
    if name not in _JUDGES:
        raise unknown("judge", str(name), _JUDGES)
    return words_judge(domain) if name == "words" else entailment_judge(domain, device=device)
