"""A user's corrections to a tuned model: banned phrases, and columns with their own sentences."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mr2text.beyond.checking.check import Fault
from mr2text.beyond.checking.facts import Fact, facts_of
from mr2text.data import MR, InputError
from mr2text.data.errors import located, unknown
from mr2text.data.files import read_text
from mr2text.data.mr import name_key
from mr2text.data.validation import Table, settings, validated
from mr2text.seams.verdict import Judge, Verdict

from .judging.copies import copied_spans
from .judging.usage import Usage

CORRECTIONS_FILE, _FORMAT = "corrections.toml", 1
TEMPLATE = f"""\
# Your corrections to this model. They need no tuning, and training again keeps this file.
format = {_FORMAT}

# Phrases that no text may have, in any letter case, as in ["has induction", "boasts"].
ban = []

# A column's own sentence, which ends the text. The model then says nothing of that column.
# {{value}} is the cell, and {{name}} what the row is about. Or give a sentence for each value.
[sentences]
# "Price (£)" = "{{name}} costs £{{value}}."
# "Induction" = {{ yes = "It works on induction.", no = "It does not work on induction." }}
"""
_FIELD = re.compile(r"\{([^{}]*)\}")
_ANY = "\0"  # stands for whichever value


@dataclass(frozen=True)
class Corrections:
    ban: Sequence[str] = ()
    sentences: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by slot and value

    @classmethod
    def read(cls, path: Path, usage: Usage) -> "Corrections":
        """None, if there is no such file."""
        if not path.exists():
            return cls()
        content = read_text(path).removeprefix("\ufeff")
        with located(str(path)):
            try:
                table = tomllib.loads(content)
            except (tomllib.TOMLDecodeError, RecursionError) as error:
                raise InputError(f"it is not valid TOML: {error}") from None
            if table.get("format") != _FORMAT:
                raise InputError(f"this mr2text reads only `format = {_FORMAT}`, on its first line")
            given = settings(table, {"format": int, "ban": list[str], "sentences": Table})
            if not all(map(str.strip, ban := given.get("ban", []))):
                raise InputError("ban has an empty phrase")
            columns = given.get("sentences", {}).items()
            return cls(ban, {_slot(name, usage): _sentences(name, own) for name, own in columns})

    def banning(self, judge: Judge) -> Judge:
        def judged(mr: MR, text: str) -> Verdict:
            found = judge(mr, text)
            return replace(found, objections=[*found.objections, *self._banned(mr, text)])

        return judged

    def left_to_the_model(self, mr: MR) -> MR:
        """A name stays, since the other facts are about it."""
        own = [n for n, fact in enumerate(facts_of(mr)) if self._sentence(fact) is None]
        return mr if len(own) == len(mr.slots) else mr.only(own)

    def ending(self, mr: MR) -> str:
        return " ".join(dict.fromkeys(filter(None, map(self._sentence, facts_of(mr)))))

    def _sentence(self, fact: Fact) -> str | None:
        own = {} if fact.is_name() or fact.is_unknown() else self.sentences.get(fact.slot.name, {})
        keys = (
            _value_key(fact.slot.value),
            {True: "yes", False: "no", None: _ANY}[fact.polarity()],
        )
        if (sentence := next((own[key] for key in (*keys, _ANY) if key in own), None)) is None:
            return None
        nameless = "It" if sentence.startswith("{name}") else "it"
        words = {"value": fact.slot.value, "name": fact.subject or nameless}
        return _FIELD.sub(lambda found: words[found[1]], sentence)

    def _banned(self, mr: MR, text: str) -> Iterator[Fault]:
        """A value of the data may hold a banned phrase."""
        for phrase in self.ban:
            words = r"[\s-]+".join(map(re.escape, re.split(r"[\s-]+", phrase.strip())))
            words = re.sub("['’]", "['’]", words)
            for found in re.finditer(rf"(?<!\w){words}(?!\w)", text, re.IGNORECASE):
                copies = copied_spans(mr, text)
                if not any(start <= found.start() and found.end() <= end for start, end in copies):
                    yield Fault.at(text, found.span(), "this phrase is banned")


def _slot(column: str, usage: Usage) -> str:
    """A nested record's field may be given by its path."""
    slots = {name_key(name.replace(".", " ")): name for name in usage.slots}
    if (key := name_key(column.replace(".", " "))) not in slots:
        raise unknown("column", column, usage.slots)
    return slots[key]


def _sentences(column: str, given: object) -> dict[str, str]:
    if isinstance(given, str) and "{value}" not in given:
        raise InputError(
            f"the sentence for {column!r} would be said of every value; put {{value}} in it, "
            'or give one for each value, as in { yes = "...", no = "..." }'
        )
    table = {_ANY: given} if isinstance(given, str) else validated(given, dict[str, str], column)
    for name in (name for sentence in table.values() for name in _FIELD.findall(sentence)):
        if name not in ("value", "name"):
            raise InputError(f"a sentence for {column!r} has {{{name}}}; use {{value}} or {{name}}")
    return {_value_key(value): " ".join(sentence.split()) for value, sentence in table.items()}


def _value_key(value: str) -> str:
    key = " ".join(value.casefold().split())
    return {"y": "yes", "true": "yes", "n": "no", "false": "no"}.get(key, key)
