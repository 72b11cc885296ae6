"""The regions of the α–β map, found by clustering at every cell of a grid of thresholds.

The grid runs from strict to loose along both axes, so α falls from row to row. Along an axis, cell
c covers the limits from edges[c] up to but not including edges[c + 1].
"""

import math
from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, renumber_by_first_appearance
from fuzzy_algorithms.core.kernels import THREADS, in_threads, interpreted
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.alpha_beta.links import ALPHA, BETA, Links

_OBJECTS_WORTH_THREADS = 8000
Edges = tuple[Ints, Ints]


@dataclass(frozen=True, eq=False)
class Partitions:
    """One entry per region, the largest first; of equal ones, the strictest.

    alpha, beta: a point well inside. alpha_range, beta_range: regions × (lowest, highest), both
    included. A region fills those ranges only if it is `rectangular`: see `Plane.boxes`.
    """

    clusters: Ints
    share: Floats
    alpha: Floats
    beta: Floats
    alpha_range: Floats
    beta_range: Floats
    rectangular: Bools


class RegionMap:
    """counts, regions: per cell. suggestion: the automatic (α, β), if any region qualifies."""

    def __init__(self, links: Links, edges: Edges, exact: bool, monitor: Monitor) -> None:
        self._links, self._edges, self._exact = links, edges, exact
        objects = len(links.distinct)
        sizeable = math.ceil(min(objects / 50, math.sqrt(objects) / 2))
        self.counts, signatures, groups, grouped = _cut_everywhere(links, edges, sizeable, monitor)
        # Signatures change with the order of the rows, so they must not decide between equals.
        found = renumber_by_first_appearance(signatures.ravel())
        shares = np.bincount(found, _areas(edges).ravel())
        ranks = np.argsort(np.argsort(-shares, kind="stable"))
        self.regions = ranks[found].reshape(self.counts.shape)
        self.partitions = self._describe(np.sort(shares)[::-1] / shares.sum())

        # Strays join one by one and split a large table's regions into slivers, so there the
        # cells with the same number of sizeable clusters count as one region.
        alike = self.regions if sizeable == 1 else groups
        informative = (groups > 1) & (2 * grouped >= objects)
        self.suggestion = self._middle_of_largest(alike, informative)

    def boxes(self, region: int) -> list[tuple[int, int, int, int]]:
        """Rectangles that tile a region, as (first row, row after, first column, column after)."""
        inside = self.regions == region
        rows, columns = np.nonzero(np.diff(inside, axis=1, prepend=False, append=False))
        found: list[tuple[int, int, int, int]] = []
        for row, (start, stop) in zip(
            rows[::2].tolist(), columns.reshape(-1, 2).tolist(), strict=True
        ):
            above = found.pop()[0] if found and found[-1][1:] == (row, start, stop) else row
            found.append((above, row + 1, start, stop))
        return found

    def _points(self, axis: int, places: Ints) -> Floats:
        """A threshold in each of these cells at which the grid is known to hold."""
        starts, stops = self._edges[axis][places], self._edges[axis][places + 1]
        return self._links.thresholds(axis, (starts + stops) // 2 if self._exact else starts)

    def _describe(self, shares: Floats) -> Partitions:
        rows, columns = _middles(self.regions, self._edges)
        ranges, box = [], np.ones_like(rows)
        for axis, edges in enumerate(self._edges):
            first, last = _extents(self.regions, axis)
            # The outermost cells go on to 0 and 1.
            starts = np.append(0, edges[1:-1])
            ends = np.append(edges[1:-1] - 1 if self._exact else edges[:-2], self._links.scale)
            limits = np.stack((starts[first], ends[last]), axis=1)
            ranges.append(np.sort(self._links.thresholds(axis, limits), axis=1))
            box *= last - first + 1
        points = self._points(ALPHA, rows), self._points(BETA, columns)
        rectangular = np.bincount(self.regions.ravel()) == box
        counts = self.counts[rows, columns]
        return Partitions(counts, shares, *points, ranges[0], ranges[1], rectangular)

    def _middle_of_largest(self, alike: Ints, allowed: Bools) -> tuple[float, float] | None:
        if not allowed.any():
            return None
        largest = np.bincount(alike[allowed], _areas(self._edges)[allowed]).argmax()
        outside = ~allowed | (alike != largest)
        rows, columns = _middles(outside.astype(int), self._edges)
        return float(self._points(ALPHA, rows)[0]), float(self._points(BETA, columns)[0])


def _cut_everywhere(links: Links, edges: Edges, sizeable: int, monitor: Monitor) -> Ints:
    """(clusters, a signature of the partition, sizeable clusters, objects in company) × cells."""
    least = max(2, sizeable)

    def tally(sizes: Ints) -> Ints:
        return np.array((sizes >= sizeable, sizes * (sizes >= least)))

    apart = np.array([[len(links.sizes), 0, *tally(links.sizes).sum(axis=1)]]).T

    def column(limit: int) -> Ints:
        levels, a, b, hash_a, hash_b = links.forest(ALPHA, limit).merges
        # The signature sums, modulo 2⁶⁴, the products of the hashes of all who share a cluster.
        steps = np.vstack(
            (np.full_like(a, -1), hash_a * hash_b, tally(a + b) - tally(a) - tally(b))
        )
        totals = np.hstack((apart, steps)).cumsum(axis=1)
        return totals[:, np.searchsorted(levels, edges[ALPHA][:-1], "right")]

    limits, found = edges[BETA][:-1].tolist(), list[Ints]()
    worth_threads = len(links.sizes) >= _OBJECTS_WORTH_THREADS
    for start in range(0, len(limits), 2 * THREADS):
        monitor.report(start / len(limits), "Mapping the thresholds")
        with interpreted(links.tiny):
            batch = limits[start : start + 2 * THREADS]
            found += in_threads(column, batch) if worth_threads else map(column, batch)
    return np.stack(found, axis=2)


def _areas(edges: Edges) -> Floats:
    """Whole numbers, so that regions of equal area tie exactly."""
    return np.outer(np.diff(edges[0]), np.diff(edges[1])).astype(float)


def _middles(regions: Ints, edges: Edges) -> tuple[Ints, Ints]:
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


def _extents(regions: Ints, axis: int) -> tuple[Ints, Ints]:
    """For each region, its first and last cell along `axis`."""
    places = np.indices(regions.shape)[axis].ravel()
    first, last = np.full(regions.max() + 1, regions.size), np.zeros(regions.max() + 1, int)
    np.minimum.at(first, regions.ravel(), places)
    np.maximum.at(last, regions.ravel(), places)
    return first, last
