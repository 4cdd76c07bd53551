"""Triples: `subject | property | object`, or lists of three."""

import re
from typing import Any

from ..nesting import is_list

_BETWEEN = re.compile(r"\n|<br>|&&|;(?=[^|;]*+\|)")
_PREFIXES = "db[opr]|dbpedia[\\w-]*|rdfs?|owl|foaf|schema|skos|dc|dct|dcterms|geo|prov|wdt?|ex|yago"
# A colon or a bracket in the middle shows `a: x | b: y | c: z`, or `a[x] | b[y] | c[z]`, unless it
# is a vocabulary's prefix, an address, or a marker such as DART's [TITLE].
_PROPERTY = rf"\ *+(?:(?:{_PREFIXES}):[^|\s]++|<?https?://[^|\s]++|\[[A-Z_]++\])\ *+|[^|:=\[\t]++"
_TRIPLE = re.compile(rf"([^|\t]++)\|({_PROPERTY})\|([^|\t]++)")


def triples_in(given: Any) -> list[list[Any]]:
    """Each triple's parts. Empty if `given` is not written as triples."""
    if isinstance(given, str):
        found = [_TRIPLE.fullmatch(part.strip()) for part in _BETWEEN.split(given) if part.strip()]
        return [list(each.groups()) for each in found if each] if all(found) else []
    items = list(given) if is_list(given) else []
    if all(isinstance(each, str) for each in items):
        return triples_in("\n".join(items))
    return list(map(list, items)) if all(map(is_list, items)) else []
