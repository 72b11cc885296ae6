"""The number of clusters, where the user leaves it open. It goes by the table and its scaling."""

import math
from itertools import combinations

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.squaring import as_points
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.cmeans.engine import Rule, nearest_centers, settle, squared_distances
from fuzzy_algorithms.methods.cmeans.mixtures import Shrinkage, with_shared_shape
from fuzzy_algorithms.methods.cmeans.space import Space, sample_rows
from fuzzy_algorithms.methods.cmeans.starts import distinct_rows, inliers, spread_out
from fuzzy_algorithms.scores.silhouettes import mean_silhouette

# With fewer objects, a tree or a map of thresholds is read more surely by its own gaps.
FEWEST_TO_COUNT = 20
_MOST_CLASSES = 50
_JUDGED = 800
_USUALLY_TRIED, _MOST_TRIED = 8, 40
_RESTARTS = 3
_FEW_DISTINCT = 4
_NEARLY_HARD = 1.25
_YES_OR_NO = 0.2
# A cluster spent on a few strays leaves the silhouette all but unchanged, and must not win.
_AS_GOOD = 0.005
# The gap between two centres over the sum of their clusters' spreads along it. Halving an even
# cloud gives 1.7, and a bell 1.3.
_APART = 2.0
_OBJECTS_PER_COORDINATE = 8
_FRINGE = 5
_CLEAR = 0.35


def automatic_count(table: Table, points: Floats, monitor: Monitor) -> tuple[int, str]:
    """The number, and a sentence on where it came from. `points` are the table's, as scaled."""
    if classes := _class_count(table):
        return (
            classes,
            f"The label column has {classes} classes, so that many clusters were sought.",
        )
    size = min(_JUDGED, max(100, 200_000 // len(points)))
    count, width = _count_in(points.take(sample_rows(points.shape[1], size, 0), axis=1), monitor)
    if width < _CLEAR:
        return count, f"No number of clusters stands out in the data; {count} is the clearest."
    return count, f"The data show {count} clusters most clearly, so that many were sought."


def counted(prepared: Prepared, scale: str | None, monitor: Monitor) -> tuple[int, str]:
    """`automatic_count` for a method that has no points of its own, worked out once."""

    def count() -> tuple[int, str]:
        table = prepared.table
        if table.kind.is_matrix:
            return automatic_count(table, as_points(table), monitor)
        return automatic_count(table, Space.of(table, scale, None, monitor).points, monitor)

    return prepared.remember("counted", scale, count)


def _class_count(table: Table) -> int:
    """0 unless the label column has several classes, and does more than name the objects."""
    names, classes = table.classes
    known = int(np.count_nonzero(classes >= 0))
    most = min(_MOST_CLASSES, known - 1 if known < FEWEST_TO_COUNT else known // 3)
    return len(names) if 2 <= len(names) <= most else 0


def _count_in(points: Floats, monitor: Monitor) -> tuple[int, float]:
    """The number with the best silhouette, or a larger one whose clusters all stand apart.

    Outlying objects are not judged, but each distant group among them adds one. Also returns the
    silhouette.
    """
    objects = points.shape[1]
    # Each yes-or-no attribute halves the table cleanly, which says nothing of its clusters.
    two_valued = np.array([len(np.unique(each)) <= 2 for each in points])
    if not two_valued.all():
        points = points * np.where(two_valued, _YES_OR_NO, 1)[:, None]
    random, most = np.random.default_rng(0), len(distinct_rows(points, _MOST_TRIED, monitor))
    if objects >= FEWEST_TO_COUNT and most > _FEW_DISTINCT:
        points = _dithered(points, random)
    core = inliers(points, _USUALLY_TRIED, 0, monitor) if objects >= 30 else np.arange(objects)
    strays, points = np.delete(points, core, axis=1), points.take(core, axis=1)
    distances = np.sqrt(squared_distances(points, points.T))
    most = len(distinct_rows(points, min(most, len(core) - 1), monitor))
    found = {1: (-1.0, np.zeros(len(core), np.int64))}
    best = 2
    while (count := len(found) + 1) <= min(most, max(_USUALLY_TRIED, best + 3)):
        monitor.report(0, "Choosing the number of clusters")
        starts = np.array([spread_out(points, count, random, monitor) for _ in range(_RESTARTS)])
        ends, costs = settle(
            points, points.T[starts], Rule(_NEARLY_HARD), 0.02, 30, monitor.part(0, 0)
        )
        labels = nearest_centers(points, ends[costs.argmin()])
        is_split = labels.min() < labels.max()
        found[count] = (
            mean_silhouette(distances @ np.eye(count)[labels], labels) if is_split else 0,
            labels,
        )
        top = max(width for width, _ in found.values())
        best = min(each for each, (width, _) in found.items() if width >= top - _AS_GOOD)
    if len(found) == 1:
        return 2, 1.0
    # The silhouette favours the one widest gap, and hides the clusters on either side of it.
    for each in range(len(found), best, -1):
        monitor.report(0, "Choosing the number of clusters")
        width, labels = found[each]
        if width >= top / 2 and _stand_apart(*_in_own_shape(points, labels, each, monitor), each):
            best = each
            break
    groups = _distant_groups(strays, points, found[best][1], max(5, math.ceil(0.03 * objects)))
    if groups and top < 0.5 and not _stand_apart(points, found[best][1], best):
        return 1 + groups, 1.0
    # Attributes of mere noise lower the silhouette of clusters that are plain to see.
    if top < _CLEAR and _stand_apart(*_in_own_shape(points, found[best][1], best, monitor), best):
        top = _CLEAR
    return best + groups, top


def _dithered(points: Floats, random: np.random.Generator) -> Floats:
    """Spread over their rounding, since the gaps between a few levels are not between clusters."""
    steps = [np.median(gaps) if len(gaps := np.diff(np.unique(each))) else 0 for each in points]
    return points + np.c_[steps] * random.uniform(-0.5, 0.5, points.shape)


def _in_own_shape(
    points: Floats, labels: Ints, count: int, monitor: Monitor
) -> tuple[Floats, Ints]:
    """The clusters refitted with one shared shape, in coordinates that make that shape round."""
    if points.shape[1] < _OBJECTS_PER_COORDINATE * len(points):
        return points, labels
    fit = with_shared_shape(points, [labels], count, Shrinkage(0.1), monitor.part(0, 0), 12)
    root = np.linalg.cholesky(fit.mixture.covariances[0])
    return np.asarray(np.linalg.solve(root, points), float), fit.labels


def _stand_apart(points: Floats, labels: Ints, count: int) -> bool:
    if np.bincount(labels, minlength=count).min() < max(4, 0.15 * len(labels) / count):
        return False
    means = np.array([points[:, labels == each].mean(axis=1) for each in range(count)])
    along = means @ points
    for one, other in combinations(range(count), 2):
        line = along[one] - along[other]
        first, second = line[labels == one], line[labels == other]
        # Chance parts a handful of objects more cleanly than it does a crowd.
        needed = _APART * (
            1 + 3 / min(len(first), len(second)) + len(points) / (3 * (len(first) + len(second)))
        )
        if abs(first.mean() - second.mean()) < needed * (first.std() + second.std()):
            return False
    return True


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
    rising = np.minimum(np.sort(np.hstack([among, clearance])), clearance)[:, smallest - 1 :]
    rings = rising[:, 1:] > 4 * rising[:, :-1]
    first_ring = np.take_along_axis(rising[:, :-1] * rings, rings.argmax(axis=1)[:, None], axis=1)
    reach = np.maximum(9 * scatter, first_ring)
    near, groups = among <= reach, 0
    while (counts := near.sum(axis=1)).max() >= smallest:
        near[:, near[counts.argmax()].copy()], groups = False, groups + 1
    return groups
