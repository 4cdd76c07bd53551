"""The official METEOR 1.5, from the jars in the pycocoevalcap package. It needs Java."""

import atexit
import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from .tokens import repair_encoding

# The jar reads back the numbers that it prints, and cannot if they have a decimal comma.
_ENGLISH = (
    "-Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US "
    "-Duser.language.format=en -Duser.country.format=US"
)


def meteor_is_available() -> bool:
    if not (find_spec("pycocoevalcap") and shutil.which("java")):
        return False
    # macOS has a `java` command even when it has no Java.
    return subprocess.run(["java", "-version"], capture_output=True).returncode == 0


def meteor(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    return _evaluated(_counts(outputs, references))


def meteor_statistics(
    outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> list[list[float]]:
    """Each item's counts, which can be added up."""
    rows = [list(map(float, line.split())) for line in _counts(outputs, references)]
    for row in rows:
        # They begin with the two lengths, and end with the chunks and the two numbers of matches.
        if row[:2] == row[-2:] and row[-3] == 1:
            row[-3] = 0  # the jar does not count a perfect match's one chunk
    return rows


def meteor_of(sums: Sequence[float]) -> float:
    """METEOR from the sums of `meteor_statistics` over a corpus."""
    return _evaluated([" ".join(map(str, sums))])


def _counts(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> list[str]:
    tokenised = iter(
        _stanford_tokens([*outputs, *(text for texts in references for text in texts)])
    )
    hypotheses = [next(tokenised) for _ in outputs]
    truths = [[next(tokenised) for _ in texts] for texts in references]
    return [_ask("SCORE", *texts, own)[0] for own, texts in zip(hypotheses, truths, strict=True)]


def _evaluated(counts: Sequence[str]) -> float:
    return float(_ask("EVAL", *counts, lines=len(counts) + 1)[-1])


def _ask(*fields: str, lines: int = 1) -> list[str]:
    jar = _jar()
    try:
        return jar.ask(*fields, lines=lines)
    except BaseException:  # Ctrl-C too: an answer left unread would be taken for the next one
        _jar.cache_clear()
        jar.stop()
        raise


class _Jar:
    """The package's own wrapper cannot set the locale, and hangs once anything has gone wrong."""

    def __init__(self) -> None:
        from pycocoevalcap.meteor import meteor as package

        jar = Path(package.__file__).with_name(package.METEOR_JAR)
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            ["java", "-Xmx2G", "-jar", str(jar), "-", "-", "-stdio", "-l", "en", "-norm"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=_environment(),
            encoding="utf-8",
        )
        atexit.register(self.stop)

    def ask(self, *fields: str, lines: int = 1) -> list[str]:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):  # a broken pipe: the missing answer tells of it
            print(" ||| ".join(fields), file=self._process.stdin, flush=True)
        answers = [self._process.stdout.readline().strip() for _ in range(lines)]
        if not all(answers):
            self._errors.seek(0)
            raise _failure(self._errors.read().decode(errors="replace"))
        return answers

    def stop(self) -> None:
        atexit.unregister(self.stop)
        with suppress(OSError), self._errors, self._process:
            self._process.kill()


@cache
def _jar() -> _Jar:
    """One Java process for all scorings: loading its paraphrase table is most of the time."""
    return _Jar()


def _environment() -> dict[str, str]:
    """Of all ways to give Java an option, this one has the last word."""
    return os.environ | {"_JAVA_OPTIONS": f"{os.environ.get('_JAVA_OPTIONS', '')} {_ENGLISH}"}


def _failure(errors: str) -> ChildProcessError:
    said = [line for line in errors.splitlines() if line.strip() and "Picked up" not in line]
    cause = said[0] if said else "it gave no reason"
    return ChildProcessError(f"METEOR's Java stopped ({cause}); --no-meteor gives the other scores")


def _stanford_tokens(texts: Sequence[str]) -> list[str]:
    # The package's own wrapper writes into its installation folder, and chatters.
    from pycocoevalcap.tokenizer import ptbtokenizer

    jar = Path(ptbtokenizer.__file__).with_name(ptbtokenizer.STANFORD_CORENLP_3_4_1_JAR)
    command = ["java", "-cp", str(jar)]
    command += ["edu.stanford.nlp.process.PTBTokenizer", "-preserveLines", "-lowerCase"]
    lines = "".join(
        " ".join(repair_encoding(text).replace("|", " ").split()) + "\n" for text in texts
    )
    done = subprocess.run(
        command, input=lines, capture_output=True, encoding="utf-8", env=_environment()
    )
    if done.returncode:
        raise _failure(done.stderr or done.stdout)
    return [
        " ".join(token for token in line.split() if token not in ptbtokenizer.PUNCTUATIONS)
        for line in done.stdout.split("\n")[: len(texts)]
    ]
