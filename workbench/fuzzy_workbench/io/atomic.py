"""Writes files so that a failure or a kill leaves the old one whole, and no input is replaced."""

import errno
import glob
import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError

# A younger draft may belong to a save that is still running.
_ABANDONED_SECONDS = 600


def input_tables(result: Result) -> list[Table]:
    """The result's table and any others, such as a recognition's samples."""
    values = result.parameters.as_dict().values()
    return [result.prepared.source, *(each for each in values if isinstance(each, Table))]


def protect_inputs(path: str | os.PathLike[str], sources: Iterable[object]) -> None:
    """Refuse to export to a file that is among `sources`, by whatever name or link.

    Each is a path, or a table or a result that may have been read from files.
    """
    for source in sources:
        if isinstance(source, Result):
            protect_inputs(path, input_tables(source))
        file = source.file if isinstance(source, Table) else source
        with suppress(OSError):
            if isinstance(file, str | os.PathLike) and file and Path(path).samefile(file):
                raise InputError(f"{path} is the input file of a table; choose another name.")


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error."""
    # Following a link replaces the file it points to, and keeps the link.
    target = Path(os.path.realpath(path))
    stem = f".{target.name[:40]}."
    draft = target.parent / f"{stem}{secrets.token_hex(4)}.tmp"
    try:
        replacing = target.exists()
        if replacing and not target.is_file():
            raise OSError(errno.EISDIR, "it is not an ordinary file")
        if replacing and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
        _remove_abandoned(target.parent, stem)
        with draft.open("xb") as file:
            if replacing:
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(target, draft)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(path: str | os.PathLike[str], content: bytes) -> None:
    with atomic_write(path) as file:
        file.write(content)


def free_name(folder: Path, stem: str, suffix: str = "") -> Path:
    """The first of stem, stem-2, stem-3, … that is not there yet."""
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def _replace(target: Path, draft: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError as error:
        # The folder and the file are writable, but Windows will not replace a file that is open.
        advice = "if it is open in another program, such as Excel, close it there and try again"
        raise OSError(error.errno, advice) from error


def _remove_abandoned(folder: Path, stem: str) -> None:
    """Delete the drafts that killed saves of the same file left behind."""
    with suppress(OSError):
        for draft in folder.glob(f"{glob.escape(stem)}{'[0-9a-f]' * 8}.tmp"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()
