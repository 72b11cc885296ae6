"""Cells that would distort their attribute's scale: extreme values, and rounding noise."""

import math
from functools import reduce

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.table import Table

_FEWEST_ROWS = 10
_FAR = 3
_SAMPLE = 20_000
# A single 2 among 0s and 1s lies exactly on a limit; in other units, rounding could tip it over.
UNIT_FREE_MARGIN = 1e-9


def winsorising_limits(table: Table, margin: float = 0) -> Floats:
    """Attributes × (lowest, highest) of the values in use that are not extreme; ±∞ if none is.

    A few cells at either end (1%, or up to 4 in a small table) are extreme if they lie beyond the
    rest by three times its range; one or two, if by once that range. More than a few are a cluster.
    margin: the share by which those distances must be exceeded.
    """
    limits = np.tile([-np.inf, np.inf], (len(table.attributes), 1))
    values = table.values[table.rows_in_use] if table.left_out_rows else table.values
    if table.kind.in_degrees or len(values) < _FEWEST_ROWS:
        return limits
    lows, highs = _min_and_max(values)
    sample = values[:: 1 + len(values) // _SAMPLE]
    for column in table.attributes_in_use.tolist():
        bulk = _sorted_ends(sample[:, column])
        if column in table.words or len(bulk[0]) < _FEWEST_ROWS:
            continue
        # If the trimmed sample spans half the range, nothing is extreme, and no sort is needed.
        few = 2 * _most_extreme(len(bulk[0]))
        if 2 * (bulk[1][-1 - few] - bulk[0][few]) < highs[column] - lows[column]:
            whole = bulk if len(sample) == len(values) else _sorted_ends(values[:, column])
            limits[column] = _limits(*whole, 1 + margin)
    return limits


def extreme_cells(values: Floats, limits: Floats) -> Bools:
    """Which of `values` (… × attributes × parts) lie beyond their attribute's limits."""
    return np.asarray(((values < limits[:, :1]) | (values > limits[:, 1:])).any(axis=-1))


def rounding_noise(table: Table) -> list[int]:
    """The attributes that vary only by rounding errors, as 0.1 + 0.2 differs from 0.3."""
    first, found = table.values[:100].clip(-1e300, 1e300), []
    size = np.fmax.reduce(np.abs(first), axis=(0, 2), initial=0)
    spreads = np.fmax.reduce(first, initial=-np.inf) - np.fmin.reduce(first, initial=np.inf)
    for column in np.flatnonzero((spreads.max(axis=1) <= 1e-6 * size) | (size < 1e-13)).tolist():
        cells = table.values[:, column]
        cells = cells[~np.isnan(cells).any(axis=1)]
        if len(cells) and (gap := np.ptp(cells, axis=0).max()) > 0:
            largest = np.abs(cells).max()
            # One number that was stored in single precision may come back as two or three.
            single = gap <= 2e-7 * largest and largest < 1e5 and len(np.unique(cells, axis=0)) <= 3
            # A difference that should be 0 comes out as a small multiple of a power of two.
            residue = largest < 1e-13 and not (cells * 2.0**62 % 1).any()
            if gap <= 1e-14 * largest or single or residue:
                found.append(column)
    return found


def _min_and_max(values: Floats) -> tuple[Floats, Floats]:
    # numpy reduces fastest along long rows, so the table is folded into such rows first.
    flat, fold = values.reshape(len(values), -1), 256 if len(values) > 1000 else 1
    whole = len(flat) // fold * fold
    blocks = flat[:whole].reshape(-1, fold * flat.shape[1])
    ends = []
    for pick in (np.fmin, np.fmax):
        rows = np.vstack([pick.reduce(blocks).reshape(fold, -1), flat[whole:]])
        ends.append(pick.reduce(rows.reshape(-1, *values.shape[1:]), axis=(0, 2)))
    return ends[0], ends[1]


def _sorted_ends(cells: Floats) -> tuple[Floats, Floats]:
    """Each cell's lowest and highest part, both in rising order, without the blanks."""
    lows, highs = (np.sort(reduce(pick, cells.T)) for pick in (np.fmin, np.fmax))
    known = np.searchsorted(lows, np.nan)
    return lows[:known], highs[:known]


def _most_extreme(count: int) -> int:
    return max(math.ceil(count / 100), min(4, count // 20))


def _limits(lows: Floats, highs: Floats, factor: float) -> tuple[float, float]:
    few = _most_extreme(len(lows))
    low, high = lows[few], highs[-1 - few]
    if not high > low:
        return -np.inf, np.inf
    reach = factor * _FAR * (high - low)
    near_lows, near_highs = lows[lows >= low - reach], highs[highs <= high + reach]
    low, high = near_lows[0], near_highs[-1]
    for count in range(1, min(2, few) + 1):
        inner, outer = near_highs[-1 - count], near_highs[-count]
        if inner > low and outer - inner > factor * (inner - low):
            high = inner
        inner, outer = near_lows[count], near_lows[count - 1]
        if inner < high and inner - outer > factor * (high - inner):
            low = inner
    return low if low > lows[0] else -np.inf, high if high < highs[-1] else np.inf
