"""A sample in one number of clusters, and the evidence that those clusters are real."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.arrangement import without_noise
from fuzzy_algorithms.methods.cmeans.engine import Rule, nearest_centers, run_restarts
from fuzzy_algorithms.methods.cmeans.mixtures import Shrinkage, with_shared_shape
from fuzzy_algorithms.methods.cmeans.starts import kmeans_plus_plus
from fuzzy_algorithms.methods.cmeans.validity import center_gaps
from fuzzy_algorithms.scores.gaps import CLEAR_WIDTH, REAL_DEPTH, Gap, gap_between
from fuzzy_algorithms.scores.silhouettes import mean_silhouette

_RESTARTS = 3
_NEARLY_HARD = 1.25
_OBJECTS_PER_COORDINATE = 8
_FEWEST_FOR_A_GAP = 3
# A silhouette that no single cloud reaches. In d dimensions, that of a cloud falls as 1/√d.
_CLEAR, _CLEAR_TIMES_ROOT = 0.5, 0.7


@dataclass(frozen=True, eq=False)
class Trial:
    """points: coordinates × objects. axes: the same objects, as rows, on their principal axes."""

    points: Floats
    axes: Floats
    labels: Ints
    centers: Floats
    silhouette: float

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.labels, minlength=len(self.centers))

    @property
    def offsets(self) -> Floats:
        """objects × coordinates, from each one's centre."""
        return np.asarray(self.points.T - self.centers[self.labels])

    @property
    def spread_left(self) -> float:
        """The share of the spread that lies within clusters."""
        return float((self.offsets**2).mean(axis=0).sum() / (self.points.var(axis=1).sum() or 1))

    @cached_property
    def has_clear_silhouette(self) -> bool:
        offsets = self.offsets
        products = offsets.T @ offsets if len(offsets) > len(self.points) else offsets @ offsets.T
        # This is 1/√d for clusters that are round in d dimensions.
        flatness = float(np.linalg.norm(products / (np.trace(products) or 1))) or 1
        return self.silhouette >= min(_CLEAR, _CLEAR_TIMES_ROOT * flatness)

    @property
    def gap(self) -> float:
        """The depth of the shallowest gap between a cluster and its nearest."""
        return min(gap.depth for gap in self._gaps)

    @property
    def stands_apart(self) -> bool:
        """Whether every gap is wide, which tells even for clusters too small to show a deep one."""
        return all(gap.width > CLEAR_WIDTH for gap in self._gaps)

    @property
    def is_parted(self) -> bool:
        return all(gap.width > CLEAR_WIDTH or gap.depth > REAL_DEPTH for gap in self._gaps)

    @cached_property
    def _gaps(self) -> list[Gap]:
        """Between each cluster and its nearest, less an allowance for chance.

        Among the many clusters that are tried, chance parts some small ones cleanly.
        """
        if self.sizes.min() < _FEWEST_FOR_A_GAP:
            return [Gap()]
        nearest, gaps = center_gaps(self.centers).argmin(axis=1).tolist(), []
        for one, other in {(min(pair), max(pair)) for pair in enumerate(nearest)}:
            rows = (self.labels == one) | (self.labels == other)
            depth, fullness, width = gap_between(self.axes[rows], self.labels[rows] == other)
            smaller = self.sizes[[one, other]].min()
            gaps.append(Gap(depth - 4 / math.sqrt(rows.sum()), fullness, width / (1 + 2 / smaller)))
        return gaps


def fit_trial(
    points: Floats,
    axes: Floats,
    distances: Floats,
    count: int,
    one_fewer: Trial | None,
    monitor: Monitor,
) -> Trial:
    """C-means, and then one shared shape if there are objects enough to tell it."""
    random = np.random.default_rng(count)
    starts = [points.T[kmeans_plus_plus(points, count, random, monitor)] for _ in range(_RESTARTS)]
    if one_fewer:
        starts.append(_with_widest_split(one_fewer))
    ends, costs = run_restarts(points, np.array(starts), Rule(_NEARLY_HARD), 0.02, 30, monitor)
    centers = ends[without_noise(costs / (costs.max() or 1)).argmin()]
    labels = nearest_centers(points, centers)
    if points.shape[1] >= _OBJECTS_PER_COORDINATE * len(points):
        fit = with_shared_shape(points, [labels], count, Shrinkage(0.1), monitor, 12)[0]
        labels, centers = fit.labels, fit.mixture.centers
    is_split = labels.min() < labels.max()
    width = mean_silhouette(distances @ np.eye(count)[labels], labels) if is_split else 0.0
    return Trial(points, axes, labels, centers, width)


def _with_widest_split(trial: Trial) -> Floats:
    """Its centres and one more, from halving the cluster with the most scatter."""
    offsets = trial.offsets
    squares = (offsets**2).sum(axis=1)
    widest = int(np.bincount(trial.labels, squares).argmax())
    step = offsets[np.where(trial.labels == widest, squares, -1).argmax()] / 4
    centers = np.vstack([trial.centers, trial.centers[widest] + step])
    centers[widest] -= step
    return centers
