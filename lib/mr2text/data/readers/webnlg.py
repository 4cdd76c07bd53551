"""WebNLG and DART, as XML or JSON: entries of triples, each with any number of texts."""

import re
from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree

from ..errors import InputError
from .columns import RawRow, Wanted

Lex = tuple[Any, Any]  # a text's language, if it is given, and the text

_KNOWN_START = re.compile(r"\s*+<(\?xml|!DOCTYPE|!--|benchmark\b|entries\b|entry\b)")
_ROOT = re.compile(r"\s*+<([\w:.-]{2,}+)[^<>]*+>\s*+<\w")
_ENGLISH = re.compile(r"|(en|eng|english)([-_].*)?", re.IGNORECASE)
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ANNOTATIONS = ("sortedtripleset", "references", "template", "lexicalization")  # Enriched WebNLG's
_BREAKS = ("br", "p", "div", "li")
_PARTS = ("subject", "property", "object")


def is_xml(content: str) -> bool:
    root = _ROOT.match(content)
    return bool(_KNOWN_START.match(content) or (root and content.rstrip().endswith(f"/{root[1]}>")))


def xml_rows(content: str, wanted: Wanted) -> list[RawRow]:
    if "<!DOCTYPE" in content:  # its entities could make a small file a huge one
        raise InputError("XML with a DOCTYPE is not read; remove that declaration")
    try:
        root = ElementTree.fromstring(content.lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"malformed XML: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].casefold()
        if element.tag in _BREAKS:
            element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    if not (entries := list(root.iter("entry"))):
        raise InputError(
            "this XML is not WebNLG's: it has no <entry>. Save a table as CSV, xlsx or JSON"
        )
    rows = [
        _row(number, map(_words, entry.iter("mtriple")), map(_lex, entry.iter("lex")), wanted)
        for number, entry in enumerate(entries, 1)
    ]
    return _with_texts(rows, wanted, "<lex>")


def _words(element: ElementTree.Element) -> str:
    return "".join(element.itertext())


def _lex(lex: ElementTree.Element) -> Lex:
    for part in lex:
        if part.tag in _ANNOTATIONS:
            part.clear()
    text = lex.find("text")
    return lex.get("lang") or lex.get(_XML_LANG), _words(lex if text is None else text)


def json_entry_rows(values: list[Any], wanted: Wanted) -> list[RawRow] | None:
    """None if these values of a JSON file are not a benchmark's entries."""
    if len(values) == 1 and isinstance(values[0], dict) and "entries" in values[0]:
        values = list(map(_without_number, _listed(values[0]["entries"])))
    if not values or not _is_entry(values[0]):
        return None
    entries = (value if isinstance(value, dict) else {} for value in values)
    rows = [_row(n, _triples(each), _texts(each), wanted) for n, each in enumerate(entries, 1)]
    return _with_texts(rows, wanted, "text")


def _without_number(entry: Any) -> Any:
    """WebNLG puts each entry under its number."""
    return next(iter(entry.values())) if isinstance(entry, dict) and len(entry) == 1 else entry


def _is_entry(value: Any) -> bool:
    keys = set(value) if isinstance(value, dict) else set()
    own_texts = "lexicalisations" in keys or "lex" in keys
    of_webnlg = bool({"modifiedtripleset", "modified_triple_sets"} & keys)
    return {"tripleset", "annotations"} <= keys or (of_webnlg and (own_texts or "text" not in keys))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _triples(entry: dict[str, Any]) -> list[Any]:
    if isinstance(sets := entry.get("modified_triple_sets"), dict):  # as huggingface.co has it
        return [each for group in _listed(sets.get("mtriple_set"))[:1] for each in _listed(group)]
    return _listed(entry.get("modifiedtripleset") or entry.get("tripleset"))


def _texts(entry: dict[str, Any]) -> Iterable[Lex]:
    """Each text is an object, or one object has a list for each field."""
    for each in _listed(entry.get("lexicalisations") or entry.get("annotations", entry.get("lex"))):
        fields = each if isinstance(each, dict) else {"text": each}
        texts, languages = _listed(fields.get("lex", fields.get("text"))), fields.get("lang")
        yield from zip([*_listed(languages), *[""] * len(texts)], texts, strict=False)


def _parts(triple: Any) -> list[Any]:
    if isinstance(triple, dict):
        return [triple.get(part) for part in _PARTS]
    if not isinstance(triple, str):
        return _listed(triple)
    spaced = re.split(r"(?<!\S)\|(?!\S)", triple, maxsplit=2)
    return [part.strip() for part in (spaced if len(spaced) == 3 else triple.split("|", 2))]


def _row(number: int, given: Iterable[Any], lexes: Iterable[Lex], wanted: Wanted) -> RawRow:
    place, triples, lexes = f"entry {number}", list(map(_parts, given)), list(lexes)
    if not triples:
        return wanted.failed(place, InputError("it has no triples, such as <mtriple>"))
    full = [each for each in triples if len(each) != 3 or all(map(_is_filled, each))]
    english = [text for language, text in lexes if _ENGLISH.fullmatch(str(language or "").strip())]
    texts = [text.strip() if isinstance(text, str) else text for text in english]
    doubts = ["a triple with an empty part is left out"] * (0 < len(full) < len(triples))
    doubts += ["a text that is not in English is left out"] * (len(english) < len(lexes))
    filled = [text for text in texts if text != ""]
    doubts += ["an empty text is left out"] * (0 < len(filled) < len(texts))
    mr = {"triples": full or triples}
    return RawRow(place, mr, filled or texts[:1], own_item=True, doubts=doubts)


def _is_filled(part: Any) -> bool:
    return part is not None and bool(str(part).strip())


def _with_texts(rows: list[RawRow], wanted: Wanted, what: str) -> list[RawRow]:
    """One entry without a text does not refuse the others."""
    if "text" not in wanted.fields:
        return rows
    if not any(row.texts or row.error for row in rows):
        raise InputError(f"entry 1 has no English {what}, nor has any other")
    return [row._replace(texts=row.texts or [""]) for row in rows]
