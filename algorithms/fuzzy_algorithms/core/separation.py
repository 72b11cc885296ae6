"""Whether a clustering's clusters are real groups, judged by the data and by no one method."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import dist
from typing import NamedTuple, Self

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.scaling import squared_distances
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.scores.gaps import spread_over_rounding

_FOLDS = 5
_NEIGHBOURS, _ISLAND_AXES = 10, 4
# Stretches of the line on which one cluster's median is at 0 and the other's at 1.
_VALLEYS = np.array([(a, b) for a, b in combinations(range(1, 16), 2) if b - a > 1]) / 16
_PEAK_REACHES = 0.5 ** np.arange(1, 6)
_MOST_AXES = 30
# A vote of this size, once spread, varies about as much as a column of numbers.
_VOTE = 3**0.5
# Its multiples fill the range from 0 to 1 evenly, where random draws would clump.
_GOLDEN = (5**0.5 - 1) / 2
FEW_VALUES = 12
# In standard errors. Among many columns a method finds some direction with a dip, so more is asked
# of clusters that differ by only a slight share of their spread.
_REAL_DEPTH, _REAL_DEPTH_IF_SLIGHT, _SLIGHT = 2.75, 4.5, 0.12
_SURE_DEPTH = 3.5

# Clusters that count as one.
_Group = tuple[int, ...]


class Gap(NamedTuple):
    """What lies between two clusters.

    is_real: chance would seldom leave so few rows there. is_empty: surely, hardly any are there.
    width: the distance between their means over the sum of their standard deviations. The halves
        of a bell curve give 1.3, and those of an even spread 1.7.
    """

    is_real: bool
    is_empty: bool
    width: float

    @property
    def is_clear(self) -> bool:
        return self.width >= 2 or (self.is_real and self.is_empty)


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
            points = spread_over_rounding(points)
            points = (points - points.mean(axis=0)) / (points.std(axis=0) if has_units else 1)
            points = points @ np.linalg.svd(points, full_matrices=False)[2][:_MOST_AXES].T
        return cls(points, words)

    @cached_property
    def coordinates(self) -> Floats:
        """Numbers and words together, where a column of either weighs about the same."""
        return np.hstack([self.points, *(np.sqrt(2) * each for each in self.words)])

    def gap(self, one: Bools, other: Bools) -> Gap:
        if self._are_islands(one, other):
            return Gap(True, True, np.inf)
        if one.argmax() > other.argmax():
            one, other = other, one
        rows = one | other
        along, is_other = self._positions(rows, other[rows]), other[rows]
        low, high = along[~is_other], along[is_other]
        depth, fullness = _deepest_valley(low, high)
        width = (high.mean() - low.mean()) / (low.std(ddof=1) + high.std(ddof=1) + 1e-12)
        points, share = self.coordinates[rows], is_other.mean()
        apart = ((points[is_other].mean(axis=0) - points[~is_other].mean(axis=0)) ** 2).sum()
        is_slight = share * (1 - share) * apart < _SLIGHT * points.var(axis=0).sum()
        needed = _REAL_DEPTH_IF_SLIGHT if is_slight else _REAL_DEPTH
        return Gap(depth > needed, depth > _SURE_DEPTH and fullness < 0.3, float(width))

    def _positions(self, rows: Bools, is_other: Bools) -> Floats:
        """Along the line that best parts the two clusters, as learnt without each row in turn."""
        points, words = self.points[rows], [each[rows] for each in self.words]
        folds, along = np.empty(len(points), np.int64), np.empty(len(points))
        order = np.argsort(is_other, kind="stable")
        folds[order] = np.arange(len(points)) % _FOLDS
        # A word counts as a vote for one cluster. Votes are spread over a little more than the
        # weightiest one's step: one column of words makes no gap, but several that agree do.
        noise = np.empty(len(points))
        noise[order] = 1.1 * (np.arange(len(points)) * _GOLDEN % 1 - 0.5)
        is_word = np.arange(points.shape[1] + len(words)) >= points.shape[1]
        for fold in range(_FOLDS):
            judged = folds == fold
            low, high = ~judged & ~is_other, ~judged & is_other
            votes = [each @ (each[high].mean(axis=0) > each[low].mean(axis=0)) for each in words]
            values = np.column_stack([points, *(_VOTE * each for each in votes)])
            start, end = values[low].mean(axis=0), values[high].mean(axis=0)
            centred = np.vstack([values[low] - start, values[high] - end])
            scatter = centred.T @ centred + np.diag(is_word * len(centred) * _VOTE**2 / 12)
            ridge = np.trace(scatter) * (0.01 / len(scatter) + 1 / len(centred)) or 1.0
            line = np.linalg.solve(scatter + ridge * np.eye(len(scatter)), end - start)
            step = _VOTE * np.abs(line[is_word]).max(initial=0)
            along[judged] = (values[judged] - start) @ line + step * noise[judged]
            along[judged] /= (end - start) @ line or 1
        return along

    def _are_islands(self, one: Bools, other: Bools) -> bool:
        """Whether next to no neighbours join two clusters, which may be of any shape."""
        size = min(one.sum(), other.sum())
        if size < 2 * _NEIGHBOURS or self.points.shape[1] < 2:
            return False
        rows, neighbours = self._links
        joining = (one[rows] & other[neighbours]) | (other[rows] & one[neighbours])
        return bool(joining.sum() < min(size, 100) / _NEIGHBOURS)

    @cached_property
    def _links(self) -> tuple[Ints, Ints]:
        """Rows and their neighbours, less those that are far by the standards of both."""
        points, nearest = self.points[:, :_ISLAND_AXES], []
        for some in np.array_split(points, 1 + len(points) // 200):
            squares = squared_distances(some, points)
            # Copied, so that the rest of the block can be freed.
            nearest.append(squares.argpartition(_NEIGHBOURS)[:, : _NEIGHBOURS + 1].copy())
        neighbours = np.vstack(nearest)
        distances = np.linalg.norm(points[:, None] - points[neighbours], axis=2)
        scales = np.sort(distances)[:, _NEIGHBOURS // 2]
        near = distances**2 <= np.log(10) * scales[:, None] * scales[neighbours]
        return np.nonzero(near)[0], neighbours[near]


class Separation:
    """The gaps between clusters. The nearest go first, and only those needed are worked out."""

    def __init__(self, cloud: Cloud, labels: Ints, monitor: Monitor) -> None:
        self._cloud, self._labels, self._monitor = cloud, labels, monitor
        self._clusters: list[_Group] = [(each,) for each in np.unique(labels).tolist()]
        self._gaps: dict[tuple[_Group, _Group], Gap] = {}

    def has_groups(self) -> bool:
        """Whether more than one is left, once those with no real gap between them are joined."""
        groups = self._clusters
        while len(groups) > 1:
            doubtful = (pair for pair in self._pairs(groups) if not self._gap(pair).is_real)
            if (pair := next(doubtful, None)) is None:
                return True
            groups = [*(each for each in groups if each not in pair), pair[0] + pair[1]]
        return False

    def overlapping(self) -> list[int]:
        """The clusters that have no clear gap to some other."""
        found: set[int] = set()
        for one, other in self._pairs(self._clusters):
            if not found.issuperset(one + other) and not self._gap((one, other)).is_clear:
                found.update(one + other)
        return sorted(found)

    def _pairs(self, groups: list[_Group]) -> list[tuple[_Group, _Group]]:
        points = self._cloud.coordinates
        means = {each: points[np.isin(self._labels, each)].mean(axis=0).tolist() for each in groups}
        return sorted(
            combinations(groups, 2), key=lambda pair: dist(means[pair[0]], means[pair[1]])
        )

    def _gap(self, pair: tuple[_Group, _Group]) -> Gap:
        if pair not in self._gaps:
            self._monitor.report(0, "Judging the clusters")
            self._gaps[pair] = self._cloud.gap(*(np.isin(self._labels, each) for each in pair))
        return self._gaps[pair]


def _deepest_valley(low: Floats, high: Floats) -> tuple[float, float]:
    """The stretch between two clusters that is most surely thinner than the middles of both.

    Returns its depth in standard errors, by the likelihood ratio against an even spread, and its
    density as a share of the lower peak's.
    """
    start, end = np.median(low), np.median(high)
    if end <= start:
        return 0, 1
    along = (np.sort(np.r_[low, high]) - start) / (end - start)
    left, right = _VALLEYS[:, :1], _VALLEYS[:, 1:]
    inside = np.searchsorted(along, right) - np.searchsorted(along, left)
    depths, densities = [], []
    for lower, upper in (
        (-_PEAK_REACHES, np.minimum(_PEAK_REACHES, left)),
        (np.maximum(1 - _PEAK_REACHES, right), 1 + _PEAK_REACHES),
    ):
        peak = np.searchsorted(along, upper) - np.searchsorted(along, lower)
        even = np.maximum(peak + inside, 1) / (upper - lower + right - left)
        ratio = peak * np.log(np.maximum(peak, 1) / (even * (upper - lower)))
        ratio += inside * np.log(np.maximum(inside, 1) / (even * (right - left)))
        ratio *= peak > even * (upper - lower)
        depths.append(np.sqrt(2 * ratio.max(axis=1).clip(min=0)))
        densities.append((peak / (upper - lower))[np.arange(len(peak)), ratio.argmax(axis=1)])
    best = np.minimum(*depths).argmax()
    fullness = (inside / (right - left))[best, 0] / max(np.minimum(*densities)[best], 1)
    return float(np.minimum(*depths)[best]), float(fullness)
