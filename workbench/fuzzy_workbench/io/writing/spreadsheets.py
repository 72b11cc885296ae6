"""Listings and results as spreadsheets."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fuzzy_algorithms.core.listings import Column, Listing
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, check_type
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.io.atomic import protect_inputs, write_bytes
from fuzzy_workbench.io.reading.decoding.grid import chunks
from fuzzy_workbench.io.writing.finishing import finished, without_hidden_names
from fuzzy_workbench.io.writing.formatted_table import format_table
from fuzzy_workbench.io.writing.markup import checked_shape, marked_up
from fuzzy_workbench.io.writing.sheet_files import (
    SUFFIXES,
    ByColumns,
    OutputSheet,
    Row,
    Target,
    suffix_of,
    write_sheets,
)

LISTING_SUFFIXES = (".tex", ".md", ".docx", *SUFFIXES)


def write_listing(
    listing: Listing,
    path: Target,
    monitor: Monitor = SILENT,
    result: Result | None = None,
    names: Mapping[int, str] | None = None,
    decimal: str = ".",
) -> None:
    """One table as a file. result: the one that it belongs to; see `finished`."""
    suffix, listing = suffix_of(path, LISTING_SUFFIXES), finished(listing, result, names)
    protect_inputs(path, [result])
    if suffix in SUFFIXES:
        write_sheets([_listing_sheet(listing).with_decimal(decimal)], path, monitor)
        return
    if suffix == ".docx":
        from fuzzy_workbench.io.writing.word_files import WordFile

        checked_shape(listing, "word")
        document = WordFile(listing.title)
        document.table(format_table(listing, cells_of=result.table if result else None), monitor)
        content = document.content()
    else:
        text = marked_up(listing, "latex" if suffix == ".tex" else "markdown")
        content = text.encode(errors="replace")
    write_bytes(path, content)


def _listing_sheet(listing: Listing) -> OutputSheet:
    parts = chunks(len(listing), min(len(listing.header), 300))
    blocks = ([_cells(column[part]) for column in listing.columns] for part in parts)
    return OutputSheet(listing.title, listing.header, ByColumns(blocks), len(listing))


def _cells(column: Column) -> Any:
    if column.dtype.kind in "fiu":
        return column.astype(float)
    return [cell if isinstance(cell, str | float) else _as_cell(cell) for cell in column.tolist()]


def _as_cell(value: Any) -> str | float:
    """Any parameter or entry as a spreadsheet cell."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, int | float | np.number):
        return float(value)
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={each}" for name, each in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    if isinstance(value, Table):
        return count_of(len(value), "row")
    return "" if value is None else getattr(value, "__name__", str(value))


def write_result(
    result: Result | Experiment,
    path: Target,
    monitor: Monitor = SILENT,
    title: str = "",
    names: Mapping[int, str] | None = None,
    decimal: str = ".",
    experiments: Sequence[Experiment] = (),
) -> None:
    """XLSX: every listing, the parameters and the notes. CSV or TSV: the main listing.

    title: the method's name, for the sheet of parameters. names: the user's, by cluster.
    decimal: "," gives a text file decimal commas, and CSV semicolons.
    experiments: on this result, for further sheets.
    """
    check_type(result, Result | Experiment, "a method's result")
    about = result.result if isinstance(result, Experiment) else result
    protect_inputs(path, [about or result.table])
    makers = [make for each in (result, *experiments) for make in each.listings().values()]
    if suffix_of(path) != ".xlsx":
        write_listing(makers[0](), path, monitor, about, names, decimal)
        return
    sheets, refusals = [], []
    for make in makers:
        monitor.report(0, "Listing the result")
        try:
            sheets.append(_listing_sheet(finished(make(), about, names)))
        except InputError as error:
            refusals.append(error.cause)
    settings: list[Row] = [["Method", "", title]] if title else []
    for name, spec in result.parameters.specs().items():
        settings.append([spec.label, name, _as_cell(getattr(result.parameters, name))])
    sheets.append(
        OutputSheet("Parameters", ["Parameter", "Name", "Value"], settings, len(settings))
    )
    remarks = result.notes if isinstance(result, Experiment) else result.account
    notes = [
        [note] for note in (result.summary(), *without_hidden_names(remarks, about), *refusals)
    ]
    write_sheets([*sheets, OutputSheet("Notes", ["Notes"], notes, len(notes))], path, monitor)
