"""The official METEOR 1.5, from the jars in the pycocoevalcap package. It needs Java."""

import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .tokens import repair_encoding


def meteor_is_available() -> bool:
    if not (find_spec("pycocoevalcap") and shutil.which("java")):
        return False
    # macOS has a `java` command even when it has no Java.
    return subprocess.run(["java", "-version"], capture_output=True).returncode == 0


def meteor(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    tokenised = iter(
        _stanford_tokens([*outputs, *(text for texts in references for text in texts)])
    )
    hypotheses = {item: [next(tokenised)] for item in range(len(outputs))}
    truths = {item: [next(tokenised) for _ in texts] for item, texts in enumerate(references)}
    return _scorer().compute_score(truths, hypotheses)[0]


@cache
def _scorer() -> Any:
    """One Java process for all scorings: loading its paraphrase table is most of the time."""
    from pycocoevalcap.meteor.meteor import Meteor

    return Meteor()


def _stanford_tokens(texts: Sequence[str]) -> list[str]:
    # The package's own wrapper writes into its installation folder, and chatters.
    from pycocoevalcap.tokenizer import ptbtokenizer

    jar = Path(ptbtokenizer.__file__).with_name(ptbtokenizer.STANFORD_CORENLP_3_4_1_JAR)
    command = ["java", "-Dfile.encoding=UTF-8", "-cp", str(jar)]
    command += ["edu.stanford.nlp.process.PTBTokenizer", "-preserveLines", "-lowerCase"]
    lines = "".join(
        " ".join(repair_encoding(text).replace("|", " ").split()) + "\n" for text in texts
    )
    done = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=True)
    return [
        " ".join(token for token in line.split() if token not in ptbtokenizer.PUNCTUATIONS)
        for line in done.stdout.split("\n")[: len(texts)]
    ]
