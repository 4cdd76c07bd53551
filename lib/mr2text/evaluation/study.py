"""A class study: blind screens to rate, and a file of answers for each rater."""

import json
import random
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from mr2text.data import MR, InputError, parse_mr
from mr2text.data.files import fingerprint, read_text, write_atomically
from mr2text.data.notation import MRLike
from mr2text.data.readers.rows import check_text

FORMAT_VERSION = 2  # an answer names the text that it is about; in format 1, the system
QUESTIONS = MISSING, NATURALNESS = ("missing", "naturalness")
_MAX_NAME = 100
_MARK_BYTES = 4


class Answer(NamedTuple):
    rater: str
    item: int
    system: str
    question: str
    value: int  # how many slots are missing, or a rank from 1, the least natural


class Choice(NamedTuple):
    """One text of a screen, and the systems that wrote it."""

    text: str
    systems: tuple[str, ...]


class _File(NamedTuple):
    # Drawn when the file is begun, so that its copies are one rater's, and a namesake's file is
    # another's. Files that older releases began have none.
    mark: str
    answers: list[Answer]


class Study:
    """Several systems' texts for the same MRs. Answers go to `folder`, in a file for each rater."""

    def __init__(
        self, mrs: Iterable[MRLike], outputs: Mapping[str, Sequence[str]], folder: str | Path
    ) -> None:
        self.mrs: list[MR] = [parse_mr(mr) for mr in mrs]
        self.outputs = {name: list(map(check_text, texts)) for name, texts in outputs.items()}
        self.folder = Path(folder)
        if len(self.outputs) < 2 or not self.mrs:
            raise InputError("a study needs at least one MR and two systems")
        for system, texts in self.outputs.items():
            if len(texts) != len(self.mrs):
                raise InputError(f"{system} has {len(texts)} texts for {len(self.mrs)} MRs")
        # Whatever reaches a rater is made from these, whose order says nothing of the systems.
        self._texts = [sorted(set(texts)) for texts in zip(*self.outputs.values(), strict=True)]
        self._keys = {
            version: fingerprint(json.dumps([list(map(str, self.mrs)), rated], sort_keys=True))
            for version, rated in {1: self.outputs, FORMAT_VERSION: self._texts}.items()
        }

    def screens(self, rater: str) -> list[tuple[int, list[Choice]]]:
        """Each item and its texts, in an order that is the rater's own. Equal texts show once."""
        rng, screens = random.Random(f"{self._keys[FORMAT_VERSION]} {_identity(rater)}"), []
        for item, texts in enumerate(self._texts):
            shuffled = rng.sample(texts, len(texts))
            screens.append((item, [Choice(text, self._writers(item, text)) for text in shuffled]))
        return rng.sample(screens, len(screens))

    def scale(self, item: int, question: str) -> range:
        if question == MISSING:
            return range(len(self.mrs[item].slots) + 1)
        return range(1, len(self.outputs) + 1)

    def save(self, rater: str, item: int, choice: Choice, question: str, value: int) -> None:
        """Store one answer, in place of any earlier one to the same question."""
        new = [Answer(rater, item, system, question, value) for system in choice.systems]
        if not all(map(self._fits, new)):
            raise InputError(f"{value!r} is no answer to {question!r} for item {item}")
        path, (mark, earlier) = self._file_of(rater)
        answers = {
            (each.item, self.outputs[each.system][each.item], each.question): each.value
            for each in (*earlier, *new)
        }
        stored = {"format": FORMAT_VERSION, "study": self._keys[FORMAT_VERSION], "rater": rater}
        rows = [[*asked, given] for asked, given in sorted(answers.items())]
        content = json.dumps(stored | {"mark": mark, "answers": rows}, ensure_ascii=False)
        write_atomically(path, content.encode())

    def answers_of(self, rater: str) -> list[Answer]:
        return self._file_of(rater)[1].answers

    def answers(self) -> list[Answer]:
        """The answers in every file of the folder. To merge a class's files, put them there.

        Raters who typed one name on different computers become "Ada" and "Ada (2)".
        """
        merged: dict[tuple[object, ...], tuple[Answer, Path]] = {}
        paths = sorted(self.folder.glob("[!.]*.json"))  # a Mac adds a "._" file to each
        files = {path: self._read(path) for path in paths}
        names = _names_apart(files.values())
        for path, (mark, answers) in files.items():
            for answer in answers:
                name = names[_identity(answer.rater), mark]
                key = (name, *answer[1:4])
                first, where = merged.setdefault(key, (answer._replace(rater=name), path))
                if first.value != answer.value:
                    raise InputError(
                        f"{where} and {path} hold different answers from {answer.rater!r}; "
                        "remove the older file, or give two raters two names"
                    )
        return [answer for answer, _ in merged.values()]

    def raters(self) -> dict[str, int]:
        """Everyone who has answers in the folder, and how many screens they have finished."""
        given = Counter(answer[:2] for answer in self.answers())
        finished = dict.fromkeys(sorted((rater for rater, _ in given), key=str.casefold), 0)
        for (rater, _), answers in given.items():
            finished[rater] += answers == len(QUESTIONS) * len(self.outputs)
        return finished

    def _writers(self, item: int, text: str) -> tuple[str, ...]:
        return tuple(sorted(name for name, texts in self.outputs.items() if texts[item] == text))

    def _file_of(self, rater: str) -> tuple[Path, _File]:
        """The file that this name has begun, by this release or an older one; or else a new one."""
        legible = "-".join(re.findall("[a-z0-9]+", _identity(rater)))[:30] or "rater"
        old, new = (
            f"{legible}-{fingerprint(key + _identity(rater))[:8]}" for key in self._keys.values()
        )
        patterns = f"{old}.json", f"{new}.json", f"{new}-{'[0-9a-f]' * 2 * _MARK_BYTES}.json"
        begun = [path for pattern in patterns for path in sorted(self.folder.glob(pattern))]
        files = {path: self._read(path) for path in begun}
        if len({file.mark for file in files.values()}) > 1:
            raise InputError(
                f"{self.folder} has the files of several raters named {rater!r}; "
                "go on in a folder that has only yours, or begin under another name"
            )
        mark = secrets.token_hex(_MARK_BYTES)
        return next(iter(files.items()), (self.folder / f"{new}-{mark}.json", _File(mark, [])))

    def _read(self, path: Path) -> _File:
        content = read_text(path)
        try:
            stored = json.loads(content)
            if (version := stored["format"]) > FORMAT_VERSION:
                fault = f"has format {version}; it needs a newer mr2text"
            elif stored["study"] != self._keys[version]:
                fault = "rates other MRs or texts; give each study its own folder"
            else:
                answers = [a for row in stored["answers"] for a in self._unpacked(stored, *row)]
                return _File(str(stored.get("mark", "")), answers)
        except (ValueError, LookupError, TypeError):
            fault = "is damaged, or is not a rater's file"
        raise InputError(f"{path} {fault}")

    def _unpacked(
        self, stored: dict[str, Any], item: int, rated: str, question: str, value: int
    ) -> list[Answer]:
        systems = [rated] if stored["format"] == 1 else self._writers(item, rated)
        answers = [Answer(stored["rater"], item, system, question, value) for system in systems]
        if not answers or not all(map(self._fits, answers)):
            raise ValueError("not an answer to this study")
        return answers

    def _fits(self, answer: Answer) -> bool:
        known = answer.system in self.outputs and answer.item in range(len(self.mrs))
        asked = known and answer.question in QUESTIONS and bool(_identity(answer.rater))
        return asked and answer.value in self.scale(answer.item, answer.question)


def _names_apart(files: Iterable[_File]) -> dict[tuple[str, str], str]:
    """For each identity and mark, a name that no other rater has."""
    names: dict[tuple[str, str], str] = {}
    for mark, answers in files:
        for answer in answers[:1]:
            names.setdefault((_identity(answer.rater), mark), answer.rater)
    taken, seen = {identity for identity, _ in names}, set()
    for (identity, mark), name in sorted(names.items()):
        if identity in seen:
            number = next(n for n in count(2) if f"{identity} ({n})" not in taken)
            taken.add(f"{identity} ({number})")
            names[identity, mark] = f"{name} ({number})"
        seen.add(identity)
    return names


def _identity(rater: str) -> str:
    if not isinstance(rater, str) or not 0 < len(rater.strip()) <= _MAX_NAME:
        raise InputError(f"a rater needs a name of 1 to {_MAX_NAME} characters")
    return " ".join(rater.casefold().split())
