"""The files that a command is asked to write."""

import argparse
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.cli.arguments import other_files
from fuzzy_workbench.io.atomic import protect_inputs
from fuzzy_workbench.io.writing.sheet_files import suffix_of


def named_files(texts: Iterable[str], usage: str) -> list[tuple[str, Path]]:
    """Each NAME=FILE as a pair. `usage` says what the flag takes."""
    pairs = []
    for text in texts:
        name, _, file = text.partition("=")
        if not (name and file):
            raise InputError(f"{usage}, not {text!r}.")
        # The shell leaves a ~ after "=" alone. Path's own method raises for an unknown user.
        pairs.append((name, Path(os.path.expanduser(file))))  # noqa: PTH111
    return pairs


def check_outputs(
    arguments: argparse.Namespace,
    *others: Path,
    folders: Sequence[Path] = (),
    inputs: Sequence[str] = (),
) -> None:
    """Before any work is done, refuse `--out` or another file if writing it would fail or harm.

    folders: those that the command will make. inputs: those it reads, if it runs no method.
    """
    paths = list(others)
    if arguments.out is not None:
        suffix_of(arguments.out)
        paths.append(Path(arguments.out))
    read = inputs or (arguments.file, *other_files(arguments).values())
    places = [os.path.realpath(path) for path in paths]
    for path, place in zip(paths, places, strict=True):
        if not (path.parent.is_dir() or path.parent in folders):
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        protect_inputs(path, read)
        if places.count(place) > 1:
            raise InputError(f"{path} is named for two outputs; give each its own file.")
