"""For each new row, the fitted object that is nearest to it by a measure."""

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_types import Measure, naming

MAX_PAIRS = 2_000_000_000
_PAIRS_AT_A_TIME = 500_000


def nearest_by_measure(
    measure: Measure,
    weights: Floats | None,
    new: Table,
    known: Table,
    monitor: Monitor,
    skip: int = 0,
) -> tuple[Ints, Floats]:
    """The rows of `known`, and d or 1 − S to them; with `skip`, that to the next nearest."""
    if len(new) * len(known) > MAX_PAIRS:
        raise InputError(f"By a measure, new rows × fitted rows may come to {MAX_PAIRS:,} at most.")
    rows, gaps, step = [], [], 1 + _PAIRS_AT_A_TIME // len(known)
    for start in range(0, len(new), step):
        monitor.report(start / len(new), "Placing new rows")
        some = slice(start, start + step)
        with naming(new.objects[some], known.objects, known.attributes):
            distances = measure.distances(new.values[some], known.values, weights)
        rows.append(distances.argmin(axis=1))
        gaps.append(np.partition(distances, skip)[:, skip] if skip else distances.min(axis=1))
    return np.concatenate(rows), np.concatenate(gaps)
