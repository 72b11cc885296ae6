"""New rows go with the fitted object that is nearest by the tree's own distance."""

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.measures.measure_types import Measure
from fuzzy_algorithms.measures.nearest import nearest_by_measure
from fuzzy_algorithms.methods.cmeans.space import Space

_ROWS_AT_A_TIME, _ROWS_FOR_USUAL_GAP = 100_000, 500
# A row is unlike any cluster if it is this many times as far off as the loneliest fitted ones.
_FAR = 1.5


def nearest_measured(
    known: Table, new: Table, measure: Measure, weights: Floats | None, monitor: Monitor
) -> tuple[Ints, Bools]:
    """The nearest rows of `known`, and which of `new` are far from all of them."""
    some = known.take_rows(np.arange(0, len(known), 1 + len(known) // _ROWS_FOR_USUAL_GAP))
    usual = nearest_by_measure(measure, weights, some, known, monitor, min(1, len(known) - 1))[1]
    rows, gaps = nearest_by_measure(measure, weights, new, known, monitor)
    return rows, _are_far(gaps, usual)


def nearest_points(
    known: Table, new: Table, scale: str, distance: str, monitor: Monitor
) -> tuple[Ints, Bools]:
    """As `nearest_measured`, by one of the plain distances."""
    from scipy.spatial import KDTree

    power, words = 2 if distance == "euclidean" else 1, list(known.categories)
    has_numbers = len(words) < len(known.attributes)
    space = Space.of(known, scale, None, monitor) if has_numbers else None

    def points(values: Floats) -> Floats:
        parts = [
            (values[:, at] == np.arange(len(names))) / 2 ** (1 / power)
            for at, names in known.categories.items()
        ]
        if space is not None:
            numbers = space.to_points(np.delete(values, words, axis=1))
            parts.append(by_middle_and_width(numbers.T).T if distance == "hausdorff" else numbers)
        return np.hstack(parts)

    own, firsts = np.unique(points(known.values), axis=0, return_index=True)
    tree, found = KDTree(own), []
    for start in range(0, len(new), _ROWS_AT_A_TIME):
        monitor.report(start / len(new), "Placing new rows")
        some = points(new.values[start : start + _ROWS_AT_A_TIME])
        found.append(tree.query(some, p=power, workers=-1))
    gaps, rows = map(np.concatenate, zip(*found, strict=True))
    return firsts[rows], _are_far(gaps, tree.query(own, [min(2, len(own))], p=power)[0])


def by_middle_and_width(bounds: Floats) -> Floats:
    """max(|Δlower|, |Δupper|) = |Δcentre| + |Δhalf-width|, which is a city-block distance."""
    lower, upper = bounds[::2], bounds[1::2]
    return np.concatenate([upper + lower, upper - lower]) / 2


def _are_far(gaps: Floats, usual: Floats) -> Bools:
    return np.asarray(gaps > _FAR * np.quantile(usual, 0.99) + 1e-9)
