"""Training into a folder so that nothing in it is lost, whenever and however training stops."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from mr2text.data import InputError
from mr2text.data.errors import note
from mr2text.data.files import write_atomically

from .domains import DOMAIN_FILE, DomainLike, load_domain
from .folder import INDEX_FILE, NEXT, UNFINISHED, file_hash, holds_model, read_index

_LOCK = "lock"


@contextmanager
def claimed(folder: Path) -> Iterator[Path]:
    """Keep any other training out of the folder. Gives the place for work in progress."""
    _check_own(folder)
    work = folder / UNFINISHED
    made = [path for path in work.parents if not path.exists()]
    work.mkdir(parents=True, exist_ok=True)
    try:  # the system drops the lock of a process that is killed
        held = FileLock(work / _LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(f"another train is at work in {folder}; wait, or stop it") from None
    try:
        with held:
            _install(folder)  # the last training may have been stopped just before its end
            yield work
    finally:
        with suppress(OSError):  # only what is empty goes
            (work / _LOCK).unlink(missing_ok=True)
            for path in (work, *made):
                path.rmdir()


def keeps_edits(folder: Path, domain: DomainLike | None) -> bool:
    """Whether `domain` is the folder's own, corrected one. Refuses any other in its place."""
    path = folder / DOMAIN_FILE
    if not path.exists() or not (
        _is_unknown(folder) or read_index(folder).provenance.edited_domain
    ):
        return False
    given = None if domain is None else load_domain(domain).source
    with suppress(InputError):  # an edit that does not parse is worth keeping too
        if given == load_domain(path).source:
            return True
    raise InputError(f"{path} has been edited; pass it with --domain, or move it, or delete it")


@contextmanager
def replacement(folder: Path) -> Iterator[Path]:
    """A place to write a whole model. One rename then makes it the folder's."""
    work = folder / UNFINISHED
    shutil.rmtree(draft := work / NEXT, ignore_errors=True)
    yield draft
    draft.rename(folder / NEXT)
    _install(folder)
    for path in work.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name != _LOCK:
            path.unlink()


def _install(folder: Path) -> None:
    """Copy the next model over the old. Until that is done, `load` reads the next one."""
    if not (source := folder / NEXT).is_dir():
        return
    new = file_hash(source / DOMAIN_FILE) if (source / DOMAIN_FILE).exists() else ""
    if _is_unknown(folder) and file_hash(folder / DOMAIN_FILE) != new:
        _set_aside(folder / DOMAIN_FILE)
    for name in read_index(folder).hashes if holds_model(folder) else ():
        if not (source / name).exists():
            (folder / name).unlink(missing_ok=True)
    for path in sorted(source.iterdir(), key=lambda path: path.name == INDEX_FILE):
        write_atomically(folder / path.name, path.read_bytes())
    shutil.rmtree(spent := folder / UNFINISHED / NEXT, ignore_errors=True)
    shutil.rmtree(source.rename(spent))


def _is_unknown(folder: Path) -> bool:
    """Whether the folder has a domain file other than the one that `train` wrote."""
    if not (path := folder / DOMAIN_FILE).exists():
        return False
    return not holds_model(folder) or read_index(folder).hashes.get(DOMAIN_FILE) != file_hash(path)


def _set_aside(path: Path) -> None:
    names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    note(f"{path} is not the domain that this training used, and is now {kept}")


def _check_own(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; name a new or empty folder")
    if folder.exists() and any(folder.iterdir()) and not (folder / UNFINISHED).exists():
        if not (folder / INDEX_FILE).exists():
            raise InputError(f"{folder} holds other files; name a new or empty folder")
        read_index(folder)
