"""From a file, pasted text or a DataFrame to a table, with an account of how it was read."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.assembly import assemble
from fuzzy_workbench.io.reading.grid import MAX_CELLS, Grid, chunks
from fuzzy_workbench.io.reading.layout import lay_out
from fuzzy_workbench.io.reading.options import ReadOptions, Role
from fuzzy_workbench.io.reading.plan import make_plan
from fuzzy_workbench.io.reading.text_files import text_grid
from fuzzy_workbench.io.reading.workbooks import SIGNATURES, Workbook, frame_grid
from fuzzy_workbench.model.cells import as_text

if TYPE_CHECKING:
    import pandas as pd

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".tex", ".xlsx", ".xlsm", ".xls", ".ods")
RAW_ROWS = 100
PREVIEW_ROWS = 1000
_MAX_BYTES = 40 * MAX_CELLS
_GUESS = ReadOptions()
# A workbook loads whole, which is too slow to repeat for each change of an option.
_last_preview: dict[tuple[Any, ...], tuple[tuple[str, ...], Grid]] = {}


@dataclass(frozen=True)
class Pasted:
    text: str


Source: TypeAlias = "str | os.PathLike[str] | Pasted | pd.DataFrame"
Rows = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class SourceColumn:
    header: str
    role: Role
    caption: str


@dataclass(frozen=True, eq=False)
class Reading:
    """options: with every guess filled in. rows: the source's first rows as they stand.

    columns: one for each of `options.roles`, as they are after transposing or joining rows.
    """

    table: Table
    options: ReadOptions
    sheets: tuple[str, ...]
    columns: tuple[SourceColumn, ...]
    rows: Rows
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Preview:
    """As much as could be read from the first rows: a `reading`, or else an `error`."""

    sheets: tuple[str, ...]
    rows: Rows
    reading: Reading | None
    error: InputError | None


def read(source: Source, options: ReadOptions = _GUESS, monitor: Monitor = SILENT) -> Reading:
    opened = _open(source, monitor.part(0, 0.1))
    grid = _grid(opened, options, None, monitor.part(0.1, 0.5))
    sheets = opened.sheets if isinstance(opened, Workbook) else ()
    del opened
    try:
        return _interpret(grid, options, sheets, monitor.part(0.5, 1))
    finally:
        # Freeing millions of strings at one stroke would stall the other threads.
        for rows in chunks(*grid.cells.shape):
            grid.cells[rows] = None


def read_table(source: Source, **options: Any) -> Table:
    table = read(source, ReadOptions.of(options)).table
    index = getattr(source, "index", None) if hasattr(source, "iloc") else None
    row_for_row = index is not None and len(index) == len(table) and not options.get("transpose")
    return replace(table, frame_index=index) if row_for_row else table


read_table.__doc__ = (
    f"The table in a file or a DataFrame. What is not given is guessed.\n\n{ReadOptions.manual()}"
)


def preview(source: Source, options: ReadOptions = _GUESS, monitor: Monitor = SILENT) -> Preview:
    """Read only the first rows, and return bad input as `error` instead of raising it."""
    sheets: tuple[str, ...] = ()
    rows: Rows = ()
    try:
        key = _file_key(source, options)
        if key and (known := _last_preview.get(key)):
            sheets, grid = known
        else:
            opened = _open(source, monitor)
            sheets = opened.sheets if isinstance(opened, Workbook) else ()
            grid = _grid(opened, options, PREVIEW_ROWS, monitor)
            grid = replace(grid, cut_short=len(grid.cells) >= PREVIEW_ROWS)
            _last_preview.clear()
            _last_preview[key] = sheets, grid
        rows = _raw_rows(grid)
        return Preview(sheets, rows, _interpret(grid, options, sheets, monitor), None)
    except InputError as error:
        return Preview(sheets, rows, None, error)


def _file_key(source: Source, options: ReadOptions) -> tuple[Any, ...]:
    """Equal for two previews that show the same cells of the same file; else empty."""
    if isinstance(source, str | os.PathLike):
        with suppress(OSError):
            stat = Path(source).stat()
            stamp = (stat.st_ino, stat.st_size, stat.st_mtime_ns)
            return (source, stamp, options.sheet, options.separator, options.encoding)
    return ()


def _interpret(
    grid: Grid, options: ReadOptions, sheets: tuple[str, ...] = (), monitor: Monitor = SILENT
) -> Reading:
    notes = list(grid.notes)
    unset = {name for name, value in options.as_dict().items() if value in (None, "")}
    if options.transpose or options.roles:
        unset -= {"names"}
    found = replace(options, **{k: v for k, v in grid.found.items() if k in unset | {"sheet"}})
    layout = lay_out(grid, found, notes)
    found = replace(found, **layout.found)
    plan = make_plan(layout.columns, options, found, notes)
    table = assemble(plan, layout.exact, notes, monitor)
    resolved = replace(
        found,
        decimal=plan.decimal,
        kind=plan.kind.name,
        poles=plan.parts if plan.kind is Kind.MPOLAR else None,
        roles=tuple(map(str, plan.roles.values())),
    )
    columns = tuple(
        SourceColumn(column.name, role, role.caption(plan.kind))
        for column, role in plan.roles.items()
    )
    return Reading(table, resolved, sheets, columns, _raw_rows(grid), tuple(notes))


def _raw_rows(grid: Grid) -> Rows:
    return tuple(tuple(map(as_text, row)) for row in grid.cells[:RAW_ROWS, :500])


def _open(source: Source, monitor: Monitor) -> Any:
    """A file as its bytes or as a `Workbook`, by its content and not its name."""
    if isinstance(source, Pasted) or hasattr(source, "iloc"):
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"A table is read from a path or a DataFrame, not a {type(source).__name__}. "
            "For an array, use fuzzy_algorithms.Table.of(kind, values)."
        )
    path = Path(source)
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {_MAX_BYTES // 10**6:,} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    return Workbook(data, monitor) if data.startswith(SIGNATURES) else data


def _grid(opened: Any, options: ReadOptions, limit: int | None, monitor: Monitor) -> Grid:
    if isinstance(opened, Workbook):
        return opened.grid(options.sheet, limit, monitor)
    if isinstance(opened, Pasted):
        data = opened.text.encode(errors="replace")
        return text_grid(data, replace(options, encoding="utf-8"), limit, monitor)
    if isinstance(opened, bytes):
        return text_grid(opened, options, limit, monitor)
    return frame_grid(opened, limit, monitor)
