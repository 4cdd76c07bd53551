"""WebNLG's XML: entries of triples, each with any number of texts."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from ..errors import InputError
from .columns import RawRow, Wanted


def is_xml(content: str) -> bool:
    return bool(re.match(r"\s*+<(\?xml|!DOCTYPE|!--|benchmark\b|entries\b|entry\b)", content))


def webnlg_rows(content: str, wanted: Wanted) -> Iterator[RawRow]:
    if "<!DOCTYPE" in content:  # its entities could make a small file a huge one
        raise InputError("XML with a DOCTYPE is not read; remove that declaration")
    try:
        entries = list(ElementTree.fromstring(content.lstrip()).iter("entry"))
    except ElementTree.ParseError as error:
        raise InputError(f"malformed XML: {error}") from None
    if not entries:
        raise InputError("this XML is not WebNLG's: it has no <entry>")
    for number, entry in enumerate(entries, 1):
        triples = [(triple.text or "").split(" | ", 2) for triple in entry.iter("mtriple")]
        english = (lex for lex in entry.iter("lex") if lex.get("lang", "en") in ("en", ""))
        texts = [(lex.findtext("text") or lex.text or "").strip() for lex in english]
        if not triples or ("text" in wanted.fields and not texts and not wanted.lenient):
            lacking = f"has no {'English <lex>' if triples else '<mtriple>'}"
            if not wanted.lenient:
                raise InputError(f"entry {number} {lacking}")
            yield RawRow(f"entry {number}", None, texts, error=InputError(f"it {lacking}"))
        else:
            yield RawRow(f"entry {number}", {"triples": triples}, texts)
