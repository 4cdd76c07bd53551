"""An untuned model's text, out of all that such a model puts round it."""

import json
import re
from contextlib import suppress

from mr2text.beyond.checking.chat import without_thoughts
from mr2text.english.sentences import is_closed

_FENCED = re.compile(r"(```|~~~)(?:[\w-]*[ \t]*\n)?(.*?)(?:\1|\Z)", re.S)
_TAGGED = re.compile(r"<([A-Za-z][\w-]*)(?:\s[^<>]*)?>(.*?)</\1>", re.S)
_ITS_WORK = "paragraph|text|description|sentences?|version|rewrite|summary|answer|output|response"
_PREFACE = re.compile(
    r"\A(?:(?:sure|certainly|of course|okay|absolutely)[!,.]\s+"
    r"|[^\n]*:[ \t]*\n"
    r"|#+ [^\n]*\n"
    rf"|(?:here|below)(?: is| are|['’]s)\b[^:.\n]*\b(?:{_ITS_WORK}|json)\b[^:.\n]*(?::|\.\s*\n)"
    rf"|(?:\w+ )?(?:{_ITS_WORK}):\s)",
    re.I,
)
_AFTERWORD = re.compile(
    r"(?:\n\s*(?:\(?note:|-{3,}\s*\n|would you like me)"
    r"|(?<=[.!\"”\n}])\s*(?:let me know|(?:i )?hope th)).*",
    re.I | re.S,
)
_MARKUP = re.compile(r"\*\*|(?m:^[-*•>] )|[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_DEEPEST = 8  # wrappings, one in another


def tidied(reply: str) -> str:
    """On one line, without its thoughts, its preface, its wrapping or its markup."""
    text = without_thoughts(reply)
    for _ in range(_DEEPEST):
        text = _unwrapped(text).strip()
    text = " ".join(text.split())
    return f"{text}." if text and not is_closed(text) else text


def _unwrapped(text: str) -> str:
    if fenced := _FENCED.search(text):
        return fenced[2]
    if re.match(r"""\{\s*["']|\[\s*["'{]""", text):
        return _prose_in(text)
    text = re.sub(r"<br\s*/?>|(?<=</p>)", "\n", text)
    text = _MARKUP.sub("", _TAGGED.sub(r"\2", text))
    text = _AFTERWORD.sub("", _PREFACE.sub("", text))
    return re.sub(r'\A["“`]([^"“”`]*)["”`]\Z', r"\1", text)


def _prose_in(written: str) -> str:
    """The sentences among the values of some JSON, which may be broken; or else its longest."""
    values = []
    for string, colon in re.findall(r'("(?:[^"\\]|\\.)*")(\s*:)?', written):
        with suppress(ValueError):
            values += [] if colon else [json.loads(string, strict=False)]
    sentences = [value for value in values if re.search(r"\s.*[.!?]\s*$", value)]
    prose = " ".join(sentences) or max(values, key=len, default="")
    return prose.encode(errors="replace").decode()
