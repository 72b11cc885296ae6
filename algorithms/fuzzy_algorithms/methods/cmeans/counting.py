"""The number of clusters that the data show. One chooser serves every method, and Suggest."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.islands import MOST_COORDINATES, Islands, NeighbourGraph
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.shared_parameters import arranged
from fuzzy_algorithms.data.arrangement import without_noise
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.symmetrising import as_points
from fuzzy_algorithms.methods.cmeans.engine import (
    Rule,
    nearest_centers,
    run_restarts,
    squared_distances,
)
from fuzzy_algorithms.methods.cmeans.mixtures import Shrinkage, with_shared_shape
from fuzzy_algorithms.methods.cmeans.space import Space, applied_scale, denoised, sample_rows
from fuzzy_algorithms.methods.cmeans.starts import distinct_rows, inliers, kmeans_plus_plus
from fuzzy_algorithms.methods.cmeans.validity import center_gaps
from fuzzy_algorithms.methods.strays import fewest_members
from fuzzy_algorithms.scores.agreement import adjusted_rand
from fuzzy_algorithms.scores.gaps import (
    CLEAR_WIDTH,
    REAL_DEPTH,
    Gap,
    gap_between,
    principal_axes,
    spread_over_rounding,
)
from fuzzy_algorithms.scores.silhouettes import mean_silhouette
from fuzzy_algorithms.wording import count_of, one_line

# With fewer objects, a tree or a map of thresholds is read more surely by its own gaps.
FEWEST_TO_COUNT = 20
_SAMPLE_SIZE = 1000
_USUALLY_TRIED, _TRIED_BEYOND_BEST, _MOST_TRIED = 8, 3, 40
_FEW_DISTINCT = 4
# In standard deviations: how far from a cluster its own sparse fringe may reach.
_FRINGE = 5
# Shares of the best silhouette. The second will do where all gaps are real, or no count is clear.
_NEARLY_BEST, _ENOUGH = 0.9, 0.7
# In standard errors: the depth of gap that will do where the silhouette has a peak.
_SHALLOW_GAP = 1.5
# Clusters with this silhouette are plain to see. Only then are over `_MANY` tried.
_PLAIN, _MANY = 0.62, 16
# The adjusted Rand index from which clusters agree with the classes.
_AGREEMENT = 0.5
_RESTARTS = 3
_NEARLY_HARD = 1.25
_OBJECTS_PER_COORDINATE = 8
_FEWEST_FOR_A_GAP = 3
# A silhouette that no single cloud reaches. In d dimensions, that of a cloud falls as 1/√d.
_CLEAR, _CLEAR_TIMES_ROOT = 0.5, 0.7


@dataclass(frozen=True, eq=False)
class Trial:
    """The sample in one number of clusters, with the evidence that they are real.

    points: coordinates × objects. axes: the same objects, as rows, on their principal axes.
    """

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
        """Between each cluster and its nearest."""
        if self.sizes.min() < _FEWEST_FOR_A_GAP:
            return [Gap()]
        nearest, gaps = center_gaps(self.centers).argmin(axis=1).tolist(), []
        for one, other in {(min(pair), max(pair)) for pair in enumerate(nearest)}:
            rows = (self.labels == one) | (self.labels == other)
            gap = gap_between(self.axes[rows], self.labels[rows] == other)
            # Among the many clusters that are tried, chance parts some small ones widely.
            gaps.append(gap._replace(width=gap.width / (1 + 2 / self.sizes[[one, other]].min())))
        return gaps


def _fit_trial(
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


class Choice(NamedTuple):
    """label_remarks: that the label set the number, or what number it would give."""

    clusters: int
    label_remarks: tuple[str, ...] = ()
    is_by_label: bool = False

    @property
    def remarks(self) -> tuple[str, ...]:
        said = f"The number of clusters, {self.clusters}, was chosen automatically."
        return self.label_remarks if self.is_by_label else (said, *self.label_remarks)


class Chooser:
    """Clusters a sample in each number of clusters, and keeps those trials.

    Outlying objects are not judged, but each distant group among them adds a cluster.
    """

    def __init__(self, prepared: Prepared, points: Floats, floor: Floats, monitor: Monitor) -> None:
        """floor: per coordinate, the variance floor of a word's, and 0 for a number's."""
        self._table, size = prepared.table, min(_SAMPLE_SIZE, max(100, 200_000 // len(points)))
        rows = arranged(prepared, "content").rows[sample_rows(points.shape[1], size, 0)]
        points = denoised(points.take(rows, axis=1))
        most = len(distinct_rows(points, _MOST_TRIED, monitor))
        if len(rows) >= FEWEST_TO_COUNT and most > _FEW_DISTINCT:
            points = _jittered(points, floor)
        has_few_numbers = len(points) <= MOST_COORDINATES and not floor.any()
        self._may_have_islands = has_few_numbers and len(rows) >= 30 and most > _FEW_DISTINCT
        self._sample, core = points, np.arange(len(rows))
        if fewest_members(len(rows)) > 1:
            core = inliers(points, _USUALLY_TRIED, 0, monitor)
        self.rows, self._points = rows[core], points.take(core, axis=1)
        self._strays = np.delete(points, core, axis=1)
        most = min(most, max(2, len(core) - 1), max(2, len(core) // fewest_members(len(core))))
        if floor.any():
            # Words repeat, so that their combinations would go on making ever smaller clusters.
            most = min(most, _USUALLY_TRIED)
        self._most = len(distinct_rows(self._points, most, monitor))
        self._trials: dict[int, Trial] = {}
        self._found: tuple[int, int] | None = None

    @cached_property
    def islands(self) -> Islands | None:
        return NeighbourGraph(self._sample.T).islands() if self._may_have_islands else None

    @cached_property
    def has_bent_shapes(self) -> bool:
        return self.islands is not None and self.islands.are_bent()

    @property
    def remarks(self) -> list[str]:
        """On the objects that were not judged."""
        remarks = []
        if (sampled := self._sample.shape[1]) < len(self._table):
            remarks.append(f"The scores are those of a sample of {sampled:,} objects.")
        if strays := self._strays.shape[1]:
            remarks.append(f"The scores ignore {count_of(strays, 'outlying object')}.")
        return remarks

    def choice(self, monitor: Monitor, among: Collection[int] = ()) -> Choice:
        """A label that was given sets the number, if that many clusters agree with it."""
        count = sum(self._in_data(monitor))
        if among and count not in among:
            tried = {each: trial for each in among if (trial := self.trial(each, monitor))}
            count = _best(tried) if tried else min(among)
        table, (names, classes) = self._table, self._table.classes
        label = one_line(table.label_header)
        is_grouping = 2 <= len(names) <= min(_MOST_TRIED, int((classes >= 0).sum()) // 2)
        if not is_grouping or len(names) == count or (among and len(names) not in among):
            return Choice(count)
        if table.label_is_given:
            theirs, ours = (self._agreement(each, monitor) for each in (len(names), count))
            if theirs >= max(_AGREEMENT, ours):
                why = f"{label} has {len(names)} classes, and that many clusters agree with them."
                return Choice(len(names), (why,), True)
        return Choice(count, (f"To compare with {label}, ask for {len(names)} clusters.",))

    def shows_groups(self, monitor: Monitor) -> bool:
        """Whether there are gaps, or shapes, that one cloud would not have."""
        count, distant = self._in_data(monitor)
        if distant or self.has_bent_shapes:
            return True
        if count > self._most:
            return False
        if self._trial(count, monitor).has_clear_silhouette:
            return True
        return any(self._trial(each, monitor).is_parted for each in range(2, count + 1))

    def trial(self, count: int, monitor: Monitor) -> Trial | None:
        """For so many clusters, distant groups included; None if there can be none."""
        own = count - self._in_data(monitor)[1]
        return self._trial(own, monitor) if 2 <= own <= self._most else None

    def kept_labels(self, count: int, monitor: Monitor) -> Ints | None:
        """Those of `rows` in so many clusters, for a fit to start from."""
        trial = self._trial(count, monitor) if count <= self._most else None
        return trial.labels if trial and trial.sizes.all() else None

    def _agreement(self, count: int, monitor: Monitor) -> float:
        """The distant groups may be classes, or else objects of none."""
        classes, distant = self._table.classes[1][self.rows], self._in_data(monitor)[1]
        counts = [each for each in (count, count - distant) if 2 <= each <= self._most]
        if np.count_nonzero(classes >= 0) < 2:
            return 0.0
        trials = (self._trial(each, monitor) for each in counts)
        return max((adjusted_rand(classes, each.labels) for each in trials), default=0.0)

    def _in_data(self, monitor: Monitor) -> tuple[int, int]:
        """The number of clusters among the judged objects, and of distant groups."""
        self._found = self._found or self._search(monitor)
        return self._found

    def _search(self, monitor: Monitor) -> tuple[int, int]:
        if self._most < 2:
            return 2, 0
        tried: dict[int, Trial] = {}
        last = _USUALLY_TRIED
        while (count := len(tried) + 2) <= min(last, self._most):
            tried[count] = self._trial(count, monitor)
            if count == last:
                highest = max(tried, key=lambda each: tried[each].silhouette)
                last = max(last, max(highest, _best(tried)) + _TRIED_BEYOND_BEST)
                last = last if tried[highest].silhouette >= _PLAIN else min(last, _MANY)
        trial = tried[best := _best(tried)]
        # Round clusters that touch can form a chain, which is no bent shape.
        is_plain = trial.silhouette >= _PLAIN and trial.stands_apart
        if self.islands and self.has_bent_shapes and not is_plain:
            return len(self.islands.members), 0
        smallest = max(5, math.ceil(0.03 * self._sample.shape[1]))
        distant = _distant_groups(self._strays, self._points, trial.labels, smallest)
        if distant and not (trial.has_clear_silhouette or trial.is_parted):
            return 1, distant
        return best, distant

    @cached_property
    def _axes(self) -> Floats:
        return principal_axes(self._points.T)

    @cached_property
    def _distances(self) -> Floats:
        return np.sqrt(squared_distances(self._points, self._points.T))

    def _trial(self, count: int, monitor: Monitor) -> Trial:
        if count not in self._trials:
            one_fewer = self._trial(count - 1, monitor) if count > 2 else None
            monitor.report(0, "Choosing the number of clusters")
            self._trials[count] = _fit_trial(
                self._points, self._axes, self._distances, count, one_fewer, monitor.part(0, 0)
            )
        return self._trials[count]


def chooser_for(prepared: Prepared, space: Space, monitor: Monitor) -> Chooser:
    return prepared.remember(
        "chooser", space, lambda: Chooser(prepared, space.points, space.variance_floor, monitor)
    )


def plain_chooser(prepared: Prepared, scale: str | None, monitor: Monitor) -> Chooser:
    """For a method that has no points of its own."""

    def made() -> Chooser:
        table = prepared.table
        if table.kind.is_matrix:
            points = as_points(table)
            return Chooser(prepared, points, np.zeros(len(points)), monitor)
        space = Space.of(table, scale, None, monitor, halve_binary=True)
        return chooser_for(
            prepared, space.with_words(table) if table.categories else space, monitor
        )

    scale = applied_scale(prepared.table, scale)
    return prepared.remember("plain chooser", scale, made)


def counted(prepared: Prepared, scale: str | None, monitor: Monitor) -> tuple[int, str]:
    """The number, and a sentence on where it came from."""
    choice = plain_chooser(prepared, scale, monitor).choice(monitor)
    return choice.clusters, " ".join(choice.remarks)


def _jittered(points: Floats, variance_floor: Floats) -> Floats:
    """Spread over their rounding, since the gaps between a few levels are not between clusters."""
    is_word = variance_floor > 0
    numbers, words = points[~is_word], points[is_word]
    if len(numbers):
        numbers = spread_over_rounding(numbers.T).T
    noise = np.random.default_rng(0).normal(size=words.shape)
    words += np.sqrt(variance_floor[is_word, None]) * noise
    return np.ascontiguousarray(np.vstack([numbers, words]))


def _best(tried: dict[int, Trial]) -> int:
    """The most clusters that are all parted; or else the fewest with a good silhouette.

    The silhouette alone favours the widest gap, and hides the clusters on either side of it.
    """
    fewest = fewest_members(len(tried[min(tried)].labels))
    tried = {count: each for count, each in tried.items() if each.sizes.min() >= fewest} or tried
    highest = max(tried.values(), key=lambda each: each.silhouette)
    top, is_clear = highest.silhouette, highest.has_clear_silhouette
    good = min(top, top * (0.99 if is_clear else _ENOUGH))
    best = min(count for count in tried if tried[count].silhouette >= good)
    for count, trial in sorted(tried.items(), reverse=True):
        if count == best and trial.silhouette >= _PLAIN:
            break
        beside = [tried[each].silhouette for each in (count - 1, count + 1) if each in tried]
        is_peak = trial.silhouette >= max([_NEARLY_BEST * top, *beside])
        if is_peak and trial.gap > _SHALLOW_GAP:
            return count
        # A clear silhouette gives way to fewer clusters only if they do nearly as well.
        needed = _NEARLY_BEST if is_clear and count < best else _ENOUGH
        if trial.silhouette >= needed * top and trial.is_parted:
            return count
    return best


def _distant_groups(strays: Floats, points: Floats, labels: Ints, smallest: int) -> int:
    """How many groups of `smallest` or more the strays hold, well away from the other points.

    A group is about as tight as the clusters, or else has a wide empty ring around it.
    """
    scatter = 0.0
    for own in (points[:, labels == each] for each in np.unique(labels)):
        scatter += own.var(axis=1).sum() * own.shape[1] / len(labels)
        # The fringe of a wide cluster is sparse too, but lies within a few of its own spreads.
        away = strays - own.mean(axis=1, keepdims=True)
        strays = strays[:, (away**2).sum(axis=0) > _FRINGE * (away.T @ own).std(axis=1)]
    if strays.shape[1] < smallest:
        return 0
    among = squared_distances(strays, strays.T)
    clearance = squared_distances(points, strays.T).min(axis=1, keepdims=True)
    # Each stray's squared distances to the others in rising order, as far as the nearest cluster.
    # An empty ring lies where the distance doubles from one to the next.
    rising = np.minimum(np.sort(np.hstack([among, clearance])), clearance)[:, smallest - 1 :]
    rings = rising[:, 1:] > 4 * rising[:, :-1]
    first_ring = np.take_along_axis(rising[:, :-1] * rings, rings.argmax(axis=1)[:, None], axis=1)
    reach = np.maximum(4 * scatter, first_ring)
    near, groups = among <= reach, 0
    while (counts := near.sum(axis=1)).max() >= smallest:
        near[:, near[counts.argmax()].copy()], groups = False, groups + 1
    return groups
