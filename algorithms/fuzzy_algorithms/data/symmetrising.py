"""A ready-made matrix as a method sees it: square, whole and symmetric.

A row's column is the one with its name, so sorting or moving either changes nothing.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.data.kinds.kind import ROUNDING, Fault
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults, problem_at
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import count_of, one_line, some_of

_LANDMARKS, _MOST_AXES = 300, 30


def holds_distances(values: Floats) -> bool:
    """Whether a square matrix holds distances: most of its diagonal is nearer 0 than 1."""
    diagonal = values[..., 0].diagonal()
    return bool(values.shape[2] == 1 and np.sum(diagonal < 0.5) > np.sum(diagonal >= 0.5))


def distances_in(table: Table) -> Floats:
    """d, or 1 − S, of a prepared matrix."""
    return table.values[..., 0] if holds_distances(table.values) else 1 - table.values[..., 0]


def as_points(table: Table) -> Floats:
    """Coordinates × objects whose distances are those of a prepared matrix, as nearly as can be.

    This is landmark multidimensional scaling.
    """
    gaps = distances_in(table)
    marks = np.random.default_rng(0).permutation(len(gaps))[:_LANDMARKS]
    squares = (gaps[marks] / (gaps.max() or 1)) ** 2
    squares -= squares[:, marks].mean(axis=1, keepdims=True)
    products = (squares.mean(axis=0) - squares) / 2
    sizes, axes = np.linalg.eigh(products[:, marks])
    kept = np.flatnonzero(sizes > ROUNDING)[-_MOST_AXES:]
    return (axes[:, kept] / np.sqrt(sizes[kept])).T @ products if len(kept) else gaps[:1]


def _matched(table: Table) -> tuple[Ints, Ints]:
    """The rows in use, and the column of each. Leaving out either leaves out the object."""
    rows = table.rows_in_use
    for names, noun in ((table.objects[rows], "rows"), (table.attributes, "columns")):
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise InputError(f"Several {noun} of the matrix are called {some_of(twice)}.")
    places = {name: column for column, name in enumerate(table.attributes)}
    if lone := [name for name in table.objects[rows] if name not in places]:
        raise InputError(
            f"The matrix has no column for {some_of(lone)}. Give a row and its column the same "
            "name, or leave the row out."
        )
    columns = np.array([places[name] for name in table.objects[rows]], np.int64)
    kept = ~np.isin(columns, list(table.left_out_attributes))
    return rows[kept], columns[kept]


def symmetrised(source: Table, drop: bool) -> tuple[Table, Ints, Ints]:
    """The matrix, and its rows and columns in `source`. drop: leave out objects with bad cells."""
    rows, columns = _matched(source)
    if not len(rows):
        raise InputError("The table has no rows to work on.")
    table = source.take_rows(rows).take_attributes(columns)
    values, at = table.values, np.arange(len(table))
    values = np.where(np.isnan(values), values.swapaxes(0, 1), values)
    distances = holds_distances(values)
    perfect = np.array([0.0 if distances else 1.0, 0.0][: table.parts])
    if table.parts > 1 or not np.isnan(values[at, at]).all():
        values[at, at] = np.where(np.isnan(values[at, at]), perfect, values[at, at])
    unread = faults(table.kind, values) != Fault.NONE
    for cell in table.typos:
        unread[cell] = True
    low, high = (0, np.inf) if distances else (-1, 1)
    with np.errstate(invalid="ignore"):
        odd = (np.abs(values[at, at] - perfect) > ROUNDING).any(axis=1)
        beyond = (values[..., 0] < low - ROUNDING) | (values[..., 0] > high + ROUNDING)
        uneven = ~np.isclose(values, values.swapaxes(0, 1), 1e-9, ROUNDING, True).all(axis=2)
    diagonal = "but the diagonal must be all 0 (distances), all 1 (similarities) or all (1, 0)"
    checks = {
        "": unread,
        diagonal: np.diag(odd),
        "but no distance is below 0" if distances else "but a similarity is −1 to 1": beyond,
        "but {back} the other way round. Make them equal, or clear one of them": uneven,
    }
    bad = np.logical_or.reduce([*checks.values()])
    if bad.any() and not (drop and not bad.diagonal().all()):
        raise _refusal(table, checks)
    kept = _without_bad(bad | bad.T)
    values[at, at] = perfect
    # The halves may differ by rounding; their maximum does not depend on the rows' order.
    table = replace(table, values=np.maximum(values, values.swapaxes(0, 1)))
    return table.take_rows(kept).take_attributes(kept), rows[kept], columns[kept]


def _without_bad(bad: Bools) -> Bools:
    """The objects to keep. Of a bad cell's two, the one with more bad cells goes, or the later."""
    kept, counts = np.ones(len(bad), bool), bad.sum(axis=1)
    while counts.any():
        worst = len(bad) - 1 - int(counts[::-1].argmax())
        kept[worst] = False
        counts = (counts - bad[worst]) * kept
    return kept


def _refusal(table: Table, checks: dict[str, Bools]) -> InputError:
    why, cells = next((why, cells) for why, cells in checks.items() if cells.any())
    row, column = map(int, np.unravel_index(cells.argmax(), cells.shape))
    if not (why or cell_text(table, row, column)):
        row, column = column, row
    pair = " and ".join(one_line(table.objects[each]) for each in (row, column))
    there, back = cell_text(table, row, column), cell_text(table, column, row)
    if why:
        text = f"For {pair} the matrix has {there or back}, {why.format(back=back)}."
    else:
        text = f"For {pair}, {problem_at(table, row, column).cause}."
    if (count := np.count_nonzero(np.triu(cells | cells.T))) > 1:
        text += f" The like holds for {count_of(int(count) - 1, 'more pair')}."
    drop = Remedy("invalid", "drop", "Leave out objects with bad cells")
    return InputError(text, [] if cells.diagonal().all() else [drop])
