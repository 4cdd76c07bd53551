"""The two tokenisations of the official E2E scorer."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

_MISENCODED = {"Ł": "£", "Â£": "£", "Ã©": "é", "ã©": "é"}
_13A = Tokenizer13a()

_CLITIC = r"(?:n't|'(?:s|re|ve|ll|d|m))\b"
_PENN = re.compile(
    rf"""{_CLITIC}
       | \w+?(?={_CLITIC})                              # is|n't, it|'s
       | can(?=not\b)
       | [^\W\d]+(?:\.[^\W\d]+)+                        # river.it
       | [od]'\w+
       | (?:\d+(?:[.,:]\d+)+|\w+)(?:[-/](?:\d+(?:[.,]\d+)+|\w+?(?={_CLITIC}|\b)))*
       | [^\s.?!,:;\-–—…'"`‘“”]""",
    re.VERBOSE,
)
_PENN_NAMES = {"£": "#", "€": "$", "(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-"}

Ngram = tuple[str, ...]


def repair_encoding(text: str) -> str:
    for broken, right in _MISENCODED.items():
        text = text.replace(broken, right)
    return unicodedata.normalize("NFC", text)


def mteval_tokens(text: str, cased: bool = False) -> list[str]:
    """For BLEU and NIST: lower case unless `cased`, and the 13a tokeniser."""
    repaired = repair_encoding(text)
    return tokens_13a(repaired if cased else repaired.lower())


def tokens_13a(text: str) -> list[str]:
    # Word by word, since the tokeniser remembers what it has seen and most words recur.
    return " ".join(map(_13A, text.split())).split()


def penn_tokens(text: str) -> list[str]:
    """For ROUGE-L and CIDEr: lower-cased Penn Treebank tokens, without punctuation."""
    return [token for word in repair_encoding(text).lower().split() for token in _penn_word(word)]


@lru_cache(maxsize=65536)
def _penn_word(word: str) -> list[str]:
    return [_PENN_NAMES.get(token, token) for token in _PENN.findall(word.replace("’", "'"))]


def ngrams(tokens: list[str], order: int) -> Iterator[Ngram]:
    return zip(*[tokens[i:] for i in range(order)], strict=False)
