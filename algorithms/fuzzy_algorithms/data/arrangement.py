"""A canonical order of a table's rows and columns, which depends on its values alone.

Tie-breaking, sampling and the rounding of sums all depend on position. A method that works in this
order gives the same answer however the table is sorted, and whatever units its columns are in.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.data.table import Table

# A column's range is quantised to this many steps: finer than any measurement, but coarser than
# the rounding errors of a change of units. With a power of two, no 1/3 lies halfway between steps.
STEPS = 2**31

Hashes = NDArray[np.uint64]


class Arrangement(NamedTuple):
    rows: Ints
    columns: Ints

    def of(self, table: Table) -> Table:
        return table.take_rows(self.rows).take_attributes(self.columns)

    def sample(self, size: int) -> "Arrangement":
        """With so many rows, drawn at random: every nth might always be of one group."""
        drawn = np.random.default_rng(0).choice(len(self.rows), size, replace=False)
        return self._replace(rows=self.rows[np.sort(drawn)])


def given_order(table: Table) -> Arrangement:
    return Arrangement(np.arange(len(table)), np.arange(len(table.attributes)))


def canonical_order(table: Table) -> Arrangement:
    """Columns by descending sum, then rows lexicographically. `table` has no blanks."""
    if table.kind.is_matrix:
        sums = np.sort(table.values, axis=1).sum(axis=(1, 2))
        order = np.lexsort((table.objects.astype(str), sums))
        return Arrangement(order, order)
    levels = unit_free_levels(table)
    columns = column_order(levels, table.attributes)
    # As big-endian bytes, a whole row is compared at once.
    cells = np.ascontiguousarray(levels[columns].transpose(1, 0, 2), ">u4").reshape(len(table), -1)
    rows = np.argsort(cells.view(f"S{cells[0].nbytes}")[:, 0], kind="stable")
    return Arrangement(rows, columns)


def unit_free_levels(table: Table) -> NDArray[np.uint32]:
    """Attributes × objects × parts: numbers quantised, and words by their alphabetical rank."""
    levels = np.empty((len(table.attributes), len(table), table.parts), np.uint32)
    for column in range(len(levels)):
        cells = np.ascontiguousarray(table.values[:, column])
        if column in table.categories:
            levels[column] = spelling_ranks(table.categories[column])[cells.astype(np.int64)]
        else:
            levels[column] = np.rint((cells - cells.min()) / (np.ptp(cells) or 1) * STEPS)
    return levels


def spelling_ranks(words: tuple[str, ...]) -> Ints:
    return np.argsort(sorted(range(len(words)), key=words.__getitem__))


def column_order(levels: NDArray[np.uint32], names: tuple[str, ...]) -> Ints:
    """By descending sum. Ties go by a hash of the column and the rows, and then by name."""
    sums = keys = levels.sum(axis=(1, 2), dtype=np.uint64)
    if len(np.unique(sums)) < len(sums):
        for _ in range(2):
            rows = np.zeros(levels.shape[1], np.uint64)
            for cells, key in zip(levels, keys, strict=True):
                rows += _hashed(cells, np.full(len(rows), key))
            keys = np.array([_hashed(cells, rows).sum() for cells in levels])
    return np.lexsort((names, keys, ~sums))


def without_noise(values: Floats, steps: int = STEPS) -> Floats:
    """Values up to about 1, rounded so that differences in their last bits vanish."""
    return np.rint(values * steps) / steps


def _hashed(cells: NDArray[np.uint32], hashes: Hashes) -> Hashes:
    """Each object's hash with its cell's parts mixed in."""
    for part in cells.T:
        hashes = (hashes + part + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        hashes = (hashes ^ hashes >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
        hashes ^= hashes >> np.uint64(29)
    return hashes
