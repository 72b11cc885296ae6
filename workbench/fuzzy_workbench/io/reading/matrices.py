"""Finds a matrix of similarities or distances in a grid, and writes it out whole, with names."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts, texts
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.ready_made import PAIRS
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_workbench.io.reading.body_rows import filled_rows
from fuzzy_workbench.io.reading.columns import first_number, is_value, is_word, tidy
from fuzzy_workbench.io.reading.declarations import Declared
from fuzzy_workbench.io.reading.grid import Grid
from fuzzy_workbench.io.reading.notes import Notes, question
from fuzzy_workbench.io.reading.options import ReadOptions
from fuzzy_workbench.model.cells import as_text, split_cell
from fuzzy_workbench.model.numbers import is_missing, marks_that_fit

MATRIX = "matrix"
_MOST_AROUND, _MOST_ABOVE, _JUDGED = 8, 4, 40
# The "Z =" and the tall brackets around a printed matrix.
_ORNAMENT = re.compile(r"(?:\S{0,3} ?=)? ?[\[\]|⎡-⎦⎛-⎠]?")
_NAMED_PAIR = re.compile(r"([^\W\d][^(]*?) ?(\(.*\))")


class _Square(NamedTuple):
    """cells: row i and column i are names[i]. others: further columns, each under its header."""

    names: list[str]
    cells: Texts
    corner: str = ""
    is_named: bool = False
    others: Texts | None = None


def as_matrix(grid: Grid, options: ReadOptions, notes: Notes) -> Grid | None:
    """None for any other table. With the kind "matrix", any square will do."""
    asked, (height, width) = options.kind == MATRIX, grid.cells.shape
    if grid.declared or (not asked and (options.kind or options.pairing or options.roles)):
        return None
    if not asked and (
        grid.cut_short or width > 2 * height + _MOST_AROUND or height > 3 * width + 20
    ):
        return None
    cells = grid.cells[filled_rows(grid.cells)]
    cells = cells[[not tidy(cell).startswith("```") for cell in cells[:, :1].ravel().tolist()]]
    squares = list(filter(_holds_values, _squares(cells, options))) if cells.size else []
    found = next((each for each in squares if _is_matrix(each)), None)
    if asked and not found:
        found = max(squares, key=lambda each: len(each.names), default=None)
    return _written_out(found, grid, options, notes) if found else None


def named_both_ways(table: Table, notes: Notes) -> Table:
    """A matrix among totals, units or further columns shows only once those are set aside."""
    if len(table) > 2 * len(table.attributes) or table.parts > 2 or table.categories:
        return table
    places = {name: column for column, name in enumerate(table.attributes)}
    rows = [row for row, name in enumerate(table.objects) if name in places]
    if len(rows) < max(3, 0.75 * len(table), 0.75 * len(places)) or "1" in places:
        return table
    block = np.ix_(rows, [places[name] for name in table.objects[rows]])
    values, square = table.values.copy(), table.values[block]
    if not _has_its_signs(square[..., 0], True):
        return table
    values[block] = np.where(np.isnan(square), square.swapaxes(0, 1), square)
    for cell in table.typos:
        values[cell] = np.nan
    notes.add("This is a matrix: its columns are its objects.", _as_table(table.parts == 2))
    return replace(table, kind=PAIRS if table.parts == 2 else Kind.MATRIX, values=values)


def _as_table(paired: bool) -> Remedy:
    return Remedy("kind", "ifs" if paired else "crisp", "Take its columns as attributes")


def _squares(cells: Texts, options: ReadOptions) -> Iterator[_Square]:
    """Each way to take the cells as a square: with or without a caption, a header and names."""
    for top in range(min(_MOST_ABOVE, len(cells))):
        if top and not (is_word(cells[top - 1, 0]) or np.count_nonzero(cells[top - 1] != "") == 1):
            return
        rest = cells[top:][:, filled_rows(cells[top:].T)]
        if not -_MOST_AROUND < rest.shape[1] - len(rest) < _MOST_AROUND:
            continue
        if (rest := _without_ornaments(rest)).size and (own := _named_on_diagonal(rest)):
            yield own
            continue
        for headed, named in product((True, False), repeat=2):
            allowed = options.header_row is None or bool(options.header_row) == headed
            if allowed and rest.size and (found := _square(rest, headed, named)):
                yield found


def _without_ornaments(cells: Texts) -> Texts:
    """Only the rows that start or end with one lose it, and move up to the left."""
    cells = cells.copy()
    for row in cells:
        filled = np.flatnonzero(row != "")
        if len(filled) and _ORNAMENT.fullmatch(tidy(row[filled[-1]])):
            row[filled[-1]] = ""
        lead = 2 if len(row) > 1 and tidy(row[1]) == "=" else 0
        while lead < len(row) and row[lead] != "" and _ORNAMENT.fullmatch(tidy(row[lead])):
            lead += 1
        row[:] = [*row[lead:], *[""] * lead] if lead else row
    return cells[filled_rows(cells)][:, filled_rows(cells.T)]


def _named_on_diagonal(cells: Texts) -> _Square | None:
    """A lower triangle whose rows end as in "A2 (1, 0)"."""
    names, square = [], np.full((len(cells), len(cells)), "", object)
    for at, row in enumerate(cells):
        if not (found := _NAMED_PAIR.fullmatch(" ".join(map(tidy, row[at:])).strip())):
            return None
        names.append(found[1])
        square[at, : at + 1] = [*row[:at], found[2]]
    return _Square(names, square) if len(cells) > 1 else None


def _square(cells: Texts, headed: bool, named: bool) -> _Square | None:
    body = cells[int(headed) :, int(named) :]
    rows = list(map(tidy, cells[int(headed) :, 0])) if named else []
    header = list(map(tidy, cells[0])) if headed else []
    if not body.size or "" in rows:
        return None
    if headed and named:
        # With spaces between the cells, a blank corner leaves the header one place to the left.
        is_short = header[0] and not header[-1] and (header[0] in rows or header[1] in rows)
        corner, *header = ["", *header[:-1]] if is_short else header
        # The first row and column of a bare matrix are alike too, but meet in a number.
        if not is_value(corner) and (found := _by_names(rows, header, body, corner)):
            return found
        header = header if any(map(is_word, rows)) else []
    if (headed and not any(map(is_word, header))) or (named and not any(map(is_word, rows))):
        return None
    names = rows or header or [str(number + 1) for number in range(len(body))]
    if not 0 <= len(body) - body.shape[1] <= bool(rows and not header) or len(names) != len(body):
        return None
    return _Square(names, _aligned(body))


def _by_names(rows: list[str], header: list[str], body: Texts, corner: str) -> _Square | None:
    """A triangle with no diagonal may lack its first row and last column, or the reverse."""
    known = set(rows)
    own = [at for at, name in enumerate(header) if name in known]
    if len(known) < len(rows) or not own:
        return None
    if len(own) == len(rows) == len({header[at] for at in own}):
        others = [at for at in range(len(header)) if header[at] not in known]
        if any(is_value(cell) for cell in body[:_JUDGED, others].flat):
            return None
        places = {header[at]: at for at in own}
        cells = _aligned(body[:, own])[:, np.searchsorted(own, [places[name] for name in rows])]
        return _Square(rows, cells, corner, True, np.vstack([texts(header), body])[:, others])
    cells = np.full((len(rows) + 1,) * 2, "", object)
    if header[1:] == rows[:-1]:
        cells[1:, :-1] = body
        return _Square([header[0], *rows], cells, corner, True)
    if rows[1:] == header[:-1]:
        cells[:-1, 1:] = _aligned(body)
        return _Square([rows[0], *header], cells, corner, True)
    return None


def _aligned(body: Texts) -> Texts:
    """Square, and with an upper triangle that was pushed to the left put back in its place."""
    count, filled = len(body), body != ""
    cells = np.full((count, count), "", object)
    cells[:, : body.shape[1]] = body
    lengths = filled.sum(axis=1)
    if (np.diff(lengths) == -1).all() and np.array_equal(filled, np.sort(filled)[:, ::-1]):
        for row, length in zip(cells, lengths, strict=True):
            row[:] = np.roll(row, count - length)
    return cells


def _judged(cells: Texts) -> list[str | float]:
    """The cells of the first rows and columns."""
    return list(cells[:_JUDGED, :_JUDGED].ravel().tolist())


def _numbers(cells: Texts) -> Floats:
    """The first number of each judged cell, as a square."""
    return np.array([*map(first_number, _judged(cells))]).reshape(min(len(cells), _JUDGED), -1)


def _holds_values(square: _Square) -> bool:
    """A whole row or column of words is no typo, but names."""
    return 2 * sum(map(is_word, _judged(square.cells))) <= min(len(square.names), _JUDGED)


def _is_matrix(square: _Square) -> bool:
    return len(square.names) > 2 and _has_its_signs(_numbers(square.cells), square.is_named)


def _has_its_signs(values: Floats, is_named: bool) -> bool:
    above = np.triu_indices(len(values), 1)
    upper, lower, diagonal = values[above], values[above[::-1]], values.diagonal()
    either = np.fmax(upper, lower)
    # A few cells may be blank or mistyped.
    is_mirrored = np.mean((upper == lower) | (np.isnan(upper) != np.isnan(lower))) >= 0.8
    is_even = np.isnan(diagonal).all() or {*diagonal.tolist()} in ({0}, {1})
    if is_named:
        return bool(is_even or is_mirrored)
    return bool(is_even and is_mirrored and (either != either[0]).any())


def _written_out(square: _Square, grid: Grid, options: ReadOptions, notes: Notes) -> Grid:
    cells, count, values = square.cells, len(square.names), _numbers(square.cells)
    sample = [as_text(cell) for cell in _judged(cells) if is_value(cell)]
    pairs = sum(not marks_that_fit(cell) and len(split_cell(cell)[1]) > 1 for cell in sample)
    paired = 2 * pairs > len(sample)
    blank = cells == ""
    for sign in {cell for cell in _judged(cells) if is_missing(tidy(cell))}:
        blank |= cells == sign
    cells = np.where(blank, cells.T, cells)
    holds = "(S, D) pairs" if paired else options.matrix
    if np.isnan(values.diagonal()).all():
        if not (holds := holds or ("distances" if np.nanmax(values, initial=0) > 1 else "")):
            cause = "The matrix has no diagonal to tell similarities from distances."
            raise question(cause, "matrix", ReadOptions.specs()["matrix"].choices)
        np.fill_diagonal(cells, "(1, 0)" if paired else float(holds == "similarities"))
    elif not paired:
        holds = "distances" if np.nanmedian(values.diagonal()) < 0.5 else "similarities"
        if options.matrix not in (None, holds):
            raise InputError(f"The matrix has the diagonal of {holds}, not of {options.matrix}.")
    if options.kind != MATRIX:
        half = " One triangle was mirrored." if 3 * blank.sum() > blank.size else ""
        notes.add(f"This is a matrix of {holds} between its objects.{half}", _as_table(paired))
    kind, corner = PAIRS if paired else MATRIX, square.corner or "Object"
    whole = np.empty((count + 1, count + 1), object)
    whole[0], whole[1:, 0], whole[1:, 1:] = [corner, *square.names], square.names, cells
    declared = (Declared(corner, "names"), *(Declared(n, "values", kind) for n in square.names))
    whole = whole if square.others is None else np.hstack([whole, square.others])
    return replace(
        grid, cells=whole, declared=declared, lengths=None, hidden=((), ()), all_objects=True
    )
