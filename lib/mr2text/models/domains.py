"""Loading a domain. Its kind decides here which aligner and which guard will read its texts."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from mr2text.beyond.biography.checker import align_biography, biography_objections
from mr2text.beyond.biography.domain_file import BIOGRAPHY, people_domain
from mr2text.beyond.induction.reading import with_induced_reading
from mr2text.data.errors import InputError, located
from mr2text.data.files import read_text
from mr2text.slug2slug.domain.file import SHIPPED_DOMAINS, slot_domain, table_of
from mr2text.slug2slug.domain.schema import Domain

DOMAIN_FILE = "domain.toml"  # its name inside a model folder

DomainLike = Domain | str | Path


def load_domain(source: DomainLike) -> Domain:
    """The domain of a shipped model's name, of a model folder, or of a domain file."""
    if isinstance(source, Domain):
        return source
    shipped = {path.stem: path for path in SHIPPED_DOMAINS.glob("*.toml")}
    path = shipped.get(source, Path(source)) if isinstance(source, str) else source
    if not path.exists():
        names = ", ".join(shipped)
        raise InputError(f"{source}: no such file or folder, and not a shipped domain ({names})")
    if path.is_dir():
        path /= DOMAIN_FILE
    text = read_text(path)
    with located(str(path)):
        return parse_domain(text)


@lru_cache(maxsize=8)
def parse_domain(text: str) -> Domain:
    """The domain that the text of a domain file describes."""
    table = table_of(text := re.sub(r"\r*\n|\r", "\n", text))
    if table.get("kind") == BIOGRAPHY:
        people = people_domain(table, text)
        return replace(people, aligner=align_biography, guard=biography_objections)
    domain = slot_domain(table, text)
    return with_induced_reading(domain) if domain.induced else domain
