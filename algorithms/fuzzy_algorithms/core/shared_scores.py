"""The scores that every clustering gets, on one footing, so that any two can be compared."""

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.scaling import min_max_scaled, squared_distances
from fuzzy_algorithms.data.symmetrising import as_points, distances_in
from fuzzy_algorithms.scores.silhouettes import mean_silhouette

SHARED = ("shared_silhouette", "explained")
_MOST_JUDGED, _MOST_VALUES = 600, 200_000
_STRIP = 160


def shared_scores(prepared: Prepared, labels: Ints) -> dict[str, float]:
    """Of evenly drawn rows, if there are many. Objects in no cluster count as clusters of one."""
    rows, points, distances = prepared.remember("judged", None, lambda: _judged(prepared))
    labels = np.where(labels[rows] < 0, -1 - np.arange(len(rows)), labels[rows])
    own = np.unique(labels, return_inverse=True)[1]
    if not (0 < own.max() < len(own) - 1 and distances.any()):
        return {}
    order, sizes = np.argsort(own), np.bincount(own)
    starts = sizes.cumsum() - sizes
    sums = np.add.reduceat(points[order], starts)
    # In strips: fresh memory for a sorted copy of the whole matrix would cost more than the sums.
    strips = np.array_split(distances, 1 + len(own) // _STRIP, axis=1)
    totals = np.hstack([np.add.reduceat(strip[order], starts) for strip in strips])
    between = (sums**2).sum(axis=1) @ (1 / sizes)
    return {
        "shared_silhouette": mean_silhouette(totals.T, own),
        "explained": float(between / (points**2).sum()),
    }


def _judged(prepared: Prepared) -> tuple[Ints, Floats, Floats]:
    table = prepared.table
    size = min(len(table), _MOST_JUDGED, max(50, _MOST_VALUES // table.values[0].size))
    rows = np.sort(np.random.default_rng(0).choice(len(table), size, replace=False))
    if table.kind.is_matrix:
        points = as_points(table).T[rows]
        return rows, points - points.mean(axis=0), distances_in(table)[np.ix_(rows, rows)]
    points = min_max_scaled(table, rows)
    points -= points.mean(axis=0)
    squares = squared_distances(points, points)
    squares[squares <= 1e-14 * squares.max()] = 0
    return rows, points, np.sqrt(squares, out=squares)
