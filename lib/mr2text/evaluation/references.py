"""The references that outputs are scored against, and which file a named column is in."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mr2text.data import Example, InputError, Item, group_by_mr
from mr2text.data.corpus import NO_MR, people_files, split_path, stream_split
from mr2text.data.errors import note
from mr2text.data.readers.columns import FileOptions
from mr2text.data.readers.headers import ColumnError
from mr2text.data.readers.rows import Frame, Source, has_column


def options_for(source: object, options: FileOptions) -> FileOptions:
    """`score` reads several files with one set of options. Each takes the columns that it has."""

    def if_there(name: str | None) -> str | None:
        if not name or not isinstance(source, str | Path | Frame):
            return None
        return name if has_column(source, name, options.encoding) else None

    return FileOptions(if_there(options.mr_column), if_there(options.text_column), options.encoding)


def read_references(
    corpus: Source, split: str, options: FileOptions, of_outputs: Sequence[FileOptions]
) -> list[Example]:
    """A column that the outputs have is not the references', unless the corpus has no other."""
    if not any(each.columns() for each in of_outputs) or people_files(corpus):
        return _examples(corpus, split, options)
    table = split_path(corpus, split) if isinstance(corpus, str | Path) else corpus
    own = options_for(table, options)
    # A name that no file has is passed on, so that the reader refuses it.
    if any(each.mr_column for each in of_outputs):
        options = options._replace(mr_column=own.mr_column)
    text = any(each.text_column for each in of_outputs)
    try:
        return _examples(corpus, split, options._replace(text_column=None) if text else options)
    except ColumnError:
        if not (text and own.text_column):
            raise
    return _examples(corpus, split, options)


def items_of(examples: Sequence[Example]) -> list[Item]:
    """Without MRs, the references of one block, or of one row, are an item.

    An empty text is no reference, so an item may have none.
    """
    lacking = [example for example in examples if example.mr == NO_MR]
    if 0 < len(lacking) < len(examples):
        raise InputError(f"{lacking[0].place}: this row has no MR, and others have")
    items = group_by_mr(replace(each, own_item=True) if lacking else each for each in examples)
    if empty := [example.place for example in examples if not example.text]:
        more = f", and so are {len(empty) - 1} more" * (len(empty) > 1)
        note(f"{empty[0]}: the reference is empty, and is left out{more}")
    return [Item(mr, tuple(filter(None, references))) for mr, references in items]


def _examples(corpus: Source, split: str, options: FileOptions) -> list[Example]:
    if examples := list(stream_split(corpus, split, options, "references")):
        return examples
    raise InputError(f"{corpus}: it has nobody in the {split} split")
