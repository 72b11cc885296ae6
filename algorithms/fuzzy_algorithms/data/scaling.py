"""Objects as points with every attribute scaled alike, whichever method is in use."""

import math

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.data.table import Table

_MOST_WORDS = 12


def min_max_scaled(
    table: Table, rows: Ints | slice = slice(None), trusted: int | None = None
) -> Floats:
    """Objects × coordinates from 0 to 1. Two words of a category are 1 apart; blanks stay NaN.

    trusted: only so many of the first rows set the ranges and the words.
    """
    values, words = table.kind.coordinates(table.values[rows]), []
    for column in table.categories:
        cells = values[:, column]
        counted = cells[:trusted][~np.isnan(cells[:trusted])]
        common = np.argsort(-np.bincount(counted.astype(int)), kind="stable")
        words.append(
            np.where(np.isnan(cells), np.nan, (cells == common[:_MOST_WORDS]) / math.sqrt(2))
        )
    numbers = np.delete(values, list(table.categories), axis=1)
    if not table.kind.in_degrees:
        low, high = (
            pick.reduce(numbers[:trusted], axis=(0, 2))[:, None] for pick in (np.fmin, np.fmax)
        )
        numbers = (numbers - low) / np.where(high > low, high - low, 1)
    return np.hstack([numbers.reshape(len(values), -1), *words])


def squared_distances(some: Floats, others: Floats) -> Floats:
    """Between each two points, by dot products: quick, but rounding may leave one just off 0."""
    # |x|² + |y|² − 2xy as one product, so that the matrix is written only once.
    left = np.column_stack([-2 * some, (some**2).sum(axis=1), np.ones(len(some))])
    right = np.column_stack([others, np.ones(len(others)), (others**2).sum(axis=1)])
    return np.asarray(left @ right.T)
