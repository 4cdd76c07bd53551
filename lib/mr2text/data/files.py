"""Text in and out of files."""

import hashlib
import os
import sys
from pathlib import Path

from charset_normalizer import from_bytes

from .errors import InputError


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input if `path` is `-`."""
    try:
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    decoded = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
        threshold=1.0,  # MRs are so full of brackets that the default calls them garbled
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError(f"{path}: not a text file; save it as CSV in UTF-8")
    return str(decoded)


def write_atomically(path: Path, content: bytes) -> None:
    """Write so that `path` holds its old or its new content, whenever the process dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def fingerprint(content: bytes | str) -> str:
    """A short hash, by which to tell whether data, settings or weights are the same."""
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()[
        :16
    ]
