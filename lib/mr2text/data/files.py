"""Text in and out of files."""

import hashlib
import os
import sys
from pathlib import Path

from charset_normalizer import from_bytes

from .errors import InputError, located


def read_text(path: str | Path) -> str:
    with located(str(path)):
        return decoded(read_bytes(path))


def read_bytes(path: str | Path) -> bytes:
    """The content of a file, or of standard input if `path` is `-`."""
    try:
        return sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise InputError(str(error.strerror)) from None


def decoded(content: bytes) -> str:
    readings = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
        threshold=1.0,  # MRs are so full of brackets that the default calls them garbled
    )
    text = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if text is None or "\0" in str(text):
        raise InputError("not a text file; save it as xlsx, or as CSV in UTF-8")
    return str(text)


def write_atomically(path: Path, content: bytes) -> None:
    """Write so that `path` holds its old or its new content, whenever the process dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:  # a full disk's error names no file
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def fingerprint(content: bytes | str) -> str:
    """A short hash, by which to tell whether data, settings or weights are the same."""
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()[
        :16
    ]
