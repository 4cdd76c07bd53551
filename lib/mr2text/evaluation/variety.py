"""How varied a system's wording is."""

from collections.abc import Sequence

from mr2text.data import Item
from mr2text.slug2slug.delex.lexicalising import delexicalise
from mr2text.slug2slug.domain.schema import Domain

from .tokens import ngrams


def variety(domain: Domain, items: Sequence[Item], texts: Sequence[str]) -> dict[str, float]:
    """Measured without the copied values, so that a new name does not count as new wording."""
    plain = [
        [token.lower() for token in delexicalise(domain, item.mr, text)]
        for item, text in zip(items, texts, strict=True)
    ]
    return {
        "tokens a text": sum(map(len, plain)) / len(plain),
        "different words": len({token for tokens in plain for token in tokens}),
        "different trigrams": len({each for tokens in plain for each in ngrams(tokens, 3)}),
        "different texts": len(set(map(tuple, plain))),
    }
