"""From a file, pasted text or a DataFrame to a table, with the notes on how it was read."""

import os
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from fuzzy_algorithms.conversions.panels import related_tables, stack_experts
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.converting_alike import kind_of_new_rows
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError, Remedy, check_type
from fuzzy_workbench.io.reading.applying import apply
from fuzzy_workbench.io.reading.decoding.grid import Grid, chunks
from fuzzy_workbench.io.reading.decoding.sources import OpenSource, Source
from fuzzy_workbench.io.reading.describing import EXPERT_TOPICS, Note, describe
from fuzzy_workbench.io.reading.guessing.given import Earlier
from fuzzy_workbench.io.reading.guessing.proposal import propose
from fuzzy_workbench.io.reading.options import EVERY_SHEET, AmbiguousError, ReadOptions, options_of
from fuzzy_workbench.io.reading.plan import Plan, Remark
from fuzzy_workbench.model.cells import as_text

RAW_ROWS = 100
PREVIEW_ROWS = 1000
_GUESS = ReadOptions()
# A workbook loads whole, which is too slow to repeat for each change of an option.
_last_preview: dict[tuple[Any, ...], tuple[tuple[str, ...], Grid]] = {}


class GuessWarning(UserWarning):
    """A doubtful choice, for those who have no window to show it."""


@dataclass(frozen=True, eq=False)
class Reading:
    """given: the user's options. sheets: all of a workbook's."""

    table: Table
    given: ReadOptions
    sheets: tuple[str, ...] = ()

    @property
    def plan(self) -> Plan:
        plan: Plan = self.table.plan
        return plan

    @cached_property
    def options(self) -> ReadOptions:
        """With every guess filled in."""
        return options_of(self.plan, self.given)

    @cached_property
    def account(self) -> tuple[Note, ...]:
        return describe(self.plan)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note.text for note in self.account)

    @property
    def has_experts(self) -> bool:
        return any(remark.topic in EXPERT_TOPICS for remark in self.plan.remarks)


@dataclass(frozen=True, eq=False)
class Preview:
    """The source's first rows as they stand, and their `reading` or else an `error`."""

    sheets: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    reading: Reading | None
    error: InputError | None


def read(
    source: Source,
    options: ReadOptions = _GUESS,
    monitor: Monitor = SILENT,
    earlier: Earlier | None = None,
) -> Reading:
    opened = OpenSource(source, monitor.part(0, 0.1))
    file = os.path.realpath(source) if isinstance(source, str | os.PathLike) else ""
    if opened.sheets and options.sheet == EVERY_SHEET:
        table = _each_sheet(opened, options, earlier, monitor.part(0.1, 1)).table
        return Reading(replace(table, file=file), options, opened.sheets)
    grid, sheets = opened.grid(options, None, monitor.part(0.1, 0.5)), opened.sheets
    del opened
    try:
        table = _table(grid, options, earlier, monitor.part(0.5, 1))
        return Reading(replace(table, file=file), options, sheets)
    finally:
        # Freeing millions of strings at one stroke would stall the other threads.
        for rows in chunks(*grid.cells.shape):
            grid.cells[rows] = None


def read_new_rows(
    fitted: Table, source: Source, options: ReadOptions = _GUESS, monitor: Monitor = SILENT
) -> Reading:
    """Further rows for `fitted`, read by its plan or by that of what it was converted from."""
    return read(source, options, monitor, earlier_for_new_rows(fitted, source, options))


def earlier_for_new_rows(fitted: Table, source: Source, options: ReadOptions) -> Earlier:
    def first_rows(kind: str | None) -> Table:
        if (found := preview(source, replace(options, kind=kind, q=None)).reading) is None:
            raise InputError("It cannot be read as this kind.")
        return found.table

    if (kind := kind_of_new_rows(fitted, first_rows)) == fitted.kind and not (
        fitted.made_by and fitted.plan and fitted.plan.kind == kind
    ):
        return Earlier.of(fitted, for_new_rows=True)
    is_source = fitted.plan and Kind(fitted.plan.kind).name == Kind(kind).name
    return Earlier(fitted.plan if is_source else Plan(kind=kind, parts=0), for_new_rows=True)


def read_table(source: Source, like: Table | None = None, **options: Any) -> Table:
    check_type(like, Table | None, "as `like` a table from read_table")
    given = ReadOptions.of(options)
    reading = read(source, given) if like is None else read_new_rows(like, source, given)
    for note in reading.account:
        if note.doubtful:
            keywords = " or ".join(each.as_keyword for each in note.remedies)
            text = f"{note.text} To change that, give {keywords}." if keywords else note.text
            warnings.warn(text, GuessWarning, stacklevel=2)
    table = reading.table
    index = getattr(source, "index", None) if hasattr(source, "iloc") else None
    row_for_row = index is not None and len(index) == len(table) and not given.transpose
    return replace(table, frame_index=index) if row_for_row else table


read_table.__doc__ = (
    "The table in a file or a DataFrame. What is not given is guessed, with a `GuessWarning` where "
    "another reading is possible.\n\nlike: a table that these are further rows of. Its columns are "
    f"read as they were in its own file.\n{ReadOptions.manual()}"
)


def read_again(
    table: Table, source: Source, options: ReadOptions, monitor: Monitor
) -> tuple[Reading, Grid]:
    """The source of `table` as it is now, with its cells as they stand.

    If it has not changed, the table's plan is applied and nothing is guessed.
    """
    opened, plan = OpenSource(source, monitor.part(0, 0.1)), table.plan
    if opened.sheets and options.sheet == EVERY_SHEET:
        return _each_sheet(opened, options, None, monitor.part(0.1, 1)), Grid(
            np.empty((0, 0), object)
        )
    is_unchanged = plan and opened.digest and table.file_digest.startswith(opened.digest)
    dialect = options_of(plan, options) if is_unchanged else options
    grid, step = opened.grid(dialect, None, monitor.part(0.1, 0.5)), monitor.part(0.5, 1)
    found = (
        apply(grid, plan, step) if is_unchanged else _table(grid, options, Earlier.of(table), step)
    )
    return Reading(found, options), grid


def text_of(path: str) -> str:
    """The cells of a file as lines of text, with tabs between them; for a scale."""
    grid = OpenSource(path, SILENT).grid(replace(_GUESS, separator="tab"), PREVIEW_ROWS, SILENT)
    return "\n".join("\t".join(map(as_text, row)) for row in grid.cells)


def preview(
    source: Source,
    options: ReadOptions = _GUESS,
    monitor: Monitor = SILENT,
    earlier: Earlier | None = None,
) -> Preview:
    """Read only the first rows, and return bad input as `error` instead of raising it."""
    sheets, rows = tuple[str, ...](), tuple[tuple[str, ...], ...]()
    try:
        first = replace(options, sheet="1") if options.sheet == EVERY_SHEET else options
        key = _file_key(source, first)
        if key and (known := _last_preview.get(key)):
            sheets, grid = known
        else:
            opened = OpenSource(source, monitor)
            sheets = opened.sheets
            grid = opened.grid(first, PREVIEW_ROWS, monitor)
            grid = replace(grid, cut_short=len(grid.cells) >= PREVIEW_ROWS)
            _last_preview.clear()
            _last_preview[key] = sheets, grid
        rows = tuple(tuple(map(as_text, row)) for row in grid.cells[:RAW_ROWS, :500])
        if first is not options:
            return Preview(sheets, rows, read(source, options, monitor), None)
        reading = Reading(_table(grid, options, earlier, monitor), options, sheets)
        return Preview(sheets, rows, reading, None)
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


def _each_sheet(
    book: OpenSource, options: ReadOptions, earlier: Earlier | None, monitor: Monitor
) -> Reading:
    """A sheet for each expert. Sheets about other objects, such as the scale's, are passed over."""
    tables, failures, sizes = dict[str, Table](), dict[str, InputError](), {}
    for done, name in enumerate(book.sheets):
        step = monitor.step(done, len(book.sheets))
        grid = book.grid(replace(options, sheet=name), None, step.part(0, 0.5))
        sizes[name] = grid.cells.shape
        try:
            tables[name] = _table(grid, options, earlier, step.part(0.5, 1))
        except InputError as error:
            failures[name] = error
    tables = related_tables(tables)
    for name, failure in failures.items():
        if len(tables) < 2 or sizes[name] in map(sizes.get, tables):
            raise failure.after(f"In sheet “{name}”:")
    if len(tables) < 2:
        raise InputError("No two sheets rate the same objects.", [Remedy("sheet", "1")])
    plans = [table.plan for table in tables.values()]
    remarks = [Remark("experts in sheets", tuple(tables))]
    if others := tuple(name for name in book.sheets if name not in tables):
        remarks.append(Remark("other sheets", others))
    plan = replace(plans[0], sheet=EVERY_SHEET, remarks=(*remarks, *plans[0].remarks))
    plan = replace(plan, further_sheets=tuple(plans[1:]))
    return Reading(replace(stack_experts(tables), plan=plan), options, book.sheets)


def _table(grid: Grid, options: ReadOptions, earlier: Earlier | None, monitor: Monitor) -> Table:
    try:
        return propose(grid, options, earlier, monitor)
    except AmbiguousError as error:
        raise _with_bad_cells(error, grid, options, monitor.part(1, 1)) from None
    except InputError as error:
        # What was noticed on opening the file may be the true cause.
        noticed = describe(Plan(remarks=grid.remarks))
        error.cause = " ".join([error.cause, *(note.text for note in noticed)])
        raise


def _with_bad_cells(
    error: AmbiguousError, grid: Grid, options: ReadOptions, monitor: Monitor
) -> AmbiguousError:
    """The question with each answer tried on the first rows, and those that fit best first."""
    if len(grid.cells) > PREVIEW_ROWS:
        lengths = None if grid.lengths is None else grid.lengths[:PREVIEW_ROWS]
        grid = replace(grid, cells=grid.cells[:PREVIEW_ROWS], lengths=lengths, cut_short=True)
    counts = {}
    for remedy in error.remedies:
        with suppress(InputError):
            table = propose(grid, replace(options, **{remedy.setting: remedy.value}), None, monitor)
            counts[remedy] = int(np.count_nonzero(faults(table.kind, table.values)))
    cause = error.cause
    if grid.cut_short and any(counts.values()):
        cause += f" Bad cells are counted in the first {PREVIEW_ROWS:,} rows."
    asked = AmbiguousError(cause, sorted(error.remedies, key=lambda each: counts.get(each, 0)))
    asked.bad_cells = counts
    return asked
