"""An analysis as a command line that gives the same result."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.attribute_weights import weights_by_column
from fuzzy_algorithms.data.object_names import attributes_named
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, flag_of
from fuzzy_algorithms.methods.ranking.parameters import RankingParameters
from fuzzy_workbench.io.examples import example_files
from fuzzy_workbench.io.reading import ReadOptions, read
from fuzzy_workbench.io.reading.guessing.criteria import ranking_values
from fuzzy_workbench.io.reproduce.scripts import Origins, tables_of
from fuzzy_workbench.io.reproduce.sources import (
    UnsavedError,
    chosen_values,
    example_with,
    file_with,
    read_if_same,
)
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.state import Origin
from fuzzy_workbench.version import PROGRAM

_LONGEST = 30_000
_INSTEAD = "Copy the analysis as a Python script instead."


def command_words(
    request: Request, result: Result, origins: Origins, monitor: Monitor = SILENT
) -> list[str]:
    """What follows the program's name. Raises `UnsavedError` for tables that are in no file."""
    flags = list(_flags(chosen_values(request.parameters), type(request.parameters)))
    files = _files(request, origins, monitor)
    if len(files) < len(tables_of(request)):
        trimmed = _trimmed(request)
        if trimmed is not request:
            flags = list(_flags(chosen_values(trimmed.parameters), type(request.parameters)))
            files = _files(trimmed, origins, monitor)
        if unsaved := {k: table for k, table in tables_of(trimmed).items() if k not in files}:
            without = ", without what is left out" if trimmed is not request else ""
            message = f"A command reads a file, and none holds the table as it is now{without}."
            raise UnsavedError(message, unsaved)
        if not _same_answer(trimmed.run(monitor), result):
            raise InputError(f"A command cannot leave out these rows and attributes. {_INSTEAD}")
    main = files.pop("")
    if isinstance(parameters := request.parameters, RankingParameters):
        # `run rank` would take these from the sheet.
        own = ranking_values(read(main.path, ReadOptions.of(main.options), monitor).table)
        flags += [f"{flag_of(name)}=" for name in own if not getattr(parameters, name)]
    others = [f"{flag_of(name)}={origin.path}" for name, origin in files.items()]
    reading = _flags(main.options, ReadOptions)
    return ["run", request.method.name, main.path, *reading, *others, *flags]


def command_line(words: Sequence[str], windows: bool = os.name == "nt") -> str:
    """The whole command, for PowerShell on Windows and for a POSIX shell elsewhere."""
    # Windows also looks in the working folder, where PowerShell will not.
    found, scripts = Path(shutil.which(PROGRAM) or ""), Path(sysconfig.get_path("scripts"))
    is_this_copy = found.is_absolute() and found.resolve().parent == scripts.resolve()
    # On Windows the window runs in a program that has no console to print to.
    python = str(Path(sys.executable).with_name("python.exe")) if windows else sys.executable
    program = [PROGRAM] if is_this_copy else [python, "-m", "fuzzy_workbench"]
    line = " ".join(map(_for_powershell if windows else _for_posix, [*program, *words]))
    if len(line) > _LONGEST:
        raise InputError(f"The parameters are too long for a command line. {_INSTEAD}")
    return f"& {line}" if windows and line.startswith("'") else line


def _for_posix(word: str) -> str:
    flag, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
    return flag + equals + shlex.quote(value) if equals else shlex.quote(word)


def _for_powershell(word: str) -> str:
    # Its versions disagree on how these reach a program.
    if '"' in word or word.endswith("\\"):
        raise InputError(f"PowerShell cannot pass on {word} reliably. {_INSTEAD}")
    if re.fullmatch(r"-m|(--[a-z-]+=)?[\w-]+|[A-Za-z]:\\[\w\\.-]+", word, re.ASCII):
        return word
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _files(request: Request, origins: Origins, monitor: Monitor) -> dict[str, Origin]:
    """The files that give the request's tables, down to what is left out of them."""
    tables, files = tables_of(request), {}
    main = tables.pop("")
    for origin in _candidates(main, origins.get("", ())):
        if (found := file_with(main, [origin], monitor)) and _same_marks(found[1], main):
            files = {"": found[0]} | _others(found[1], tables, origins, monitor)
            if len(files) > len(tables):
                return files
    return files or _others(main, tables, origins, monitor)


def _others(
    main: Table, tables: dict[str, Table], origins: Origins, monitor: Monitor
) -> dict[str, Origin]:
    return {
        name: origin
        for name, table in tables.items()
        for origin in _candidates(table, origins.get(name, ()))[::-1]
        if (found := read_if_same(origin.path, {}, table, monitor, like=main)) is not None
        and _same_marks(found, table)
    }


def _candidates(table: Table, origins: Sequence[Origin]) -> list[Origin]:
    name, _ = example_with(table) or ("", None)
    return [*origins, *(Origin(str(path)) for path in example_files() if path.stem == name)]


def _same_marks(one: Table, other: Table) -> bool:
    same_rows = one.left_out_rows == other.left_out_rows
    return same_rows and one.left_out_attributes == other.left_out_attributes


def _trimmed(request: Request) -> Request:
    """The request on tables that lack what is left out, since no file or flag can mark it."""
    tables = tables_of(request)
    if not any(table.left_out_rows or table.left_out_attributes for table in tables.values()):
        return request
    changes: dict[str, Any] = {}
    for key, table in tables.items():
        # An attribute that is left out of one table is left out of the other too.
        elsewhere = {
            other.attributes[column]
            for other_key, other in tables.items()
            for column in other.left_out_attributes
            if other_key != key
        }
        kept = np.array([name not in elsewhere for name in table.attributes])
        kept[list(table.left_out_attributes)] = False
        rows = table.rows_in_use
        changes[key] = table.take_attributes(kept).take_rows(rows)
        if weights := getattr(request.parameters, "weights", ()):
            by_column = weights_by_column(table, weights)
            changes["weights"] = [by_column[column] for column in np.flatnonzero(kept).tolist()]
        if costs := getattr(request.parameters, "cost", ()):
            changes["cost"] = [
                table.attributes[at] for at in attributes_named(table, costs) if kept[at]
            ]
    return Request(request.method, changes.pop(""), replace(request.parameters, **changes))


def _same_answer(one: Result, other: Result) -> bool:
    first, second = (next(iter(result.listings().values()))().columns for result in (one, other))
    return len(first) == len(second) and all(
        np.array_equal(a, b, equal_nan=a.dtype.kind == "f")
        for a, b in zip(first, second, strict=True)
    )


def _flags(values: Values, declared: type[Settings]) -> Iterator[str]:
    """Each value is joined to its flag, so that a negative number is not taken for a flag."""
    for name, given in values.items():
        spec = declared.specs()[name]
        value = spec.coerce(name, given)
        if isinstance(value, bool):
            yield flag_of(name if value else f"no_{name}")
            continue
        text = ",".join(map(list_item, value)) if isinstance(value, tuple) else str(value)
        if "\0" in text or spec.coerce(name, text) != value:
            raise InputError(f"A command line cannot hold the value of “{spec.label}”. {_INSTEAD}")
        yield f"{flag_of(name)}={text}"


def list_item(value: str | float | tuple[float, ...]) -> str:
    text = str(value)
    if isinstance(value, tuple):
        return text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[,"\r\n]|^\s|\s$', text) else text
