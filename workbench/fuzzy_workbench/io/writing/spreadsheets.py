"""Tables, listings and results as spreadsheets."""

import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.notation import value_texts
from fuzzy_algorithms.data.repairs import REPAIRS
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading import Pasted, read
from fuzzy_workbench.io.reading.assembly import TYPO_MARK, UNKNOWN
from fuzzy_workbench.io.reading.columns import tidy
from fuzzy_workbench.io.reading.grid import chunks, sample_rows
from fuzzy_workbench.io.reading.headers import Tag
from fuzzy_workbench.io.reading.summaries import summary_rows
from fuzzy_workbench.io.writing.sheet_files import (
    OutputSheet,
    Row,
    suffix_of,
    text_lines,
    write_sheets,
)

LAYOUTS = {"cells": "One cell per value", "columns": "One column per part"}

Target = str | os.PathLike[str]


def write_table(
    table: Table, path: Target, layout: str = "cells", monitor: Monitor = SILENT
) -> None:
    """Write a CSV, TSV or XLSX file that reads back as the same table with no options."""
    if layout not in LAYOUTS:
        raise InputError(f"The layout must be {' or '.join(LAYOUTS)}, not {layout!r}.")
    split = layout == "columns" and bool(table.kind.brackets[0])
    plain = _reads_back(table, split, suffix_of(path), monitor.part(0, 0))
    header = _plain_header(table, split) if plain else _tagged_header(table, split)
    write_sheets(
        [OutputSheet("Table", header, _table_rows(table, split), len(table))], path, monitor
    )


def _plain_header(table: Table, split: bool) -> list[str]:
    names = list(table.attributes)
    if split:
        words = table.kind.column_words(table.parts)
        names = [f"{name}_{word}" for name in names for word in words]
    return [table.object_header, *names, *([] if table.labels is None else [table.label_header])]


def _tagged_header(table: Table, split: bool) -> list[str]:
    tags = [Tag(table.object_header, "names")]
    for column, name in enumerate(table.attributes):
        if column in table.categories:
            words = None if _in_reading_order(table, column) else list(table.categories[column])
            tags.append(Tag(name, "categories", words))
        else:
            parts = range(1, table.parts + 1) if split else [None]
            tags += [
                Tag(name, str(table.kind) if table.kind.parts else table.caption, part)
                for part in parts
            ]
    if table.labels is not None:
        tags.append(Tag(table.label_header, "label"))
    return [str(tag) for tag in tags]


def _in_reading_order(table: Table, column: int) -> bool:
    """Whether the categories are sorted and all in use, as reading would list them."""
    words, codes = table.categories[column], table.values[:, column, 0]
    return list(words) == sorted(words) and len(np.unique(codes[~np.isnan(codes)])) == len(words)


def _reads_back(table: Table, split: bool, suffix: str, monitor: Monitor) -> bool:
    """Whether plain headers are enough, tried on the rows that the reader's guesses rest on."""
    header = _plain_header(table, split)
    rows = sample_rows(len(table), len(header))
    if len(rows) < len(table) and (
        table.typos
        or table.categories
        or _has_odd_text(table, monitor)
        or summary_rows(table, table.objects)
    ):
        return False
    part = table.take_rows(rows)
    sheet = OutputSheet("", header, _table_rows(part, split), len(part))
    try:
        reading = read(Pasted("".join(text_lines(sheet, suffix, SILENT))))
    except InputError:
        return False
    return content_of(reading.table) == content_of(part) and not reading.table.left_out_rows


def _has_odd_text(table: Table, monitor: Monitor) -> bool:
    """Whether any name or label is one that reading would tidy."""
    for rows in chunks(len(table), 2):
        monitor.report(rows.start / len(table), "Checking names")
        words = {*table.objects[rows], *(() if table.labels is None else table.labels[rows])}
        if not words.isdisjoint(("", *UNKNOWN)) or any(word != tidy(word) for word in words):
            return True
    return False


def content_of(table: Table) -> tuple[Any, ...]:
    return (
        (table.kind, table.values.shape, np.nan_to_num(table.values + 0.0, nan=-0.0).tobytes()),
        (table.object_header, table.objects.tolist(), table.attributes),
        None if table.labels is None else (table.label_header, table.labels.tolist()),
        (dict(table.categories), dict(table.typos)),
    )


def _table_rows(table: Table, split: bool) -> Iterator[Row]:
    typos: dict[int, dict[int, str]] = {}
    for (row, column), text in table.typos.items():
        typos.setdefault(row, {})[column] = text
    for row, (name, cells) in enumerate(zip(table.objects, _values(table, split), strict=True)):
        for column, words in table.categories.items():
            cells[column] = "" if math.isnan(cells[column]) else words[int(cells[column])]
        for column, text in typos.get(row, {}).items():
            cells[column * table.parts if split else column] = TYPO_MARK + text if split else text
        yield [name, *cells] if table.labels is None else [name, *cells, table.labels[row]]


def _values(table: Table, split: bool) -> Iterator[list[Any]]:
    """Each row's numbers, or its cells as text where a cell holds several."""
    for rows in chunks(len(table), 4 * len(table.attributes) * table.parts):
        block = table.values[rows]
        if split or not table.kind.brackets[0]:
            yield from block.reshape(len(block), -1).tolist()
        else:
            yield from value_texts(table.kind, block).tolist()


def write_listing(listing: Listing, path: Target, monitor: Monitor = SILENT) -> None:
    write_sheets([_listing_sheet(listing)], path, monitor)


def _listing_sheet(listing: Listing) -> OutputSheet:
    def rows() -> Iterator[Row]:
        for part in chunks(len(listing), len(listing.header)):
            for row in zip(*(column[part].tolist() for column in listing.columns), strict=True):
                yield [cell if isinstance(cell, str | float) else _plain(cell) for cell in row]

    return OutputSheet(listing.title, listing.header, rows(), len(listing))


def _plain(value: Any) -> str | float:
    """Any parameter or entry as a spreadsheet cell."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, int | float | np.number):
        return float(value)
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={each}" for name, each in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else getattr(value, "__name__", str(value))


def write_result(result: Result, path: Target, monitor: Monitor = SILENT, title: str = "") -> None:
    """XLSX: every listing, the parameters and the notes. CSV or TSV: the main listing.

    title: the method's name, for the sheet of parameters.
    """
    makers = list(result.listings().values())
    sheets = []
    for make in makers if suffix_of(path) == ".xlsx" else makers[:1]:
        monitor.report(0, "Listing the result")
        sheets.append(_with_left_out(_with_repairs(make(), result.table), result))
    settings: list[Row] = [["Method", "", title]] if title else []
    for name, spec in result.parameters.specs().items():
        settings.append([spec.label, name, _plain(getattr(result.parameters, name))])
    sheets.append(
        OutputSheet("Parameters", ["Parameter", "Name", "Value"], settings, len(settings))
    )
    notes = [[note] for note in (result.summary(), *result.notes)]
    write_sheets([*sheets, OutputSheet("Notes", ["Notes"], notes, len(notes))], path, monitor)


def _with_repairs(listing: Listing, table: Table) -> Listing:
    """A listing of objects with a column that says which of their cells were repaired, and how."""
    if listing.rows_are != "objects" or table.repairs is None or len(listing) != len(table):
        return listing
    said = np.full(len(table), "", object)
    for row in np.flatnonzero(table.repairs.any(axis=1)):
        marks = zip(table.attributes, table.repairs[row].tolist(), strict=True)
        said[row] = "; ".join(f"{REPAIRS[mark]} {name}" for name, mark in marks if mark)
    return replace(listing, header=(*listing.header, "Repaired"), columns=(*listing.columns, said))


def _with_left_out(listing: Listing, result: Result) -> OutputSheet:
    """A listing of objects over all the source's rows, so that it lines up with the user's file."""
    sheet, source = _listing_sheet(listing), result.prepared.source
    if listing.rows_are != "objects" or len(listing) == len(source):
        return sheet
    used, listed = result.spread(np.ones(len(listing), bool), False), iter(sheet.rows)
    blanks = [""] * (len(listing.header) - 1)
    rows = (
        [*next(listed), ""] if is_used else [name, *blanks, "yes"]
        for name, is_used in zip(source.objects, used, strict=True)
    )
    return replace(sheet, header=[*listing.header, "Left out"], rows=rows, length=len(source))
