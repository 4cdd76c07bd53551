"""A domain while it is being induced, and its way into a domain file."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from mr2text.english.words import Phrase
from mr2text.slug2slug.domain.file import FORMAT_VERSION

Settings = dict[str, Any]

_WIDTH = 100
_HEAD = """\
# Induced from the examples. Correct it, and train again with --domain.
# Phrases are compared without case, accents or hyphens; (a|b) is a choice. A value is a phrase for
# itself. A grade counts only beside one of its slot's cues. Unchecked values have no phrase that
# is common enough to be required."""


@dataclass
class SlotDraft:
    settings: Settings
    comment: str
    values: dict[str, Settings] = field(default_factory=dict)
    parts: list[str] = field(default_factory=list)  # every ordinary value, commonest first
    special: set[str] = field(default_factory=set)

    def add(self, value: str, key: str, phrase: Phrase) -> None:
        add_phrase(self.values.setdefault(value, {}), key, phrase)


@dataclass
class Draft:
    slots: dict[str, SlotDraft] = field(default_factory=dict)
    acts: dict[str, Settings] = field(default_factory=dict)
    markers: dict[str, Settings] = field(default_factory=dict)
    settings: Settings = field(default_factory=dict)

    def to_toml(self) -> str:
        lines = [_HEAD, *_assignments({"format": FORMAT_VERSION, "induced": True} | self.settings)]
        for name, slot in self.slots.items():
            lines += ["", f"# {_printable(slot.comment)}", f"[slots.{_key(name)}]"]
            lines += _assignments(slot.settings)
            for value, wording in slot.values.items():
                prefix = f"values.{_key(value)}"
                lines += _assignments(wording, f"{prefix}.") or [f"{prefix} = {{}}"]
        for table, entries in {"special": self.markers, "acts": self.acts}.items():
            for name, settings in entries.items():
                lines += ["", f"[{table}.{_key(name)}]", *_assignments(settings)]
        return "\n".join(lines) + "\n"


def add_phrase(settings: Settings, key: str, phrase: Phrase) -> None:
    if (text := " ".join(phrase)) not in settings.setdefault(key, []):
        settings[key].append(text)


def _assignments(settings: Settings, prefix: str = "") -> list[str]:
    lines = []
    for key, value in settings.items():
        if isinstance(value, dict):
            lines += _assignments(value, f"{prefix}{_key(key)}.")
        elif len(line := f"{prefix}{_key(key)} = {_literal(value)}") <= _WIDTH:
            lines += [line] if value else []
        else:
            lines += [f"{prefix}{_key(key)} = {_wrapped(value)}"]
    return lines


def _wrapped(value: Any) -> str:
    if not isinstance(value, list):
        return _literal(value)
    rows = [""]
    for item in map(_literal, value):
        if rows[-1] and len(rows[-1]) + len(item) + 5 > _WIDTH:
            rows.append("")
        rows[-1] += f" {item},"
    return "[\n" + "".join(f"   {row}\n" for row in rows) + "]"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _literal(name)


def _literal(value: Any) -> str:
    """JSON's strings, lists and flags are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
