"""Loading a domain. Its kind decides here which aligner and which guard will read its texts."""

import re
import tomllib
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from mr2text.beyond.biography.checker import align_biography, biography_objections
from mr2text.beyond.biography.domain_file import BIOGRAPHY, people_domain
from mr2text.beyond.faithful.guard.rules import INDUCED_RULES, broken_rules
from mr2text.data.errors import InputError, located
from mr2text.data.files import read_text
from mr2text.slug2slug.aligner.phrasing import FRAGMENTS
from mr2text.slug2slug.aligner.slots import align_by_phrases
from mr2text.slug2slug.domain.file import slot_domain
from mr2text.slug2slug.domain.schema import Domain

FORMAT_VERSION = 1
DOMAIN_FILE = "domain.toml"  # its name inside a model folder
_SHIPPED = Path(__file__).parents[1] / "slug2slug" / "domains"

DomainLike = Domain | str | Path


def load_domain(source: DomainLike) -> Domain:
    """The domain of a shipped model's name, of a model folder, or of a domain file."""
    if isinstance(source, Domain):
        return source
    shipped = {path.stem: path for path in _SHIPPED.glob("*.toml")}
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
    try:
        table = tomllib.loads(text := re.sub(r"\r*\n|\r", "\n", text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {error}") from None
    if table.get("format") != FORMAT_VERSION:
        raise InputError(
            f"this mr2text reads domain files that say format = {FORMAT_VERSION}; "
            f"this one says {table.get('format', 'nothing')}"
        )
    if table.get("kind") == BIOGRAPHY:
        people = people_domain(table, text)
        return replace(people, aligner=align_biography, guard=biography_objections)
    domain = slot_domain(table, text)
    if domain.induced:
        aligner = partial(align_by_phrases, phrasing=FRAGMENTS)
        return replace(domain, aligner=aligner, guard=partial(broken_rules, rules=INDUCED_RULES))
    return domain
