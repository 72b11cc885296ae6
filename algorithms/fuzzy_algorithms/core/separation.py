"""Whether a clustering's clusters are real groups, judged by the data and by no one method."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import dist
from typing import NamedTuple, Self

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.islands import NeighbourGraph
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.arrangement import without_noise
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.scores.gaps import (
    CLEAR_WIDTH,
    FEW_VALUES,
    REAL_DEPTH,
    UNIFORM_WIDTH,
    gap_between,
    principal_axes,
    spread_over_rounding,
)

_ISLAND_AXES, _FEWEST_FOR_ISLANDS = 4, 40
# Among many columns a method finds some direction with a dip, so a deeper gap is asked of clusters
# that differ by only a slight share of their spread.
_REAL_DEPTH_IF_SLIGHT, _SLIGHT = 4.5, 0.12
# A gap this deep, with less than this share of the peaks' density, is as good as empty.
_EMPTY_DEPTH, _EMPTY_FULLNESS = 3.5, 0.3
# In a cluster's median distances from its middle; for a bell in a plane, 3.5 standard deviations.
_STRAY = 3

# Clusters that count as one.
_Group = tuple[int, ...]


class Border(NamedTuple):
    """is_real: chance would seldom leave so few rows there. is_clear: they hardly overlap."""

    is_real: bool
    is_clear: bool


@dataclass(frozen=True, eq=False)
class Cloud:
    """points: rows × principal axes, spread over their rounding.

    words: for each column of categories, rows × words, 1 where the row has the word.
    """

    points: Floats
    words: Sequence[Floats]

    @classmethod
    def of(cls, table: Table, has_units: bool) -> Self:
        numbers, words = [np.empty((len(table), 0))], []
        for column, cells in enumerate(table.kind.coordinates(table.values).transpose(1, 0, 2)):
            if column in table.categories or table.parts > 1:
                _, codes, counts = np.unique(cells, axis=0, return_inverse=True, return_counts=True)
                # A few cells of several parts stand for terms, such as “good” and “poor”.
                if column in table.categories or len(counts) <= min(FEW_VALUES, len(table) // 4):
                    common = np.flatnonzero(counts >= max(2, len(table) // 100))
                    words.append((codes.reshape(-1, 1) == common).astype(float))
                    continue
            numbers.append(cells[:, np.ptp(cells, axis=0) > 0])
        if (points := np.hstack(numbers)).size:
            spans = np.ptp(points, axis=0)
            points = (points - points.min(axis=0)) / (spans if has_units else spans.max())
            points = spread_over_rounding(without_noise(points), with_tails=True)
            points = principal_axes(points / points.std(axis=0) if has_units else points)
        return cls(points, [each for each in words if each.size])

    @cached_property
    def coordinates(self) -> Floats:
        """Numbers and words together, where a column of either weighs about the same."""
        return np.hstack([self.points, *(np.sqrt(2) * each for each in self.words)])

    def border(self, one: Bools, other: Bools) -> Border:
        """Stray objects all around widen the clusters, and yet do not fill the gap between."""
        whole = self._border(one, other)
        cores = self._without_strays(one, other)
        if all(whole) or np.array_equal(cores, (one, other)):
            return whole
        inner = self._border(*cores)
        return Border(whole.is_real or inner.is_real, whole.is_clear or inner.is_clear)

    def _border(self, one: Bools, other: Bools) -> Border:
        if self._graph and self._graph.separates(one, other):
            return Border(True, True)
        rows = one | other
        points, is_other = self.coordinates[rows], other[rows]
        gap = gap_between(self.points[rows], is_other, [each[rows] for each in self.words])
        apart = ((points[is_other].mean(axis=0) - points[~is_other].mean(axis=0)) ** 2).sum()
        is_slight = is_other.var() * apart < _SLIGHT * points.var(axis=0).sum()
        # Overlapping clusters may show no dip, and yet be wider apart than the halves of any flat
        # cloud. The standard error of a width is about 1/√n, for clusters of equal size.
        excess = (gap.width - UNIFORM_WIDTH) * 2 * np.sqrt(is_other.var() * len(points))
        is_real = max(gap.depth, excess) > (_REAL_DEPTH_IF_SLIGHT if is_slight else REAL_DEPTH)
        is_empty = gap.depth > _EMPTY_DEPTH and gap.fullness < _EMPTY_FULLNESS
        return Border(is_real, gap.width >= CLEAR_WIDTH or (is_real and is_empty))

    def _without_strays(self, *clusters: Bools) -> list[Bools]:
        """The two clusters' members, but for far ones that do not lie between their middles."""
        middles = [np.median(self.coordinates[each], axis=0) for each in clusters]
        distances = [np.linalg.norm(self.coordinates - each, axis=1) for each in middles]
        between = np.maximum(*distances) <= dist(*middles)
        pairs = zip(clusters, distances, strict=True)
        return [own & (between | (far <= _STRAY * np.median(far[own]))) for own, far in pairs]

    @cached_property
    def _graph(self) -> NeighbourGraph | None:
        if len(self.points) < _FEWEST_FOR_ISLANDS or self.points.shape[1] < 2:
            return None
        return NeighbourGraph(self.points[:, :_ISLAND_AXES])


class Separation:
    """The gaps between clusters. The nearest go first, and only those needed are worked out."""

    def __init__(self, cloud: Cloud, labels: Ints, monitor: Monitor) -> None:
        self._cloud, self._labels, self._monitor = cloud, labels, monitor
        self._clusters: list[_Group] = [(each,) for each in np.unique(labels).tolist()]
        self._borders: dict[tuple[_Group, _Group], Border] = {}

    def has_groups(self) -> bool:
        """Whether more than one is left, once those with no real gap between them are joined."""
        groups = self._clusters
        while len(groups) > 1:
            joined = (pair for pair in self._pairs(groups) if not self._border(pair).is_real)
            if (pair := next(joined, None)) is None:
                return True
            groups = [*(each for each in groups if each not in pair), pair[0] + pair[1]]
        return False

    def overlapping(self) -> list[int]:
        """The clusters that have no clear gap to some other."""
        found: set[int] = set()
        for one, other in self._pairs(self._clusters):
            if not found.issuperset(one + other) and not self._border((one, other)).is_clear:
                found.update(one + other)
        return sorted(found)

    def _pairs(self, groups: list[_Group]) -> list[tuple[_Group, _Group]]:
        points = self._cloud.coordinates
        means = {each: points[np.isin(self._labels, each)].mean(axis=0).tolist() for each in groups}
        return sorted(
            combinations(groups, 2), key=lambda pair: dist(means[pair[0]], means[pair[1]])
        )

    def _border(self, pair: tuple[_Group, _Group]) -> Border:
        if pair not in self._borders:
            self._monitor.report(0, "Judging the clusters")
            self._borders[pair] = self._cloud.border(
                *(np.isin(self._labels, each) for each in pair)
            )
        return self._borders[pair]
