"""Growing a gazetteer with WordNet (§3.3). The result is stored, so running needs no WordNet."""

import json
import re
import textwrap
import tomllib
from typing import Any

from mr2text.data.errors import InputError

_SENSES_AND_WORDS = re.compile(r"^(senses = \[[^\]]*\])\nwordnet = \[[^\]]*\]", re.MULTILINE)


def expand_with_wordnet(domain_text: str) -> str:
    """A domain file's text, with the `wordnet` list under each `senses` list filled in."""

    def fill(match: re.Match[str]) -> str:
        words = _words_under(tomllib.loads(match[1])["senses"])
        listed = " ".join(json.dumps(word).replace(" ", "~") + "," for word in words)
        lines = textwrap.wrap(listed, 94, break_on_hyphens=False)
        body = "".join(f"    {line.replace('~', ' ')}\n" for line in lines)
        return f"{match[1]}\nwordnet = [\n{body}]"

    return _SENSES_AND_WORDS.sub(fill, domain_text)


def synonyms(noun: str) -> list[str]:
    """The other words of a noun's commonest sense, where that is their commonest too."""
    wordnet = _wordnet()
    senses = wordnet.synsets(noun.replace(" ", "_"), "n")[:1]
    words = (word for sense in senses for word in sense.lemma_names())
    own = (word for word in words if wordnet.synsets(word, "n")[:1] == senses)
    return sorted({word.replace("_", " ").lower() for word in own} - {noun.lower()})


def _wordnet() -> Any:
    try:
        from nltk.corpus import wordnet

        wordnet.ensure_loaded()
    except (ImportError, LookupError):
        raise InputError(
            "this needs NLTK and its WordNet: pip install nltk; python -m nltk.downloader wordnet"
        ) from None
    return wordnet


def _words_under(senses: list[str]) -> list[str]:
    """The synsets' words and their hyponyms', but for those that usually mean something else."""
    wordnet = _wordnet()
    roots = [wordnet.synset(sense) for sense in senses]
    synsets = {*roots, *(below for root in roots for below in root.closure(lambda s: s.hyponyms()))}
    words = {
        word.replace("_", " ").lower()
        for synset in synsets
        for word in synset.lemma_names()
        if wordnet.synsets(word, "n")[0] in synsets
    }
    return [word if word.endswith("s") else f"{word}(s|)" for word in sorted(words)]
