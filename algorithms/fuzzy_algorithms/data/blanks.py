"""Imputes blank cells for one run, by their k nearest neighbours."""

from collections.abc import Callable

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.scaling import min_max_scaled
from fuzzy_algorithms.data.table import Table

_NEIGHBOURS = 5
_FEWEST_DONORS, _DONORS_FOR_NEW_ROWS, _MOST_DONORS = 200, 1000, 5000
# Limits on blank cells × donors, which are the rows that may lend a value.
_WORK, _WORK_AT_A_TIME = 40_000_000, 500_000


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
