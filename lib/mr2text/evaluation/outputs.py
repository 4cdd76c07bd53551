"""Matching a system's outputs to a corpus's items, or refusing them."""

import re
from collections.abc import Sequence
from pathlib import Path

from mr2text.data import MR, InputError, Item
from mr2text.data.corpus import NO_MR
from mr2text.data.errors import note
from mr2text.data.mr import name_key
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.rows import Frame, Row, Source, check_text, name_of, read_rows
from mr2text.english.words import phrase_of
from mr2text.slug2slug.domain.schema import SPELLINGS

from .tokens import repair_encoding

OutputsLike = Source | Sequence[str]

_QUOTES = "'\"“”"
# A row's number, Python's or JSON's way to print a string, or a model's special token.
_NOT_WORDS = re.compile(
    r"""^\d+[,;](?=[^\d\s])|^[b\[]['"]|\\u[0-9a-f]{4}|</?(?:s|pad|[bes]os)>|<\|\w+\|>"""
)


def outputs_for(
    items: Sequence[Item],
    outputs: OutputsLike,
    options: FileOptions,
    partial: bool,
    keep_quotes: bool = False,
) -> dict[int, Row]:
    """Each item's output by its place: joined by MR where both have MRs, else taken in order.

    Unless `partial`, every item must have one.
    """
    if isinstance(outputs, str | Path | Frame):
        slots = sorted({name for item in items for name, _ in item.mr.slots})
        rows = read_rows(
            outputs,
            need=("text",),
            slots=slots,
            purpose="outputs",
            options=options,
            keep_quotes=keep_quotes,
        )
        rows, source = rows if keep_quotes else _unquoted(rows), name_of(outputs)
    else:
        rows, source = [Row(None, check_text(text), "") for text in outputs], "the outputs"
    filled = [row for row in rows if row.text is not None]
    in_order = [row.mr and identity(row.mr) for row in filled] == [identity(i.mr) for i in items]
    if any(row.mr for row in filled) and not in_order and items[0].mr != NO_MR:
        found = _joined(items, filled, source, partial)
    else:
        found = dict(enumerate(_in_order(items, rows, source, partial)))
    _note_doubts(items, found, source)
    return found


def _unquoted(rows: list[Row]) -> list[Row]:
    """Quotes round most outputs are the file's. The official scorer takes them off."""
    texts = [row.text for row in rows if row.text]
    closed = [text for text in texts if text[-1] in _QUOTES]
    if 2 * sum(text[0] in _QUOTES or text.count('"') == 1 for text in closed) <= len(texts):
        return rows
    return [row._replace(text=row.text and row.text.strip(_QUOTES).strip()) for row in rows]


def _note_doubts(items: Sequence[Item], found: dict[int, Row], source: str) -> None:
    if all(row.text in items[place].references for place, row in found.items()):
        note(f"{source}: every output is one of its references; is it the right file and column?")
    if empty := [row.place or source for row in found.values() if not row.text]:
        more = f", and so are {len(empty) - 1} more" * (len(empty) > 1)
        note(f"{empty[0]} is scored as an empty output{more}")
    for row in found.values():
        if stray := _NOT_WORDS.search(row.text or ""):
            note(f"{row.place or source}: {stray[0]!r} is scored as part of the text")
            break


def _in_order(items: Sequence[Item], rows: list[Row], source: str, partial: bool) -> list[Row]:
    """An empty line is an empty output if, and only if, the count then comes right."""
    filled = [row for row in rows if row.text is not None]
    if len(filled) == len(items):
        return filled
    kept, rest = rows[: len(items)], rows[len(items) :]
    spaced = len(filled) > 2 and all(row.text is None for row in rows[1::2])
    if len(kept) == len(items) and all(row.text is None for row in rest) and not spaced:
        return kept
    references = sum(len(item.references) for item in items)
    hint = ", not one for each reference" if len(filled) == references else ""
    if partial and len(filled) < len(items):
        hint = ". With --partial, both files need MRs, to tell which are covered"
    wanted = "distinct MRs; give one for each MR"
    if len({item.mr for item in items}) < len(items) or items[0].mr == NO_MR:
        wanted = "entries; give one for each"
    raise InputError(f"{source}: {len(filled)} texts for {len(items)} {wanted}{hint}")


def identity(mr: MR) -> tuple[object, ...]:
    """What two spellings of one MR share."""
    slots = [(name_key(n), repair_encoding(value).casefold()) for n, value in mr.unordered().slots]
    return (
        mr.act,
        mr.subjects,
        mr.acts,
        *((name, SPELLINGS.get(name_key(value), value)) for name, value in slots),
    )


def _loosely(mr: MR) -> tuple[object, ...]:
    """The same without accents, spaces and hyphens, which a system's tokeniser may have changed."""
    slots = [(name_key(n), phrase_of(repair_encoding(value))) for n, value in mr.unordered().slots]
    return mr.act, *map(phrase_of, mr.subjects), *slots


def _joined(items: Sequence[Item], rows: list[Row], source: str, partial: bool) -> dict[int, Row]:
    wanted = [identity(item.mr) for item in items]
    known, found = set(wanted), dict[tuple[object, ...], Row]()
    alike: dict[tuple[object, ...], set[tuple[object, ...]]] = {}
    for item, key in zip(items, wanted, strict=True):
        alike.setdefault(_loosely(item.mr), set()).add(key)
    for row in rows:
        if row.mr is None:
            raise InputError(f"{row.place}: this row has no MR, and others have")
        keys = known & {identity(row.mr)} or alike.get(_loosely(row.mr), set())
        if len(keys) != 1:
            raise InputError(
                f"{row.place}: the references have no MR {row.mr}; is it the right split?"
            )
        (key,) = keys
        if found.setdefault(key, row).text != row.text:
            raise InputError(f"{row.place}: a second, different output for the MR {row.mr}")
    absent = [item.mr for item, key in zip(items, wanted, strict=True) if key not in found]
    if absent and not partial:
        raise InputError(
            f"{source}: no output for {len(absent)} of the {len(items)} MRs, such as {absent[0]}; "
            "--partial scores the others"
        )
    return {place: found[key] for place, key in enumerate(wanted) if key in found}
