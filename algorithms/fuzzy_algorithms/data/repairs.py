"""Repairs bad cells by rule, and imputes blank ones from their column or their nearest rows."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.frames import as_table
from fuzzy_algorithms.data.kinds.kind import Fault
from fuzzy_algorithms.data.scaling import min_max_scaled
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import Problem, faults, problem_at
from fuzzy_algorithms.wording import count_of, some_of

REPAIRS = {
    Fault.REVERSED: "swapped",
    Fault.SUM_ABOVE_ONE: "rescaled",
    Fault.WRONG_SIGN: "re-signed",
    Fault.BLANK: "filled",
}
_NEIGHBOURS = 5
_FEWEST_DONORS, _DONORS_FOR_NEW_ROWS, _MOST_DONORS = 200, 1000, 5000
# Limits on blank cells × donors, which are the rows that may lend a value.
_WORK, _WORK_AT_A_TIME = 40_000_000, 500_000


def blank_cells(table: Table) -> Bools:
    """The cells with a part missing, other than typos."""
    blank = np.asarray(np.isnan(table.values).any(axis=2))
    for cell in table.typos:
        blank[cell] = False
    return blank


def repair(table: Table, blanks: bool = True) -> Table:
    """Mend the cells that break their kind's constraint, and fill blanks from their column.

    The mended cells are marked in `repairs`. A typo, a value out of range and a blank in a column
    with no good cell are never guessed at: they stay as they are.
    """
    found, values = faults(table.kind, table.values), table.values.copy()
    if (constraint := table.kind.constraint) is not None:
        broken = found == constraint.fault
        values[broken] = table.kind.repaired(values[broken])
    blank, good = blank_cells(table) & blanks, ~np.isin(found, (Fault.BLANK, Fault.OUT_OF_RANGE))
    for column in np.flatnonzero(blank.any(axis=0) & good.any(axis=0)).tolist():
        _fill_from_column(table, column, values[:, column], blank[:, column], good[:, column])
    still_bad = faults(table.kind, values) > 0
    values[still_bad], found[still_bad] = table.values[still_bad], Fault.NONE
    if not found.any():
        return table
    marks = found if table.repairs is None else np.where(found, found, table.repairs)
    return replace(table, values=values, repairs=marks)


def repair_note(table: Table) -> str:
    """What was done to the cells that are marked as repaired, and in which rows."""
    assert table.repairs is not None
    counts = {word: np.count_nonzero(table.repairs == fault) for fault, word in REPAIRS.items()}
    done = ", ".join(f"{word} {count:,}" for word, count in counts.items() if count)
    if filled := counts["filled"]:
        done += " from its column" if filled == 1 else " from their columns"
    cells, names = int(sum(counts.values())), table.objects[table.repairs.any(axis=1)]
    where = f"{count_of(len(names), 'row')}: {some_of(names, 12)}"
    return f"Repaired {count_of(cells, 'cell')} ({done}) in {where}."


def _fill_from_column(table: Table, column: int, cells: Floats, blank: Bools, good: Bools) -> None:
    whole = cells[good]
    if column in table.words:
        cells[blank] = np.bincount(whole[:, 0].astype(int)).argmax()
        return
    known = cells[blank]
    cells[blank] = np.where(np.isnan(known), table.kind.imputed(known, whole), known)


def filled_values(
    table: Table, blank: Bools, report: Callable[[float], None], trusted: int | None = None
) -> Floats:
    """The values with each `blank` cell as the mean of its nearest rows, or their commonest word.

    Rows are compared on the numbers that both have, each over its attribute's range. Only the first
    `trusted` rows lend their values, if that is given.
    """
    values, points = table.values.copy(), min_max_scaled(table, trusted=trusted)
    known = ~np.isnan(points)
    points, count = np.nan_to_num(points), min(_NEIGHBOURS, max(1, len(points[:trusted]) // 10))
    most = int(np.clip(_WORK // np.count_nonzero(blank), _FEWEST_DONORS, _MOST_DONORS))
    if trusted is not None:
        most = _DONORS_FOR_NEW_ROWS  # fixed, so that a row's values do not depend on its batch
    # Donors are chosen by their values, so that the order of the rows does not matter.
    in_order = np.argsort(points[:trusted].sum(axis=1))
    for column in np.flatnonzero(blank.any(axis=0)).tolist():
        donors = in_order[~blank[in_order, column]]
        donors = donors[:: 1 + len(donors) // most]
        terms = np.hstack([known[donors], points[donors], points[donors] ** 2]).T
        cells, rows = table.values[donors, column], np.flatnonzero(blank[:, column])
        if column in table.categories:
            cells = (cells == (codes := np.unique(cells))).astype(float)
        for batch in np.array_split(rows, 1 + len(rows) * len(donors) // _WORK_AT_A_TIME):
            report(column / len(table.attributes))
            own, shared = points[batch], known[batch] @ terms[: known.shape[1]]
            # Σ (x − y)² over the coordinates that both rows have, as one matrix product.
            squares = np.hstack([own**2, -2 * own, known[batch]]) @ terms
            distances = np.where(shared > 0, squares / shared.clip(min=1), np.inf)
            kth = np.partition(distances, place := min(count, len(donors)) - 1)[:, place, None]
            nearest = (distances <= kth + 1e-12).astype(float)
            means = nearest @ cells / nearest.sum(axis=1, keepdims=True)
            if column in table.categories:
                means = codes[means.argmax(axis=1), None]
            else:
                # A rounding error in a constant attribute would be scaled up to a whole range.
                means = means.clip(cells.min(axis=0), cells.max(axis=0))
            values[batch, column] = _with_known_parts(table, table.values[batch, column], means)
    return values


def _with_known_parts(table: Table, cells: Floats, means: Floats) -> Floats:
    """A part that is known stays as it is, so the filled part must fit beside it."""
    missing = np.isnan(cells)
    for row in np.flatnonzero(~missing.all(axis=1)):
        means[row] = table.kind.imputed(cells[row, None], means[row, None])[0]
    return np.where(missing, means, cells)


def find_problems(table: Table, limit: int | None = None) -> list[Problem]:
    """The bad cells in reading order, up to `limit` of them."""
    table = as_table(table)[0]
    cells = np.argwhere(faults(table.kind, table.values))[:limit]
    return [problem_at(table, row, column) for row, column in cells]
