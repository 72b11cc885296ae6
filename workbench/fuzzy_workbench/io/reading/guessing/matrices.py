"""Whether a grid, or a table among totals and further columns, is a matrix of its objects."""

from collections.abc import Iterator

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.cell_forms import first_number, is_value, is_word, tidy
from fuzzy_workbench.io.reading.decoding.grid import Grid, filled_rows
from fuzzy_workbench.io.reading.options import ReadOptions, question
from fuzzy_workbench.io.reading.plan import USER, VALUES, Reshape
from fuzzy_workbench.io.reading.squares import (
    JUDGED,
    MATRIX,
    NAMINGS,
    PAIRED,
    Square,
    bare_cells,
    named_block,
    square_of,
)
from fuzzy_workbench.model.cells import as_text, split_cell
from fuzzy_workbench.model.numbers import marks_that_fit

_MOST_AROUND, _MOST_ABOVE = 8, 4


def guess_matrix(grid: Grid, options: ReadOptions) -> Reshape | None:
    """None for any other table. With the kind "matrix", any square will do."""
    asked, (height, width) = options.kind == MATRIX, grid.cells.shape
    is_oblong = grid.cut_short or width > 2 * height + _MOST_AROUND or height > 3 * width + 20
    is_other = options.kind or options.pairing or options.listed_roles or is_oblong
    if grid.declared or (is_other and not asked):
        return None
    cells = bare_cells(grid)
    squares = list(_squares(cells, options)) if cells.size else []
    found = next((each for each in squares if _is_matrix(each[2])), None)
    if asked and not found:
        found = max(squares, key=lambda each: len(each[2].names), default=None)
    if not found:
        return None
    top, naming, square = found
    above = tuple(" ".join(map(tidy, row)).strip() for row in cells[:top])
    words = naming, _content(square, options)
    return Reshape(MATRIX, USER if asked else VALUES, (top,), words=words, dropped=above)


def holds_a_matrix(table: Table) -> bool:
    """A matrix among totals, units or further columns shows only once those are set aside."""
    if len(table) > 2 * len(table.attributes) or table.parts > 2 or table.categories:
        return False
    rows, columns = named_block(table)
    if len(rows) < max(3, 0.75 * max(table.values.shape[:2])) or "1" in table.attributes:
        return False
    return _has_its_signs(table.values[np.ix_(rows, columns)][..., 0], True)


def _squares(cells: Texts, options: ReadOptions) -> Iterator[tuple[int, str, Square]]:
    """Each way to take the cells as a square: with or without a caption, a header and names."""
    for top in range(min(_MOST_ABOVE, len(cells))):
        if top and not (is_word(cells[top - 1, 0]) or np.count_nonzero(cells[top - 1] != "") == 1):
            return
        if abs(np.count_nonzero(filled_rows(cells[top:].T)) - len(cells) + top) >= _MOST_AROUND:
            continue
        for naming in NAMINGS:
            is_headed = naming in ("both", "above")
            allowed = options.header_row is None or bool(options.header_row) == is_headed
            square = square_of(cells[top:], naming) if allowed or naming == "diagonal" else None
            if square and _holds_values(square):
                yield top, naming, square


def _judged(cells: Texts) -> list[str | float]:
    """The cells of the first rows and columns."""
    return list(cells[:JUDGED, :JUDGED].ravel().tolist())


def _numbers(cells: Texts) -> Floats:
    """The first number of each judged cell, as a square."""
    return np.array([*map(first_number, _judged(cells))]).reshape(min(len(cells), JUDGED), -1)


def _holds_values(square: Square) -> bool:
    """A whole row or column of words is no typo, but names."""
    return 2 * sum(map(is_word, _judged(square.cells))) <= min(len(square.names), JUDGED)


def _is_matrix(square: Square) -> bool:
    return len(square.names) > 2 and _has_its_signs(_numbers(square.cells), square.is_named)


def _has_its_signs(values: Floats, is_named: bool) -> bool:
    above = np.triu_indices(len(values), 1)
    upper, lower, diagonal = values[above], values[above[::-1]], values.diagonal()
    either = np.fmax(upper, lower)
    # A few cells may be blank or mistyped.
    is_mirrored = np.mean((upper == lower) | (np.isnan(upper) != np.isnan(lower))) >= 0.8
    is_even = np.isnan(diagonal).all() or {*diagonal.tolist()} in ({0}, {1})
    if is_named:
        # Covariances and counts of co-occurrence have a diagonal that varies, and are measurements.
        commonest = np.unique(diagonal, return_counts=True)[1].max()
        is_triangle = np.isnan(upper).all() or np.isnan(lower).all()
        return bool(is_even or (is_mirrored and (is_triangle or 2 * commonest > len(diagonal))))
    return bool(is_even and is_mirrored and (either != either[0]).any())


def _content(square: Square, options: ReadOptions) -> str:
    sample = [as_text(cell) for cell in _judged(square.cells) if is_value(cell)]
    pairs = sum(not marks_that_fit(cell) and len(split_cell(cell)[1]) > 1 for cell in sample)
    if 2 * pairs > len(sample):
        return PAIRED
    values = _numbers(square.cells)
    if np.isnan(values.diagonal()).all():
        if holds := options.matrix or ("distances" if np.nanmax(values, initial=0) > 1 else ""):
            return holds
        cause = "The matrix has no diagonal to tell similarities from distances."
        raise question(cause, "matrix", ReadOptions.specs()["matrix"].choices)
    holds = "distances" if np.nanmedian(values.diagonal()) < 0.5 else "similarities"
    if options.matrix not in (None, holds):
        raise InputError(f"The matrix has the diagonal of {holds}, not of {options.matrix}.")
    return holds
