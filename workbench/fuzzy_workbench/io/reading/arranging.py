"""Follows a plan's region: from a grid to columns with a cell for each object."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints, Texts
from fuzzy_algorithms.conversions.panels import filled_down
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.columns import SourceColumn
from fuzzy_workbench.io.reading.decoding.grid import Grid, chunks, filled_rows
from fuzzy_workbench.io.reading.plan import Region


class Frame(NamedTuple):
    """Cells with the header first, and the place of each of their rows and columns in the grid."""

    cells: Texts
    rows: Ints
    places: Ints


class Arranged(NamedTuple):
    """rows: where each object starts in the grid."""

    columns: list[SourceColumn]
    rows: Ints


def frame_of(grid: Grid, top: int, transposed: bool) -> Frame:
    # A caption of many words must not make the table as wide as itself.
    width = None if grid.lengths is None else grid.lengths[top:].max(initial=1)
    cells = grid.cells[top:, :width]
    rows, places = np.arange(len(cells)) + top, np.arange(cells.shape[1])
    if not transposed:
        return Frame(cells, rows, places)
    across, down = filled_rows(cells), filled_rows(cells.T)
    return Frame(cells[across].T[down], places[down], rows[across])


def object_rows(grid: Grid, frame: Frame, region: Region) -> Bools:
    if not region.every_row and (region.beside or region.transposed):
        kept = filled_rows(np.delete(frame.cells, region.beside, axis=1))
    elif not region.every_row:
        kept = grid.filled[region.top :].copy()
    elif grid.lengths is None or region.transposed:
        kept = np.ones(len(frame.rows), bool)
    else:
        kept = grid.lengths[frame.rows] > 0
    kept[: region.header_rows] = False
    for skipped in region.skipped:
        kept[list(skipped.rows)] = False
    return kept


def arrange(grid: Grid, region: Region, blanks: tuple[str, ...]) -> Arranged:
    frame = frame_of(grid, region.top, region.transposed)
    rows = np.flatnonzero(object_rows(grid, frame, region))
    if not len(rows):
        raise InputError("There are no rows of data.")
    body = _take_rows(frame.cells, rows)
    for blank in blanks:
        body = np.where(body == blank, "", body)
        with suppress(ValueError):
            body = np.where(body == float(blank), "", body)
    columns = (filled_down(c) if at in region.filled_down else c for at, c in enumerate(body.T))
    named = zip(region.header, columns, frame.places.tolist(), strict=True)
    return Arranged([SourceColumn(*each) for each in named], frame.rows[rows])


def _take_rows(cells: Texts, rows: Ints) -> Texts:
    if rows[-1] - rows[0] + 1 == len(rows):
        return cells[rows[0] : rows[-1] + 1]
    taken = np.empty((len(rows), cells.shape[1]), object)
    for part in chunks(*taken.shape):
        taken[part] = cells[rows[part]]
    return taken
