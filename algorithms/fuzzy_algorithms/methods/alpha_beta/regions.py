"""Geometry on a grid of uneven cells, each of which carries the number of its region.

Along each axis, cell c covers the whole numbers from edges[c] up to but not including edges[c + 1].
"""

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints

Edges = tuple[Ints, Ints]


def areas(edges: Edges) -> Floats:
    """Whole numbers, so that regions of equal area tie exactly."""
    return np.outer(np.diff(edges[0]), np.diff(edges[1])).astype(float)


def middles(regions: Ints, edges: Edges) -> tuple[Ints, Ints]:
    """For each region, the row and column of the cell that lies farthest inside it."""
    depth = _depth(regions.T, edges[0]).T * _depth(regions, edges[1])
    deepest = np.zeros(regions.max() + 1)
    np.maximum.at(deepest, regions.ravel(), depth.ravel())
    cells = np.flatnonzero(depth == deepest[regions])
    first = np.unique(regions.flat[cells], return_index=True)[1]
    return np.divmod(cells[first], regions.shape[1])


def _depth(regions: Ints, edges: Ints) -> Floats:
    """The product of the distances from each cell's centre to both ends of its run in the row."""
    changes, ends = regions[:, 1:] != regions[:, :-1], np.ones((len(regions), 1), bool)
    starts = np.where(np.hstack((ends, changes)), edges[:-1], edges[0])
    stops = np.where(np.hstack((changes, ends)), edges[1:], edges[-1])
    centres = (edges[:-1] + edges[1:]) / 2
    before = centres - np.maximum.accumulate(starts, axis=1)
    return before * (np.minimum.accumulate(stops[:, ::-1], axis=1)[:, ::-1] - centres)


def extents(regions: Ints, axis: int) -> tuple[Ints, Ints]:
    """For each region, its first and last cell along `axis`."""
    places = np.indices(regions.shape)[axis].ravel()
    first, last = np.full(regions.max() + 1, regions.size), np.zeros(regions.max() + 1, int)
    np.minimum.at(first, regions.ravel(), places)
    np.maximum.at(last, regions.ravel(), places)
    return first, last


def boxes(regions: Ints, region: int) -> list[tuple[int, int, int, int]]:
    """Rectangles that tile a region, as (first row, row after, first column, column after)."""
    inside = regions == region
    rows, columns = np.nonzero(np.diff(inside, axis=1, prepend=False, append=False))
    found: list[tuple[int, int, int, int]] = []
    for row, (start, stop) in zip(rows[::2].tolist(), columns.reshape(-1, 2).tolist(), strict=True):
        above = found.pop()[0] if found and found[-1][1:] == (row, start, stop) else row
        found.append((above, row + 1, start, stop))
    return found
