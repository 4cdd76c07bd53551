"""Files without a header: an MR, a text, or both on each line; or blocks of references."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import dropwhile, groupby

from ..errors import InputError
from ..nesting import parse_json
from ..notation.acts import mr_and_text
from ..notation.colons import names_among, slots_in_line
from ..notation.lookalikes import could_be_mr
from .columns import RawRow, Wanted, empty_row
from .headers import no_column
from .origins import Origin
from .records import has_slot_lines, record_rows, slot_line_records

_QUOTED = r'"(?:[^"]|"")*+"'
_QUOTED_PAIR = re.compile(rf"""({_QUOTED}|'.*?[\])]'|[\w ]++\[[^\]]*+\]) *+[,;|] *+([^\[]*+)""")
_HOLDS_MR = re.compile(r"\w\[[^\[\]]*+\]|\w ?\( ?\w[\w -]{0,40}+=|\| ?\w[\w -]{0,40}+:")
_HEADER = re.compile(r"""["']?[\w #-]{0,30}+["']?(?:[,;|]["']?[\w#][\w #-]{0,30}+["']?)++""")
_ONE_SLOT = re.compile(r"[\w -]++: *+\S.*")
_TITLE = 100  # characters at most
_STRAY = 0.05  # the share of texts that may hold a tab by accident
_TOP = 50  # lines that show what kind of file it is


def line_rows(lines: list[str], wanted: Wanted) -> list[RawRow]:
    top = [line.strip() for line in lines if line.strip()][:_TOP]
    if wanted.purpose == "references" and not _most(top, _has_data):
        return list(_blocks(_texts(lines, top, wanted)))
    if "mr" not in wanted.fields:
        return _mixed_rows(lines, wanted) if any(map(pair_in, top)) else _texts(lines, top, wanted)
    if has_slot_lines(lines) and not any(map(pair_in, top)):
        if not _is_an_mr_a_line(top, wanted.slots or names_among(top)):
            return record_rows(slot_line_records(lines, wanted.slots), wanted)
    elif len(top) > 1 and not re.search(r"[\[({:]", "".join(top)):
        raise no_column(wanted.fields[-1])  # a table, but with other names in its header
    return _mixed_rows(lines, wanted)


def _is_an_mr_a_line(top: list[str], known: Collection[str]) -> bool:
    """Whether lines of `slot: value` are whole MRs, or the slots of records."""
    with suppress(InputError):  # the reader of records will refuse the line, by its number
        lines = [slots_in_line(line, known) for line in top]
        several = sum(len(slots) > 1 for slots in lines)
        return 2 * several > len(lines) or (several > 0 and len({s[0][0] for s in lines}) == 1)
    return False


def _most(lines: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(line)) for line in lines) >= max(1, len(lines))


def _has_data(line: str) -> bool:
    return bool(_HOLDS_MR.search(line) or pair_in(line) or re.match(r"\w++(?: \w++){0,3} ?:", line))


def _mixed_rows(lines: list[str], wanted: Wanted) -> list[RawRow]:
    rows = []
    numbered = [(n, line) for n, line in enumerate(lines, 1) if re.search(r'[^\s",;]', line)]
    if any(pair_in(line) for _, line in numbered[:_TOP]):  # a title may stand above them
        numbered = list(dropwhile(lambda each: _is_title(each[1]), numbered))
    for number, line in numbered:
        place, bare = f"row {number}", line.strip()
        if bare.startswith("{"):
            try:
                record = parse_json(bare)
            except InputError as error:
                rows.append(wanted.failed(place, error, Origin(["line"], [bare])))
            else:
                rows += record_rows([(place, list(record.items()))], wanted)
        elif pair := pair_in(line):
            rows.append(RawRow(place, pair[0], [pair[1]]))
        elif "mr" in wanted.fields:
            rows.append(RawRow(place, _unquoted(bare, "'" if bare[0] == "'" else '"')))
        else:
            rows.append(RawRow(place, None, [bare]))
    return rows


def _is_title(line: str) -> bool:
    return not (pair_in(line) or re.search(r"[\[{=]|[.!?]\W*+$", line[:_TITLE]) or line[_TITLE:])


def pair_in(line: str) -> tuple[str, str] | None:
    """An MR and its text, with a tab, || or SC-GPT's & between them, or as a row of CSV."""
    cells = line.lstrip().split("\t" if "\t" in line else "||")
    while len(cells) > 2 and not cells[-1].strip('" '):
        cells.pop()
    if len(cells) == 1 and (found := _QUOTED_PAIR.fullmatch(line.strip())):
        cells = [found[1], found[2]] if found[2] or found[1][0] in "'\"" else cells
    if len(cells) != 2:
        halves = mr_and_text(line.strip())
        return halves if halves and could_be_mr(halves[0]) else None
    mr, text = (cell.strip() for cell in cells)
    if mr[:1] in "'\"":  # the official scorer, too, takes a quote off either end
        mr, text = _unquoted(mr, mr[:1]), _unquoted(text, mr[:1])
    elif re.fullmatch(_QUOTED, text):
        text = _unquoted(text, '"')
    set_apart = text and ("\t" in line or "||" in line)
    if not could_be_mr(mr) and not (set_apart and (mr.endswith(("]", ")")) or _ONE_SLOT.match(mr))):
        return None
    slots_by_tabs = not mr.endswith(("]", ")", "}")) and mr.count(":") == 1 and _has_data(text)
    return None if slots_by_tabs or re.match(r"[\w -]++\[.*\]$", text) else (mr, text)


def _unquoted(cell: str, quote: str) -> str:
    if cell.count(quote) == 1 and quote == '"':
        return cell.strip(quote)
    if len(cell) < 2 or cell[0] != quote or cell[-1] != quote:
        return cell
    return cell[1:-1].replace(quote * 2, quote).strip()


def _texts(lines: list[str], top: list[str], wanted: Wanted) -> list[RawRow]:
    """One text a line. Anything that looks like more than that would be scored as words."""
    if _most(top, _HOLDS_MR.search) or (top and _HEADER.fullmatch(top[0])):
        raise no_column("text")
    given = [line.strip() for line in lines]
    bare = _without_quotes(given)
    texts = given if wanted.keep_quotes else bare
    rows, is_table = [], sum("\t" in text for text in texts) > _STRAY * len(texts)
    for number, text in enumerate(texts, 1):
        if (is_table and "\t" in text) or "|||" in text:
            raise InputError(
                f"row {number}: it holds several texts, separated by tabs or bars; give one a line"
            )
        place = f"row {number}"
        doubts = ["a tab in a text is read as a space"] * ("\t" in text)
        doubts += ["the quotes round the text count as part of it"] * (text != bare[number - 1])
        rows.append(RawRow(place, None, [text], doubts=doubts) if text else empty_row(place))
    return rows


def _without_quotes(texts: list[str]) -> list[str]:
    # A column that was saved as CSV has quotes round each text that holds a comma or a quote.
    if all(re.fullmatch(_QUOTED, text) for text in texts if '"' in text or "," in text):
        texts = [_unquoted(text, '"') for text in texts]
    if all(text[0] == text[-1] == "'" for text in texts if text):
        texts = [_unquoted(text, "'") for text in texts]
    return texts


def _blocks(rows: list[RawRow]) -> Iterator[RawRow]:
    """The official scorer's references: a block for each item or, with no blocks, a line."""
    blocks = [list(block) for empty, block in groupby(rows, lambda row: row.empty) if not empty]
    for block in blocks if len(blocks) != 1 else ([row] for row in blocks[0]):
        yield RawRow(block[0].place, None, [text for row in block for text in row.texts])
