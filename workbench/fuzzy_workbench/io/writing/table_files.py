"""A table as a spreadsheet, under the user's own headers and in their order."""

import io
import json
import math
from bisect import bisect
from dataclasses import astuple, replace
from typing import Any, NamedTuple

import numpy as np

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.columns import NAMES_HEADER, Role
from fuzzy_algorithms.data.frames import as_table
from fuzzy_algorithms.data.notation import value_texts
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.atomic import atomic_write, protect_inputs
from fuzzy_workbench.io.reading import Plan, ReadOptions, read
from fuzzy_workbench.io.reading.applying import TYPO_MARK
from fuzzy_workbench.io.reading.decoding.declarations import RECORD_LINE, RECORD_SHEET
from fuzzy_workbench.io.reading.decoding.grid import chunks
from fuzzy_workbench.io.reading.decoding.separators import SEPARATORS
from fuzzy_workbench.io.writing.sheet_files import (
    Block,
    ByColumns,
    OutputSheet,
    Target,
    suffix_of,
    text_lines,
    write_sheets,
)
from fuzzy_workbench.model.cells import as_text
from fuzzy_workbench.model.edits_roles import has_names
from fuzzy_workbench.model.numbers import number_or_text

LAYOUTS = {"cells": "One cell per value", "columns": "One column per part"}


class OutputColumn(NamedTuple):
    """field: its place in `table.columns`. part: from 1; 0 for whole cells."""

    field: int
    part: int
    header: str


def write_table(
    table: Table,
    path: Target,
    layout: str = "cells",
    monitor: Monitor = SILENT,
    decimal: str = ".",
    replace_source: bool = False,
) -> None:
    """Write a CSV, TSV or XLSX file that reads back as the same table with no options.

    replace_source: it may take the place of the table's own file, whose separator it then keeps.
    """
    table = as_table(table)[0]
    protect_inputs(path, [] if replace_source else [table])
    if layout not in LAYOUTS:
        raise InputError(f"The layout must be {' or '.join(LAYOUTS)}, not {layout!r}.")
    columns = output_columns(table, layout == "columns" and bool(table.kind.brackets[0]))
    suffix, header = suffix_of(path), [column.header for column in columns]

    def sheet() -> OutputSheet:
        rows = table_rows(table, columns)
        plain = OutputSheet("Table", header, rows, len(table))
        return (in_dialect(plain, table.plan) if replace_source else plain).with_decimal(decimal)

    steps = monitor.part(0, 0.2) if suffix == ".xlsx" else monitor
    lines = text_lines(sheet(), suffix, steps.part(0, 0.8))
    with io.BytesIO() as buffer:
        buffer.writelines(text.encode(errors="replace") for text in lines)
        data = buffer.getvalue()
    # A record of the layout is added only if the reader would not guess it. In a workbook, it
    # would take a typo such as 1,5 for a number.
    is_plain = not (table.typos and suffix == ".xlsx")
    is_plain = is_plain and not _conversions(table) and _reads_back(data, table, steps.part(0.8, 1))
    record = [] if is_plain else _record(table, columns)
    if suffix == ".xlsx":
        del data
        rows = [[json.dumps(item)] for item in record]
        title = ["How the first sheet is read"]
        hidden = [OutputSheet(RECORD_SHEET, title, rows, len(rows), hidden=True)] if record else []
        write_sheets([sheet(), *hidden], path, monitor.part(0.2, 1))
        return
    with atomic_write(path) as file:
        file.write(data)
        if record:
            # The separator after the cell tells the reader which one the file has.
            cell = (RECORD_LINE + json.dumps(record)).replace('"', '""')
            separator = "\t" if suffix == ".tsv" else sheet().separator
            file.write(f'"{cell}"{separator * max(1, len(header) - 1)}\r\n'.encode())


def in_dialect(sheet: OutputSheet, plan: Plan | None) -> OutputSheet:
    """With the separator and the decimal mark of the text file that `plan` read, if it did."""
    if plan is None or plan.separator not in ("comma", "semicolon", "tab", "bar"):
        return sheet
    marks = [column.notation.decimal for column in plan.columns]
    decimal = "," if marks.count("comma") > marks.count("point") else "."
    return replace(sheet, separator=SEPARATORS[plan.separator], decimal=decimal)


def output_columns(table: Table, split: bool) -> list[OutputColumn]:
    """In the order of the table's file. One that was added follows its neighbour in the editor."""
    places = [column.sources[0].place for column in table.attribute_columns if column.sources]
    in_file = places == sorted(places) and any(column.sources for column in table.columns)
    # Without its name, a blank row would be lost.
    is_numbered = table.object_header == NAMES_HEADER and not has_names(table)
    skips_names = in_file and is_numbered and not np.isnan(table.values).all(axis=(1, 2)).any()
    placed, place = [], -1.0
    for field, column in enumerate(table.columns):
        if field == 0 and skips_names:
            continue
        sources = column.sources if in_file else ()
        if sources:
            place = min(source.place for source in sources)
        elif field > len(table.attributes):
            place = math.inf
        words = table.kind.column_words(table.parts) if split and column.is_attribute else ()
        has_headers = len(sources) == len(words) > 1 and all(each.header for each in sources)
        for part, word in enumerate(words):
            header = f"{column.name}_{word}"
            if has_headers:
                place, header = sources[part].place, sources[part].header
            placed.append((place, OutputColumn(field, part + 1, header)))
        if not words:
            placed.append((place, OutputColumn(field, 0, column.name)))
    return [column for _, column in sorted(placed, key=lambda pair: pair[0])]


def _reads_back(data: bytes, table: Table, monitor: Monitor) -> bool:
    try:
        back = read(data, ReadOptions(encoding="utf-8"), monitor).table
    except InputError:
        return False
    is_same = same_cells(back, table) and _date_orders(back) == _date_orders(table)
    is_same &= back.left_out_rows <= table.left_out_rows
    is_same &= back.left_out_attributes <= table.left_out_attributes
    # Freeing millions of strings at one stroke would stall the other threads.
    columns = [each.texts for each in back.text_columns]
    pieces = [c[rows].tolist() for c in columns for rows in chunks(len(c))]
    del back, columns
    while pieces:
        pieces.pop()
    return is_same


def _date_orders(table: Table) -> dict[str, str]:
    return {column.name: column.date_order for column in table.unused}


def same_cells(one: Table, other: Table) -> bool:
    """Whether names, values and labels agree, whatever is left out of either."""

    def outline(table: Table) -> tuple[Any, ...]:
        label = None if table.labels is None else table.label_header
        names = table.object_header, table.attributes, label
        words = table.categories, table.orders
        return table.kind, table.values.shape, names, words, dict(table.typos)

    texts = [(one.objects, other.objects)]
    if one.labels is not None and other.labels is not None:
        texts.append((one.labels, other.labels))
    # In pieces, so that the GIL is released between them.
    return outline(one) == outline(other) and all(
        np.array_equal(one.values[rows], other.values[rows], equal_nan=True)
        and all(np.array_equal(a[rows], b[rows]) for a, b in texts)
        for rows in chunks(len(one), len(one.attributes))
    )


def _record(table: Table, columns: list[OutputColumn]) -> list[Any]:
    """The kind, and each column's role and words, for `read_record`."""

    def role(field: int, part: int) -> str:
        column = table.columns[field]
        if part:
            return f"{part}:{column.name}"
        is_left_out = column.role is Role.VALUES and field - 1 in table.left_out_attributes
        return "left-out" if is_left_out else column.role

    kind = str(table.kind) if table.kind.parts else table.caption
    dates = next(
        (c.date_order for c in table.text_columns if c.date_order not in ("", "ymd")), None
    )
    return [
        [kind, dates, not table.left_out_rows],
        *([name, role(at, part), *table.columns[at].words] for at, part, name in columns),
        *_conversions(table),
    ]


def _conversions(table: Table) -> list[dict[str, Any]]:
    """The conversions, if any took ranges: those are needed to put new rows on the same scale."""
    items: list[dict[str, Any]] = []
    if any(step.ranges for step in table.made_by):
        for step in table.made_by:
            settings = dict(step.settings)
            items.append(
                {"conversion": step.conversion, "from": step.source_kind, "settings": settings}
            )
            items += [{"range": astuple(each)} for each in step.ranges]
    return items


def table_rows(table: Table, columns: list[OutputColumn]) -> ByColumns:
    places = {field - 1: (at, part) for at, (field, part, _) in enumerate(columns) if part < 2}
    typos = sorted(table.typos)

    def block(rows: slice) -> Block:
        cells = [_cells(table, rows, field, part) for field, part, _ in columns]
        for row, column in typos[bisect(typos, (rows.start,)) : bisect(typos, (rows.stop,))]:
            (at, part), text = places[column], table.typos[row, column]
            if isinstance(cells[at], np.ndarray):
                cells[at] = cells[at].tolist()
            cells[at][row - rows.start] = TYPO_MARK + text if part else text
        return cells

    # Each column of a block has its cost, so even a wide table's blocks have many rows.
    return ByColumns(map(block, chunks(len(table), min(len(columns), 300) * table.parts)))


def _cells(table: Table, rows: slice, field: int, part: int) -> Any:
    column = table.columns[field]
    if column.role in (Role.NAMES, Role.LABEL):
        return column.texts[rows].tolist()
    if not column.is_attribute:
        return list(map(_as_number, column.texts[rows]))
    values = table.values[rows, field - 1]
    if field - 1 in table.words:
        codes = table.category_codes(field - 1, rows).tolist()
        return ["" if code < 0 else column.words[code] for code in codes]
    if part or not table.kind.brackets[0]:
        return values[:, max(0, part - 1)]
    return value_texts(table.kind, values).tolist()


def _as_number(text: str) -> str | float:
    """A number, if that is written exactly as the text, so that a workbook can compute with it."""
    number = number_or_text(text)
    return number if as_text(number) == text else text
