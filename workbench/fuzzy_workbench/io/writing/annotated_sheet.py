"""The user's own sheet, with the result's columns added."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple
from zipfile import BadZipFile, ZipFile

import numpy as np

from fuzzy_algorithms.arrays import Texts, texts
from fuzzy_algorithms.core.listings import Column
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, check_type
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.io.atomic import atomic_write, protect_inputs
from fuzzy_workbench.io.reading import Plan, ReadOptions, Source
from fuzzy_workbench.io.reading.decoding.grid import Grid, chunks
from fuzzy_workbench.io.reading.decoding.sheet_survey import related
from fuzzy_workbench.io.reading.reader import read_again
from fuzzy_workbench.io.writing.corrections import Corrected, corrected, rows_still_there
from fuzzy_workbench.io.writing.finishing import hidden_rows
from fuzzy_workbench.io.writing.sheet_files import (
    SUFFIXES,
    OutputSheet,
    Row,
    Target,
    suffix_of,
    write_sheets,
)
from fuzzy_workbench.io.writing.table_files import in_dialect, output_columns, table_rows
from fuzzy_workbench.model.numbers import number_or_text

if TYPE_CHECKING:
    from fuzzy_workbench.io.writing.workbook_copy import WorkbookCopy

ANNOTATED_SUFFIXES = (*SUFFIXES, ".xlsm")
_GUESS = ReadOptions()
_MARKS: dict[str | None, str] = {"comma": ",", "point": "."}
_VALUES_ONLY = (
    "It holds this sheet's values alone. To keep formats, formulas, charts and other sheets, "
    "save your workbook as XLSX and open that."
)
_UNSEEN = "Any rows or columns that the file hides are visible here; check before sharing."
_NO_ROWS = "The file has no row for each object"
_INSTEAD = "so this is the table as it was analysed, not a copy of the file."


class Annotated(NamedTuple):
    """from_file: it is a copy of the file, and not the table. warns: the note is a warning."""

    from_file: bool
    note: str = ""
    warns: bool = False

    def noting(self, *more: str, warns: bool = False) -> "Annotated":
        return Annotated(self.from_file, " ".join([self.note, *more]).strip(), self.warns or warns)


class _SourceSheet(NamedTuple):
    """table: what the cells give. book: its XLSX workbook, if that is to be copied."""

    grid: Grid
    table: Table
    book: "WorkbookCopy | None" = None

    @property
    def is_text(self) -> bool:
        return "encoding" in self.grid.found

    @property
    def heading(self) -> range:
        region = self.table.plan.region
        return range(region.top, region.top + region.header_rows)

    @property
    def dialect(self) -> OutputSheet:
        return in_dialect(OutputSheet("", (), (), 0), self.table.plan)

    def is_fixed(self, row: int, column: int) -> bool:
        if self.book is None:
            return False
        top, left = self.grid.corner
        is_table_header = row in self.heading and bool(self.book.tables)
        return is_table_header or (top + row, left + column) in self.book.fixed


def _copy_of(source: Source, grid: Grid, files: ExitStack) -> "WorkbookCopy | None":
    """None unless the source is an XLSX workbook, whose cells were not read as lines of text."""
    from fuzzy_workbench.io.writing.workbook_copy import WorkbookCopy

    if isinstance(source, str | os.PathLike) and "encoding" not in grid.found:
        with suppress(BadZipFile):
            archive = files.enter_context(ZipFile(source))
            if related(archive, "").get("officeDocument", "").lower().endswith(".xml"):
                return WorkbookCopy(archive, grid.found["sheet"])
    return None


def write_annotated(
    result: Result,
    path: Target,
    source: "Source | None" = None,
    options: ReadOptions = _GUESS,
    names: Mapping[int, str] | None = None,
    monitor: Monitor = SILENT,
    decimal: str = ".",
) -> bool:
    """Write every row and column of `source`, and beside them each row's cluster, answer or rank.

    An XLSX workbook is copied whole. Cells that were changed in the table are written as they are
    now. For a recognition, `source` holds the samples. If it no longer holds the result's rows, the
    table is written in its place, and the answer is False. names: the user's, by cluster number
    from 0. decimal: "," gives a text file decimal commas even if `source` has none.
    """
    check_type(result, Result, "a method's result")
    done = annotate(result, path, source, options, names, monitor, decimal)
    if done.warns:
        warnings.warn(done.note, stacklevel=2)
    return done.from_file


def annotate(
    result: Result,
    path: Target,
    source: "Source | None" = None,
    options: ReadOptions = _GUESS,
    names: Mapping[int, str] | None = None,
    monitor: Monitor = SILENT,
    decimal: str = ".",
) -> Annotated:
    """`write_annotated`, with an account of what was written."""
    protect_inputs(path, [result, source])
    table, added = _result_columns(result, names or {})
    suffix = suffix_of(path, ANNOTATED_SUFFIXES)
    is_book, step = suffix in (".xlsx", ".xlsm"), monitor.part(0.4, 1)
    file, placed, done = None, None, Annotated(False)
    with ExitStack() as files:
        if source is not None:
            try:
                reading, grid = read_again(table, source, options, monitor.part(0, 0.4))
            except InputError:
                done = Annotated(False, f"The file cannot be read any more, {_INSTEAD}", True)
            else:
                book = _copy_of(source, grid, files) if is_book else None
                file = _SourceSheet(grid, reading.table, book)
                placed, done = _matched_rows(table, file)
        if file and file.book and (placed or file.table.lines is None):
            if suffix == ".xlsm" and not file.book.has_macros:
                raise InputError(f"Cannot write {path}: it has no macros, so name it .xlsx.")
            if placed:
                done = done.noting(*_fill_sheet(file, placed, added, step))
            else:
                sheet, _ = _beside_table(table, added)
                name = file.book.add_sheet("Results", chain([sheet.header], sheet.rows), step)
                done = Annotated(True, f"{_NO_ROWS}, so the results are on a new sheet, {name}.")
            with atomic_write(path) as out:
                file.book.save(out, suffix == ".xlsm")
            if file.book.has_macros and suffix == ".xlsx":
                return done.noting("Its macros are left out; name it .xlsm to keep them.")
            return done
    if file and placed:
        respell = file.is_text and (is_book or (decimal == "," and file.dialect.decimal != ","))
        sheet, hidden = _beside_cells(file, table, placed, added, respell)
    else:
        sheet, hidden = _beside_table(table, added)
    title = (file and file.table.plan.sheet) or "Table"
    write_sheets([replace(sheet, title=title).with_decimal(decimal)], path, step)
    if hidden:
        done = done.noting(f"What the workbook hides is left out: {hidden}.", warns=True)
    if file and placed and is_book and not file.is_text and isinstance(source, str | os.PathLike):
        done = done.noting(_VALUES_ONLY, warns=True)
    if file and file.grid.may_hide_more:
        done = done.noting(_UNSEEN, warns=True)
    return done


def _matched_rows(table: Table, file: _SourceSheet) -> tuple[Corrected | None, Annotated]:
    """The file's cells with the user's edits, and each object's row there; None if unknown."""
    read = file.table
    stale = bool(table.file_digest) and table.file_digest != read.file_digest
    if read.lines is None or (table.file_digest and table.lines is None):
        return None, Annotated(False, f"{_NO_ROWS}, {_INSTEAD}")
    if table.file_digest and not stale:
        header = file.heading.start if len(file.heading) == 1 else -1
        cells = corrected(file.grid.cells, header, table, read, file.dialect.decimal, file.is_fixed)
        changes = [f"{count_of(cells.changes, 'cell')} changed"] if cells.changes else []
        if rows := len(cells.cells) - len(file.grid.cells):
            changes.append(f"{count_of(rows, 'row')} added at the end")
        if cells.added:
            changes.append(f"{count_of(len(cells.added), 'column')} added")
        return cells, Annotated(
            True, f"It has your edits: {', '.join(changes)}." if changes else ""
        )
    changed = "The file has changed since it was read"
    if (places := rows_still_there(table, read)) is None:
        cause = changed if stale else "The file differs from the table"
        return None, Annotated(False, f"{cause}, {_INSTEAD}", stale)
    note = f"{changed}. The results stand beside the rows that are still the same." if stale else ""
    return Corrected(file.grid.cells, read.lines[places], {}), Annotated(True, note, stale)


def _result_columns(result: Result, names: Mapping[int, str]) -> tuple[Table, dict[str, Column]]:
    """The table as it was given, and columns over all its rows; empty for those left out."""
    if isinstance(result, Recognition):
        samples, listed = result.samples, result.listings()["Answers"]()
        given = result.parameters.samples or samples.source
        return given if given.row_ids is samples.source.row_ids else samples.source, {
            name: samples.spread((c.round(6) if c.dtype.kind == "f" else c).astype(object), "")
            for name, c in zip(listed.header[1:], listed.columns[1:], strict=True)
            if c is not samples.table.labels
        }
    if isinstance(result, Ranking):
        ranks = result.spread(result.ranks.astype(float), np.nan)
        index = result.spread(result.index.round(6), np.nan)
        return result.prepared.source, {"Rank": ranks, result.index_title: index}
    assert isinstance(result, Clustering)
    labels, listed = result.spread(result.labels, -1), result.object_listing()
    by_title = dict(zip(listed.header[1:], result.over_all_rows(listed).columns[1:], strict=True))
    added: dict[str, Column] = {"Cluster": np.where(labels < 0, np.nan, labels + 1)}
    if names:
        words = (names.get(cluster, "") for cluster in range(result.cluster_count + 1))
        added["Cluster name"] = texts(words)[labels]
    added["Membership"] = by_title.get("Membership", np.where(labels < 0, np.nan, 1)).round(6)
    added["Outlier"] = result.spread(texts(("no", "yes"))[result.outliers.astype(int)], "")
    added |= {name: by_title[name] for name in ("Predicted class", "Rule") if name in by_title}
    return result.prepared.source, added


def _new_columns(file: _SourceSheet, placed: Corrected, results: dict[str, Column]) -> Texts:
    """The columns to add, with their headers, and a row for each of the sheet's."""
    cells, columns = placed.cells, [*placed.added.values(), *results.values()]
    more = np.full((len(cells), len(columns)), "", object)
    for at, column in enumerate(columns):
        more[placed.lines, at] = column
    if file.heading:
        taken = [*cells[file.heading.start].tolist(), *placed.added]
        if file.book and file.book.tables:  # whose headers must differ by more than their case
            taken += [str(name).capitalize() for name in taken]
        more[file.heading.start] = [*placed.added, *_unused_names(list(results), taken)]
    return more


def _fill_sheet(
    file: _SourceSheet, placed: Corrected, results: dict[str, Column], monitor: Monitor
) -> list[str]:
    """Writes the edits and results into the workbook's copy. Returns notes for the user."""
    from xlsxwriter.utility import xl_col_to_name

    book, (top, left), before = file.book, file.grid.corner, file.grid.cells
    assert book is not None
    more = _new_columns(file, placed, results)
    cells: dict[int, dict[int, str | float]] = {}
    used = {top + row for row in (*file.heading, *placed.lines.tolist())}
    # Merged cells, and formulas that give nothing, may reach beyond the values.
    first = max([left + before.shape[1], *(x + 1 for y, x in book.fixed if y in used)])
    for row, extra in enumerate(more.tolist(), top):
        # A blank is "" or NaN, which alone differs from itself.
        if new := {at: x for at, x in enumerate(extra, first) if x != "" and x == x}:
            cells[row] = new
    changed = np.vstack([placed.cells[: len(before)] != before, placed.cells[len(before) :] != ""])
    for row, at in np.argwhere(changed).tolist():
        now = placed.cells[row, at]
        was_number = row < len(before) and isinstance(before[row, at], float)
        is_typed = was_number and isinstance(now, str)
        cells.setdefault(top + row, {})[left + at] = number_or_text(now) if is_typed else now
    header = top + file.heading.start if file.heading else -1
    columns, names = range(first, first + more.shape[1]), more[file.heading.start].tolist()
    inside = min((each.place for c in file.table.columns for each in c.sources), default=0)
    # Said because a chart may cover them.
    notes = [f"The new columns start at {xl_col_to_name(first)}."]
    if placed.changes:
        notes.append("Excel recalculates any formulas; in LibreOffice, choose Recalculate Hard.")
    if not book.extend_filters(left + inside, columns, header, names):
        notes.append("Extend the sheet's filter or table over the new columns before you sort it.")
    book.set_cells(cells, columns, header, monitor)
    return notes


def _beside_cells(
    file: _SourceSheet, table: Table, placed: Corrected, results: dict[str, Column], respell: bool
) -> tuple[OutputSheet, str]:
    """The sheet, and what is left out of it for being hidden. respell: numbers are written anew."""
    cells, more, dialect = placed.cells, _new_columns(file, placed, results), file.dialect
    in_use = [table.columns[at + 1] for at in table.attributes_in_use.tolist()]
    places = {source.place for column in in_use for source in column.sources}
    lines = {*file.heading, *placed.lines[table.rows_in_use].tolist()}
    down = np.setdiff1d(np.arange(len(cells)), list({*file.grid.hidden[0]} - lines))
    across = np.setdiff1d(np.arange(cells.shape[1]), list({*file.grid.hidden[1]} - places))

    # Columns may differ: 12.480 is a whole number in one that has decimal commas.
    decimals = {column.place: column.notation.decimal for column in file.table.plan.columns}
    marks = [_MARKS.get(decimals.get(at), dialect.decimal) for at in across.tolist()]

    def rows() -> Iterator[Row]:
        for part in (down[part] for part in chunks(len(down), cells.shape[1])):
            for row, extra in zip(
                cells[part][:, across].tolist(), more[part].tolist(), strict=True
            ):
                if respell:
                    row = [
                        number_or_text(cell, mark) if isinstance(cell, str) else cell
                        for cell, mark in zip(row, marks, strict=True)
                    ]
                yield [*row, *extra]

    every, heading = rows(), range(*np.searchsorted(down, [file.heading.start, file.heading.stop]))
    sheet = replace(
        dialect, header=next(every), rows=every, length=len(down), as_written=True, heading=heading
    )
    return sheet, _counted(len(cells) - len(down), cells.shape[1] - len(across))


def _beside_table(table: Table, added: dict[str, Column]) -> tuple[OutputSheet, str]:
    """As `_beside_cells`, for a table that cannot be placed in its file."""
    plan, hidden = table.plan or Plan(), hidden_rows(table)
    places = {at for at, column in enumerate(plan.columns) if column.reason == "hidden"}

    def is_shown(field: int) -> bool:
        column = table.columns[field]
        is_in_use = column.is_attribute and field - 1 not in table.left_out_attributes
        return is_in_use or places.isdisjoint(source.place for source in column.sources)

    every = output_columns(table, split=any(len(each.sources) > 1 for each in table.columns))
    across = [at for at, column in enumerate(every) if is_shown(column.field)]
    header = [every[at].header for at in across]
    extras = zip(*(column.tolist() for column in added.values()), strict=True)
    pairs = enumerate(zip(table_rows(table, every), extras, strict=True))
    rows = (
        [*(own[at] for at in across), *extra] for row, (own, extra) in pairs if row not in hidden
    )
    sheet = OutputSheet("", [*header, *_unused_names(list(added), header)], rows, len(table))
    return in_dialect(sheet, plan), _counted(len(hidden), len(every) - len(across))


def _counted(rows: int, columns: int) -> str:
    counts = (rows, "row"), (columns, "column")
    return " and ".join(count_of(count, noun) for count, noun in counts if count)


def _unused_names(names: list[str], taken: Sequence[object]) -> list[str]:
    """Numbered if any is taken, as in a sheet that was annotated before."""
    copy, own = 1, names
    while set(own) & set(taken):
        copy += 1
        own = [f"{name} ({copy})" for name in names]
    return own
