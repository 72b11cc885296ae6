"""Finds the table in a grid: its header, its rows and its columns."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints, Texts
from fuzzy_algorithms.data.table import MAX_ATTRIBUTES, check_size
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.io.reading import header_rows as headings
from fuzzy_workbench.io.reading.body_rows import (
    filled_rows,
    refuse_long_rows,
    table_rows,
    take_rows,
)
from fuzzy_workbench.io.reading.columns import Column, is_value, tidy
from fuzzy_workbench.io.reading.declarations import declared_for
from fuzzy_workbench.io.reading.grid import Grid
from fuzzy_workbench.io.reading.headers import NAMING, THINGS
from fuzzy_workbench.io.reading.long_tables import spread_rows
from fuzzy_workbench.io.reading.notes import Notes
from fuzzy_workbench.io.reading.options import NONE, ReadOptions
from fuzzy_workbench.io.reading.reshaping import fold_rows, is_rsda_marker, unfold_rsda


@dataclass(frozen=True, eq=False)
class Layout:
    """exact: the file spells out every role, and text is taken letter for letter.

    places: the grid's header row, or −1, then each object's row; None if objects are not rows.
    """

    columns: list[Column]
    found: dict[str, Any]
    exact: bool
    hidden_rows: Bools
    places: Ints | None


def lay_out(grid: Grid, options: ReadOptions, notes: Notes) -> Layout:
    cells, lengths, hidden = grid.cells, grid.lengths, grid.hidden
    top, start = _find_header(grid, options)
    found: dict[str, Any] = {"header_row": top}
    above = [text for row in cells[:start] if (text := " ".join(map(tidy, row)).strip())]
    notes.about("Not imported, above the table", above)
    # A caption of many words must not make the table as wide as itself.
    cells = cells[start:, : None if lengths is None else max(1, lengths[start:].max())]
    rows, places = np.arange(len(cells)) + start, np.arange(cells.shape[1])
    if options.transpose:
        across, down = filled_rows(cells), filled_rows(cells.T)
        cells, lengths, hidden = cells[across].T[down], None, (hidden[1], hidden[0])
        rows, places = places[down], rows[across]
        top = min(1, headings.header_row(cells))
    if cells.shape[1] > 10 * MAX_ATTRIBUTES:
        check_size(len(cells), cells.shape[1])

    exact = bool(top) and _is_exact(cells[0], grid)
    depth = top and (options.header_rows or 1 + (not exact and headings.has_part_row(cells)))
    if depth:
        found["header_rows"] = depth
    header = headings.header_names(cells[:depth], exact)
    if not top:
        other = Remedy("header_row", start + 1, "Take the first row as the header")
        notes.add("There is no header row, so the columns are numbered.", other)
    elif options.header_row is None and 2 * sum(map(is_value, header)) > len(header):
        other = Remedy("header_row", 0, "Take it as an object")
        notes.add("The first row of numbers was taken as the header.", other)
    body, rows = cells[depth:], rows[depth:]
    # In a file of one column, "" is a blank cell and not a blank row.
    if exact or grid.all_objects or (lengths is not None and len(header) == 1):
        kept = np.ones(len(body), bool) if lengths is None else lengths[rows] > 0
    else:
        kept = table_rows(body, header, options.all_rows or not top, notes)
    if not kept.any():
        raise InputError("There are no rows of data.")
    within = ~kept & (rows > rows[kept][0]) & (rows < rows[kept][-1])
    if skipped := int(np.count_nonzero(~filled_rows(body[within]))):
        notes.add(f"Skipped within the table: {count_of(skipped, 'row')} with no data.")
    body, rows = _blanked(take_rows(body, kept), options.missing), rows[kept]
    if depth == 1 and not exact:
        length = None if lengths is None else lengths[start]
        header = _aligned(header, body, rows + 1, length, options, notes)

    columns = [
        Column(own.header if own else name, n + 1, body[:, n], own, len(header), place in hidden[1])
        for n, (name, own, place) in enumerate(
            zip(header, declared_for(header, grid.declared), places, strict=True)
        )
    ]
    if not exact and any(map(is_rsda_marker, columns[:-1])):
        columns, found["kind"] = unfold_rsda(columns, notes), options.kind or "interval"
    elif not exact and (folded := fold_rows(columns, options, grid)):
        columns, found["pairing"] = folded, "rows"
        rows = rows[:: len(rows) // len(folded[0].cells)][: len(folded[0].cells)]
    elif not exact:
        columns, starts = spread_rows(columns, options, notes)
        if starts is not None:
            found["pairing"], rows = "long", rows[starts]
    columns = [c if c.number == n else replace(c, number=n) for n, c in enumerate(columns, 1)]
    in_rows = not options.transpose and found.get("pairing") not in ("rows", "long")
    lines = np.r_[start if top else -1, rows] if in_rows else None
    return Layout(columns, found, exact, np.isin(rows, list(hidden[0])), lines)


def _find_header(grid: Grid, options: ReadOptions) -> tuple[int, int]:
    """The header's row from 1, or 0 if there is none; and the table's first row from 0."""
    cells, spaced, top = grid.cells, options.separator == "space", options.header_row
    if top is None and len(cells) and _is_exact(cells[0], grid):
        top = 1
    if top and top > len(cells):
        raise InputError(f"The header cannot be row {top:,}: the file ends before it.")
    if top:
        return top, top - 1
    skip = 0 if options.all_rows else headings.preamble(cells, spaced, grid.cut_short)
    if top is None and (below := headings.header_row(cells[skip:], spaced)):
        return skip + below, skip + below - 1
    start = skip + headings.first_wide_row(cells[skip:])
    if top is None and skip and tidy(cells[skip - 1, 0]).startswith("#"):
        # numpy writes the header as the last comment.
        extra = np.count_nonzero(cells[skip - 1] != "") - np.count_nonzero(cells[start] != "")
        if 0 <= extra <= spaced:
            return skip, skip - 1
    return 0, start


def _is_exact(row: Texts, grid: Grid) -> bool:
    header = headings.header_names(row[None], exact=True)
    declared = declared_for(header, grid.declared)
    if grid.declared:
        return all(each and each.exact for each in declared)
    return any(each and each.exact for each in declared)


def _blanked(body: Texts, codes: tuple[str, ...]) -> Texts:
    for code in set(codes) - {NONE}:
        body = np.where(body == code, "", body)
        with suppress(ValueError):
            body = np.where(body == float(code), "", body)
    return body


def _aligned(
    header: list[str],
    body: Texts,
    numbers: Ints,
    length: int | None,
    options: ReadOptions,
    notes: Notes,
) -> list[str]:
    """The header with each name over its own column. `length`: its cells in a text file."""
    if options.separator == "space":
        words = list(filter(None, header))
        width = int(np.count_nonzero(filled_rows(body[:200].T)))
        if words[:1] == ["#"] and len(words) == width + 1:
            return [*header[1:], ""]
        named = Column("", 1, body[:, 0]).is_text and options.names not in words
        if words and (joined := headings.joined_headings(words, width, named)):
            other = [Remedy("names", words[0], "Take each word as a heading")]
            several = [name for name in joined if " " in name]
            notes.about("Taken as one heading", several, *other if len(words) == width else ())
            return joined + [""] * (len(header) - width)
        is_titled = len(words) == width > 3 and all(word.istitle() for word in words)
        if named and is_titled and not (NAMING.fullmatch(words[0]) or THINGS.fullmatch(words[0])):
            notes.add(
                f"“{one_line(words[0])}” was taken to head the names. If it heads values, put each "
                "heading of several words in quotation marks."
            )
        if len(words) > width:
            raise InputError(
                "The header has more words than the rows have cells. "
                "Put names that hold spaces in quotation marks."
            )
    if headings.is_one_short(header, body, length):
        notes.add("The header is one name short, so the first column holds the row names.")
        return ["", *header[:-1]]
    if length is not None:
        refuse_long_rows(body, numbers, length)
    # Over numbers alone, a # marks the header as a comment, unless it says "number of".
    commented = re.fullmatch(r"# ?(?! ?of )(.+)", header[0])
    return [commented[1], *header[1:]] if commented and all(map(is_value, body[0])) else header
