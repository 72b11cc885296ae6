"""Finds a file or an example that holds a table, by reading each and comparing."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fuzzy_algorithms.core.parameters import Settings, Shape
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.examples import CASES, example, example_files
from fuzzy_workbench.io.reading import ReadOptions, Source, read, read_new_rows
from fuzzy_workbench.io.reading.options import options_of
from fuzzy_workbench.io.writing.table_files import same_cells
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.state import Origin

# A table of up to this many values is read again without each option, to drop needless ones.
_SMALL = 20_000
# These options change what is left out, which comparing the cells does not show.
_MARKING = ("keep", "leave_out", "all_rows", "keep_totals")


class UnsavedError(InputError):
    """`tables` must be saved first: by parameter name, with "" for the main table."""

    def __init__(self, message: str, tables: Mapping[str, Table] = {}) -> None:
        super().__init__(message)
        self.tables = dict(tables)


def read_if_same(
    source: Source, options: Values, table: Table, monitor: Monitor, like: Table | None = None
) -> Table | None:
    with suppress(InputError):
        given = ReadOptions.of(options)
        if like is None:
            found = read(source, given, monitor).table
        else:
            found = read_new_rows(like, source, given, monitor).table
        return found if same_cells(found, table) else None
    return None


def file_with(
    table: Table, origins: Iterable[Origin], monitor: Monitor
) -> tuple[Origin, Table] | None:
    """The first file that holds the table now, with just the options it needs, and its table."""
    for origin in origins:
        chosen = ReadOptions.of(origin.options)
        if table.kind.has_power:
            # q may have been changed since the file was read.
            chosen = replace(chosen, kind=table.kind.name, q=table.kind.power)
        given = chosen_values(chosen)
        marking = {name: value for name, value in given.items() if name in _MARKING}
        # The plan may hold choices that a fresh guess would not make.
        tries = [
            marking,
            given,
            chosen_values(options_of(table.plan, chosen)) if table.plan else {},
        ]
        for at, options in enumerate(tries):
            if options in tries[:at]:
                continue
            if (found := read_if_same(origin.path, options, table, monitor)) is None:
                continue
            for name in reversed(list(options) if table.values.size <= _SMALL else []):
                fewer = {key: value for key, value in options.items() if key != name} | marking
                if (again := read_if_same(origin.path, fewer, table, monitor)) is not None:
                    options, found = fewer, again
            return Origin(origin.path, options), found
    return None


def chosen_values(settings: Settings) -> dict[str, Any]:
    """Those that are not at their defaults, apart from tables."""
    return {
        name: value
        for name, spec in settings.specs().items()
        if spec.shape is not Shape.TABLE and (value := getattr(settings, name)) != spec.default
    }


def example_with(table: Table) -> tuple[str, Table] | None:
    """The name of the shipped example that has the table's cells, and that example."""
    if table.values.size <= _SMALL:
        for name in (*(path.stem for path in example_files()), *CASES):
            if same_cells(shipped := example(name), table):
                return name, shipped
    return None
