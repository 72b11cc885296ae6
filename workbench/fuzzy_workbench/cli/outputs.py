"""The files that a command writes: their flags, the checks before a run, and the writing."""

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from fuzzy_algorithms.core.results import Listings, Result
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.rank_comparison import compare_rankings
from fuzzy_algorithms.exploring.weight_sweep import sweep_weight
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_workbench.cli.arguments import given, other_files
from fuzzy_workbench.figures.display import start_drawing
from fuzzy_workbench.figures.export_catalogue import EXPORTS, Export, ExportSource
from fuzzy_workbench.io.atomic import protect_inputs
from fuzzy_workbench.io.reading import ReadOptions
from fuzzy_workbench.io.writing.sheet_files import suffix_of
from fuzzy_workbench.io.writing.spreadsheets import LISTING_SUFFIXES, write_listing
from fuzzy_workbench.model.request import Request

_FLAGGED = [export for export in EXPORTS.values() if export.flag]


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


def add_sharing_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reports and tables")
    for export in _FLAGGED:
        said = f"{export.help[0].lower()}{export.help[1:]} ({', '.join(export.suffixes)})"
        group.add_argument(f"--{export.flag}", metavar="FILE", help=said)
    group.add_argument(
        "--working", action="store_true", help="add the intermediate tables to the report"
    )
    add_table_flag(group)


def add_table_flag(group: Any) -> None:
    group.add_argument(
        "--table",
        action="append",
        default=[],
        metavar="TITLE=FILE",
        help=f"write that result table as {', '.join(LISTING_SUFFIXES)}; may be repeated",
    )


def shared_files(arguments: argparse.Namespace) -> list[Path]:
    """The files named for tables and a report. Refuses what it can before the method runs."""
    if arguments.working and arguments.report is None:
        raise InputError("--working adds to a report; name one with --report FILE.")
    for export, path in _exports(arguments):
        suffix_of(path, export.suffixes)
        if export.draws:
            start_drawing(headless=True)
    # `check_outputs` sees to --out for every command.
    others = [path for export, path in _exports(arguments) if export.flag != "out"]
    return [*others, *(path for _, path in wanted_tables(arguments))]


def write_shared(arguments: argparse.Namespace, request: Request, result: Result) -> None:
    if wanted := wanted_tables(arguments):
        offered = result.listings() | result.working()
        if isinstance(result, Ranking):
            offered["Flips"] = lambda: sweep_weight(result).listings()["Flips"]()
            offered["Agreement"] = lambda: compare_rankings(result).listings()["Agreement"]()
            offered["Ranks"] = lambda: compare_rankings(result).listings()["Ranks"]()
        write_tables(wanted, offered, result)
    file, options = arguments.file, ReadOptions.of(given(arguments, ReadOptions))
    if "samples" in arguments.others_read_with:
        file, options = arguments.samples, arguments.others_read_with["samples"]
    name = Path(arguments.file).stem
    subject = ExportSource(name, request, result, {}, file, options, working=arguments.working)
    for export, path in _exports(arguments):
        if note := export.run(subject, path):
            print(f"{path}: {note}", file=sys.stderr)


def _exports(arguments: argparse.Namespace) -> list[tuple[Export, Path]]:
    named = ((export, getattr(arguments, export.flag)) for export in _FLAGGED)
    return [(export, Path(file)) for export, file in named if file is not None]


def wanted_tables(arguments: argparse.Namespace) -> list[tuple[str, Path]]:
    tables = named_files(arguments.table, "--table needs TITLE=FILE, such as Clusters=a.tex")
    for _, path in tables:
        suffix_of(path, LISTING_SUFFIXES)
    return tables


def write_tables(wanted: list[tuple[str, Path]], offered: Listings, result: Result | None) -> None:
    makers = {title.casefold(): make for title, make in offered.items()}
    for title, _ in wanted:
        if title.casefold() not in makers:
            raise InputError(f"This result has no table {title!r}; it has: {', '.join(offered)}.")
    for title, path in wanted:
        write_listing(makers[title.casefold()](), path, result=result)
