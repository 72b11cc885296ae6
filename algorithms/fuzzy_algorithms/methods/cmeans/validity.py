"""Fuzzy scores. `points` are coordinates × objects, memberships objects × clusters."""

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.methods.cmeans.engine import squared_distances
from fuzzy_algorithms.methods.cmeans.loops import add_distances
from fuzzy_algorithms.methods.cmeans.starts import rows_at_a_time
from fuzzy_algorithms.scores.silhouettes import mean_silhouette

_VALUES_AT_A_TIME = 100_000


def partition_scores(
    points: Floats, centers: Floats, memberships: Floats, fuzzifier: float, monitor: Monitor
) -> dict[str, float]:
    """The scores that one pass gives. Xie–Beni is absent where two centres are equal."""
    objects, clusters = memberships.shape
    squares = entropy = scatter = 0.0
    rows = max(16, _VALUES_AT_A_TIME // (clusters + len(points)))
    for start in range(0, objects, rows):
        monitor.report(start / objects, "Scoring")
        u = memberships[start : start + rows]
        logs = np.log(np.maximum(u, 1e-30))
        d2 = squared_distances(points[:, start : start + rows], centers).T
        squares += float((u * u).sum())
        entropy -= float((u * logs).sum())
        scatter += float((u * np.exp((fuzzifier - 1) * logs) * d2).sum())
    gap = float(center_gaps(centers).min())
    scores = {"xie_beni": scatter / objects / gap} if gap > 1e-200 * scatter else {}
    return scores | {
        "partition_coefficient": squares / objects,
        "partition_entropy": entropy / objects,
    }


def center_gaps(centers: Floats) -> Floats:
    """Squared distances between centres, with infinity from each to itself."""
    return squared_distances(centers.T, centers) + np.diag(np.full(len(centers), np.inf))


def fuzzy_silhouette(
    points: Floats, memberships: Floats, labels: Ints, monitor: Monitor = SILENT
) -> float | None:
    """The mean silhouette, each object weighted by the lead of its largest membership.

    It compares every pair of objects, so give it a sample of a large table.
    """
    _, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    leads = np.diff(np.sort(memberships)[:, -2:])[:, 0]
    if len(sizes) < 2 or not leads.any():
        return None
    order, ends, rows = np.argsort(own, kind="stable"), sizes.cumsum(), rows_at_a_time(points)
    points, totals = points.take(order, axis=1), np.zeros((len(sizes), len(own)))
    for start in range(0, len(own), rows):
        monitor.report(start / len(own), "Scoring")
        add_distances(points, start, min(start + rows, len(own)), ends, totals)
    return mean_silhouette(totals.T, own[order], leads[order])


def silhouette(points: Floats, labels: Ints, monitor: Monitor = SILENT) -> float | None:
    """The ordinary mean silhouette."""
    members = labels[:, None] == np.arange(max(2, labels.max() + 1))
    return fuzzy_silhouette(points, members.astype(float), labels, monitor)


def center_rmse(centers: Floats, true_centers: Floats) -> float:
    """The root mean square error over all the centres' numbers, under the best pairing."""
    from scipy.optimize import linear_sum_assignment

    found, true = (each.reshape(len(each), -1) for each in (centers, true_centers))
    costs = squared_distances(true.T.copy(), found)
    return float(np.sqrt(costs[linear_sum_assignment(costs)].sum() / found.size))
