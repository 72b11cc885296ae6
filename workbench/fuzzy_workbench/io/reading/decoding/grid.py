"""A source's cells as they stand, before any meaning is given to them."""

from array import array
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints, Texts
from fuzzy_algorithms.data.table import MAX_OBJECTS, MAX_VALUES
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.decoding.declarations import Declared
from fuzzy_workbench.io.reading.decoding.row_styles import RowStyles
from fuzzy_workbench.io.reading.plan import Remark

# Beside its values, a file holds names, labels, headers and perhaps π columns.
MAX_ROWS = MAX_OBJECTS + 1000
MAX_CELLS = MAX_VALUES + 3 * MAX_ROWS
_CHUNK_CELLS = 30_000
_GROWTH_CELLS = 500_000


@dataclass(frozen=True, eq=False)
class Grid:
    """cells: rows × columns of strings and numbers, "" where blank.

    found: the options that were settled in reading it.
    lengths: how many cells each row of a text file had.
    cut_short: these are only the first rows.
    all_objects: every row under the header is an object, even a blank one.
    declared: what the file itself says of its columns.
    hidden: the rows, and the columns, that a workbook hides. may_hide_more: it does not tell.
    corner: the row and the column of the first cell in its sheet.
    merged: whether merged cells were filled with their value.
    digest: see `Table.file_digest`. decimal_mark: the one that its system uses, if known.
    """

    cells: Texts
    found: dict[str, Any] = field(default_factory=dict)
    remarks: tuple[Remark, ...] = ()
    lengths: Ints | None = None
    cut_short: bool = False
    all_objects: bool = False
    declared: tuple[Declared, ...] = ()
    hidden: tuple[Collection[int], Collection[int]] = ((), ())
    may_hide_more: bool = False
    corner: tuple[int, int] = (0, 0)
    merged: bool = False
    styles: RowStyles = field(default_factory=RowStyles)
    digest: str = ""
    decimal_mark: str = ""

    @cached_property
    def filled(self) -> Bools:
        """Which rows hold anything."""
        return filled_rows(self.cells)


def check_extent(rows: int, columns: int, what: str = "The file") -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        raise InputError(
            f"{what} has at least {rows:,} rows and {columns:,} columns; the limit is "
            f"{MAX_OBJECTS:,} rows and {MAX_VALUES:,} values."
        )


# Some rows, padded to one width, and how many cells each had.
Block = tuple[Texts, list[int]]


def blocks_of(rows: Iterator[list[Any]]) -> Iterator[Block]:
    count = 8
    # Few rows at a time die young, and so never cost the garbage collector a full pass.
    while chunk := list(islice(rows, count)):
        lengths = list(map(len, chunk))
        width = max(1, *lengths)
        check_extent(len(chunk), width)
        if min(lengths) < width:
            chunk = [row + [""] * (width - len(row)) for row in chunk]
        flat = np.fromiter(chain.from_iterable(chunk), object, len(chunk) * width)
        yield flat.reshape(-1, width), lengths
        count = min(500, 1 + _CHUNK_CELLS // width)


def gather(blocks: Iterator[Block], report: Callable[[int], None]) -> tuple[Texts, Ints]:
    """The rows as one padded array, and their lengths. `report` hears the count."""
    cells, lengths = np.empty((0, 0), object), array("q")
    for block, own in blocks:
        start, width = len(lengths), max(cells.shape[1], block.shape[1])
        lengths.extend(own)
        check_extent(len(lengths), width)
        report(len(lengths))
        if width > cells.shape[1]:
            narrow, cells = cells[:start], np.full((start, width), "", object)
            cells[:, : narrow.shape[1]] = narrow
        if len(lengths) > len(cells):
            # All the room at one stroke would stall the other threads.
            spare = min(start, _GROWTH_CELLS // width)
            cells.resize((len(lengths) + spare, width), refcheck=False)
        cells[start : len(lengths), : block.shape[1]] = block
        cells[start : len(lengths), block.shape[1] :] = ""
    cells.resize((len(lengths), cells.shape[1]), refcheck=False)
    return cells, np.array(lengths, np.int64)


def chunks(count: int, width: int = 1) -> Sequence[slice]:
    """Runs of rows short enough to work through without stalling other threads."""
    step = max(1, _CHUNK_CELLS // max(1, width))
    return [slice(start, start + step) for start in range(0, count, step)]


def filled_rows(cells: Texts, skip: int = 0) -> Bools:
    """Which rows hold anything past their first `skip` cells."""
    filled = np.zeros(len(cells), bool)
    for rows in chunks(len(cells)):
        block, marks = cells[rows], filled[rows]
        # As a rule the first column settles it, if that is all text.
        with suppress(TypeError, IndexError):
            marks[:] = all(map(str.strip, block[:, skip].tolist()))
        for column in range(skip, cells.shape[1]):
            if not len(open_rows := np.flatnonzero(~marks)):
                break
            found = map(str.strip, map(str, block[open_rows, column].tolist()))
            marks[open_rows] = np.fromiter(map(bool, found), bool)
    return filled
