"""Finds the table in a grid: its header, its rows and its columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Texts
from fuzzy_algorithms.data.table import MAX_ATTRIBUTES, check_size
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, some_of
from fuzzy_workbench.io.reading.body_rows import (
    filled_rows,
    refuse_long_rows,
    table_rows,
    take_rows,
)
from fuzzy_workbench.io.reading.columns import Column, tidy
from fuzzy_workbench.io.reading.grid import Grid
from fuzzy_workbench.io.reading.header_rows import (
    first_wide_row,
    has_part_row,
    header_names,
    header_row,
    is_one_short,
)
from fuzzy_workbench.io.reading.headers import Tag
from fuzzy_workbench.io.reading.options import ReadOptions
from fuzzy_workbench.io.reading.reshaping import fold_rows, unfold_rsda
from fuzzy_workbench.model.cells import as_text


@dataclass(frozen=True, eq=False)
class Layout:
    """exact: the headers spell out their roles, and text is taken letter for letter."""

    columns: list[Column]
    found: dict[str, Any]
    exact: bool


def lay_out(grid: Grid, options: ReadOptions, notes: list[str]) -> Layout:
    cells, lengths = grid.cells, grid.lengths
    top = options.header_row
    if top is None:
        top = header_row(cells, options.separator == "space")
    if top > len(cells):
        raise InputError(f"The header cannot be row {top:,}: the file ends before it.")
    found: dict[str, Any] = {"header_row": top}
    start = top - 1 if top else first_wide_row(cells)
    if above := [text for row in cells[:start] if (text := " ".join(map(tidy, row)).strip())]:
        notes.append(f"Not imported, above the table: {some_of(above)}.")
    # A caption of many words must not make the table as wide as itself.
    cells = cells[start:, : None if lengths is None else max(1, lengths[start:].max())]
    numbers = np.arange(len(cells)) + start + 1
    if options.transpose:
        cells, lengths = cells[filled_rows(cells)].T, None
        cells = cells[filled_rows(cells)]
        numbers = np.arange(len(cells)) + 1
        top = min(1, header_row(cells))
    if cells.shape[1] > 10 * MAX_ATTRIBUTES:
        check_size(len(cells), cells.shape[1])

    exact = bool(top) and any(as_text(cell).endswith("{names}") for cell in cells[0])
    depth = 0
    if top:
        depth = options.header_rows or (2 if not exact and has_part_row(cells) else 1)
        found["header_rows"] = depth
    else:
        notes.append("There is no header row, so the columns are numbered.")
    header = header_names(cells[:depth], exact)
    body, numbers = cells[depth:], numbers[depth:]
    # In a file of one column, "" is a blank cell and not a blank row.
    if exact or grid.all_objects or (lengths is not None and len(header) == 1):
        kept = np.ones(len(body), bool) if lengths is None else lengths[numbers - 1] > 0
    else:
        kept = table_rows(body, header, notes)
    if not kept.any():
        raise InputError("There are no rows of data.")
    body, numbers = take_rows(body, kept), numbers[kept]
    if skipped := numbers[-1] - numbers[0] + 1 - len(numbers):
        notes.append(f"Skipped within the table: {count_of(skipped, 'row')} with no data.")

    length = lengths[start] if lengths is not None and top else None
    if depth == 1 and is_one_short(header, body, length):
        header = ["", *header[:-1]]
        notes.append("The header is one name short, so the first column holds the row names.")
    elif length is not None and depth == 1:
        refuse_long_rows(body, numbers, length)
        if options.separator == "space" and not filled_rows(body[:200], length - 1).any():
            raise InputError(
                "The header has more words than the rows have cells. "
                "Put names that hold spaces in quotation marks."
            )

    if {"$I", "$C"} & set(header[:-1]):
        header, body = unfold_rsda(header, body, notes)
        found["kind"] = options.kind or "interval"
    elif not exact and (folded := fold_rows(header, body, options, grid.cut_short)):
        header, body = folded
        found["pairing"] = "rows"
    return Layout(_columns(header, body), found, exact)


def _columns(header: list[str], body: Texts) -> list[Column]:
    tags = map(Tag.of, header)
    return [
        Column(tag.name if tag else name, number, body[:, number - 1], tag, len(header))
        for number, (name, tag) in enumerate(zip(header, tags, strict=True), 1)
    ]
