"""A little grammar: small words, "a" or "an", singular or plural."""

import re
import unicodedata

_CONSONANT_SOUND = re.compile(r"eu|ewe|one\b|once\b|uk|uni(?![nmd])|u[^aeioun][aeiou]")
_VOWEL_SOUND = re.compile(r"[aeiouæøœ]|hour|honest|honou?r|heir|8|1[18](?:00|(?:,\d{3})*)(?![\d,])")
_LETTERS_WITH_VOWEL_SOUND = "AEFHILMNORSX"

PREPOSITIONS = frozenset("about as at by during for from in into of on to under with".split())

FUNCTION_WORDS = PREPOSITIONS | frozenset(
    "a an the this that these those it its i me my we our you your they them their he she his her "
    "is are was were be been being am has have had do does did can could will would should may "
    "and or but if so than then there here which who what while also just very 's".split()
)

BE_OR_HAVE = frozenset({"is", "are", "has", "have"})
PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do", "matches": "match"}
PLURAL_VERBS |= {f"{verb}s": verb for verb in "come meet fit fall run include weigh".split()}
PLURAL_VERBS |= {f"{verb}s": verb for verb in "cost consume measure belong contain".split()}


def starts_with_vowel(words: str) -> bool:
    """Whether `words` take "an". It goes by sound: an hour, a European, an 8, an HDMI port."""
    plain = re.sub(r"^[\W_]+", "", unicodedata.normalize("NFD", words))
    if re.match(r"[A-Z]{1,3}(?![^\W\d])|[B-DF-HJ-NP-TV-Z]{3}", plain):
        return plain[0] in _LETTERS_WITH_VOWEL_SOUND
    plain = plain.lower()
    return bool(_VOWEL_SOUND.match(plain)) and not _CONSONANT_SOUND.match(plain)


def is_plural(words: str) -> bool:
    """Whether the last word looks plural: "3D glasses" and "noodles", not "Swiss" or "hummus"."""
    return bool(re.search(r"[^\Wsui]s$", words.lower()))


def article_for(words: str, written: str = "a") -> str:
    """ "A" or "an" before `words`, in the letter case of the article as it was `written`."""
    return written[0] + "n" * starts_with_vowel(words)


def with_article_for(words: str, before: str) -> str:
    """The text `before`, with any "a" or "an" at its end made to fit. A grade "A" is none."""
    article = r"(?:(?:^|(?<=[.!?] ))A|\ba)n?(?= $)"
    return re.sub(article, lambda found: article_for(words, found[0]), before)
