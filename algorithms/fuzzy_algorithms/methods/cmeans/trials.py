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
from fuzzy_algorithms.scores.gaps import CLEAR_DEPTH, gap_depths
from fuzzy_algorithms.scores.silhouettes import mean_silhouette

REAL_GAP = 2.25
_RESTARTS = 3
_NEARLY_HARD = 1.25
_OBJECTS_PER_COORDINATE = 8
# The distance between two centres over the sum of their clusters' spreads along it. The two halves
# of one even cloud reach 1.7.
_APART, _FEWEST_APART = 2.0, 4
# A silhouette that no single cloud reaches. In d dimensions, that of a cloud falls as 1/√d.
_CLEAR, _CLEAR_TIMES_ROOT = 0.5, 0.7


@dataclass(frozen=True, eq=False)
class Trial:
    """points: coordinates × objects. shape: the covariance that the clusters were fitted with."""

    points: Floats
    labels: Ints
    centers: Floats
    shape: Floats | None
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

    @cached_property
    def gap(self) -> float:
        """The shallowest gap between a cluster and its nearest, less what fitting them adds."""
        if not self.sizes.all():
            return 0.0
        nearest, depths = center_gaps(self.centers).argmin(axis=1).tolist(), []
        for one, other in {(min(pair), max(pair)) for pair in enumerate(nearest)}:
            rows = (self.labels == one) | (self.labels == other)
            # With few objects for their coordinates, a fit can open a gap in any cloud.
            chance = CLEAR_DEPTH * min(0.5, math.sqrt(len(self.points) / rows.sum()))
            depth = gap_depths(self.points.T[rows], 1 * (self.labels[rows] == one))[0, 1]
            depths.append(depth - chance)
        return float(min(depths))

    @cached_property
    def stands_apart(self) -> bool:
        """By their spreads, which tells even for clusters too small to show a gap by counts."""
        if (sizes := self.sizes).min() < _FEWEST_APART:
            return False
        slopes = self.centers if self.shape is None else self.centers @ np.linalg.inv(self.shape)
        along = slopes @ self.points
        # Each cluster's objects, on the line from every centre to its own.
        lines = [(along[at] - along)[:, self.labels == at] for at in range(len(sizes))]
        means = np.array([each.mean(axis=1) for each in lines])
        spreads = np.array([each.std(axis=1) for each in lines])
        # Chance parts a handful of objects more cleanly than it does a crowd.
        chance = (
            3 / np.minimum.outer(sizes, sizes) + len(self.points) / np.add.outer(sizes, sizes) / 3
        )
        return bool((means + means.T >= _APART * (1 + chance) * (spreads + spreads.T)).all())

    @property
    def is_parted(self) -> bool:
        return self.stands_apart or self.gap > REAL_GAP


def fit_trial(
    points: Floats, distances: Floats, count: int, one_fewer: Trial | None, monitor: Monitor
) -> Trial:
    """C-means, and then one shared shape if there are objects enough to tell it."""
    random, shape = np.random.default_rng(count), None
    starts = [points.T[kmeans_plus_plus(points, count, random, monitor)] for _ in range(_RESTARTS)]
    if one_fewer:
        starts.append(_with_widest_split(one_fewer))
    ends, costs = run_restarts(points, np.array(starts), Rule(_NEARLY_HARD), 0.02, 30, monitor)
    centers = ends[without_noise(costs / (costs.max() or 1)).argmin()]
    labels = nearest_centers(points, centers)
    if points.shape[1] >= _OBJECTS_PER_COORDINATE * len(points):
        fit = with_shared_shape(points, [labels], count, Shrinkage(0.1), monitor, 12)
        labels, centers, shape = fit.labels, fit.mixture.centers, fit.mixture.covariances[0]
    is_split = labels.min() < labels.max()
    width = mean_silhouette(distances @ np.eye(count)[labels], labels) if is_split else 0.0
    return Trial(points, labels, centers, shape, width)


def _with_widest_split(trial: Trial) -> Floats:
    """Its centres and one more, from halving the cluster with the most scatter."""
    offsets = trial.offsets
    squares = (offsets**2).sum(axis=1)
    widest = int(np.bincount(trial.labels, squares).argmax())
    step = offsets[np.where(trial.labels == widest, squares, -1).argmax()] / 4
    centers = np.vstack([trial.centers, trial.centers[widest] + step])
    centers[widest] -= step
    return centers
