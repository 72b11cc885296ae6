"""Where the centres start. `points` are coordinates × objects throughout."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import CMeansParameters
from fuzzy_algorithms.methods.cmeans.engine import Rule, run_restarts, squared_distances
from fuzzy_algorithms.methods.cmeans.space import sample_rows

# Neighbours are counted among this many objects, so that the 50th means the same at any size.
NEIGHBOURHOOD = 1000
_AS_DENSE = 1.5
_RUNS_TOGETHER = 10
# Enough to rank restarts, since the objective settles long before the centres do.
RANKING_TOLERANCE = 1e-3
_SAME_OBJECTIVE = 1e-5


@dataclass(frozen=True, eq=False)
class Start:
    """centers: clusters × coordinates. rows: the objects they sit on, or empty."""

    centers: Floats
    rows: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    remarks: tuple[str, ...] = ()


class Restart(NamedTuple):
    """The rows that it began on, and where it ended."""

    rows: Ints
    centers: Floats
    objective: float


def rows_at_a_time(points: Floats) -> int:
    return min(64, max(1, 20_000_000 // points.size))


def distance_blocks(
    points: Floats, others: Floats, monitor: Monitor, stage: str
) -> Iterator[Floats]:
    """Squared distances, a few of `others` (objects × coordinates) at a time."""
    points = np.ascontiguousarray(points)
    rows = rows_at_a_time(points)
    for start in range(0, len(others), rows):
        monitor.report(start / len(others), stage)
        yield squared_distances(points, others[start : start + rows])


def farthest_first(points: Floats, chosen: Floats, count: int, monitor: Monitor) -> list[int]:
    """Up to `count` rows, each the farthest from `chosen` and the earlier ones, and none equal."""
    nearest, rows = np.full(points.shape[1], np.inf), list[int]()
    pending = list(chosen)
    while len(rows) < count:
        for center in pending:
            monitor.report(0, "Choosing starts")
            np.minimum(nearest, squared_distances(points, center[None])[0], out=nearest)
        if not nearest.any():
            break
        rows.append(int(nearest.argmax()))
        pending = [points[:, rows[-1]]]
    return rows


def distinct_rows(points: Floats, count: int, monitor: Monitor) -> list[int]:
    """`count` rows that all differ, or as many as there are."""
    return farthest_first(points, np.empty((0, len(points))), count, monitor)


def kmeans_plus_plus(
    points: Floats, count: int, random: np.random.Generator, monitor: Monitor
) -> Ints:
    """Greedy k-means++: of a few rows drawn by squared distance, take the most useful."""
    rows = [int(random.integers(points.shape[1]))]
    nearest = squared_distances(points, points[:, rows].T)[0]
    while len(rows) < count:
        monitor.report(0, "Choosing starts")
        shares = np.cumsum(nearest)
        draws = random.random(2 + int(np.log(count)))
        drawn = np.searchsorted(shares / shares[-1], draws, side="right")
        trials = np.minimum(nearest, squared_distances(points, points[:, drawn].T))
        best = trials.sum(axis=1).argmin()
        rows.append(int(drawn[best]))
        nearest = trials[best]
    return np.array(rows)


def densest_first(points: Floats, count: int, seed: int, monitor: Monitor) -> Ints:
    """Lu and Huang's rule: the densest object, then the farthest apart of its neighbours."""
    pool = sample_rows(points.shape[1], NEIGHBOURHOOD, seed)
    pooled = points.take(pool, axis=1)
    crowd = min(len(pool), (len(pool) + count) // 2 + 1)
    first = _neighbour_distances(pooled, pooled, crowd - 1, monitor).argmin()
    center = pooled[:, [first]].T
    near = pool[np.argsort(squared_distances(pooled, center)[0], kind="stable")[:crowd]]
    rows = [pool[first], *near[farthest_first(points[:, near], center, count - 1, monitor)]]
    # Where the neighbours are too much alike, any other object will do.
    return np.array(rows + farthest_first(points, points[:, rows].T, count - len(rows), monitor))


def inliers(points: Floats, count: int, seed: int, monitor: Monitor) -> Ints:
    """The rows whose k-th neighbour is about as far off as is usual, or as is usual near them."""
    pool = sample_rows(points.shape[1], NEIGHBOURHOOD, seed)
    pooled = points.take(pool, axis=1)
    rank = min(max(2, min(50, len(pool) // (2 * count))), len(pool) - 1)
    reach = np.sqrt(_neighbour_distances(pooled, points, rank, monitor))
    # Among mostly repeated objects there is no usual distance to judge by.
    kept = reach <= (3 * np.median(reach) or np.inf)
    # Strays have denser objects among their neighbours; the core of a diffuse cluster has none.
    if len(sparse := np.flatnonzero(~kept)):
        blocks = distance_blocks(pooled, points.T[sparse], monitor, "Choosing starts")
        least = [reach[pool[np.argpartition(each, rank)[:, : rank + 1]]].min(1) for each in blocks]
        cores = sparse[reach[sparse] <= _AS_DENSE * np.concatenate(least)]
        # A few turn up in any noise.
        kept[cores] = np.isin(pool, cores).sum() > rank / 2
    rows = np.flatnonzero(kept)
    enough = len(distinct_rows(points.take(rows, axis=1), count, monitor)) == count
    return rows if enough else np.arange(points.shape[1])


def restarted(
    points: Floats,
    count: int,
    fuzzifier: float,
    parameters: CMeansParameters,
    monitor: Monitor,
    tolerance: float = RANKING_TOLERANCE,
) -> list[Restart]:
    """The c-means restarts, that of the lowest objective first."""
    seed, choosing = parameters.seed, monitor.part(0, 0.1)
    random = np.random.default_rng(seed)
    starts = [densest_first(points, count, seed, choosing)] if parameters.init == "density" else []
    while len(starts) < parameters.restarts:
        starts.append(kmeans_plus_plus(points, count, random, choosing))

    runs = list[Restart]()
    for first in range(0, len(starts), _RUNS_TOGETHER):
        group = np.array(starts[first : first + _RUNS_TOGETHER])
        share = monitor.part(0.1, 1).part(first / len(starts), (first + len(group)) / len(starts))
        limit = parameters.max_iterations
        ends = run_restarts(points, points.T[group], Rule(fuzzifier), tolerance, limit, share)
        runs += map(Restart, group, *ends)
    best = runs[0]
    for run in runs:
        best = run if run.objective < best.objective * (1 - _SAME_OBJECTIVE) else best
    return sorted(runs, key=lambda run: (run is not best, run.objective))


def _neighbour_distances(pool: Floats, points: Floats, rank: int, monitor: Monitor) -> Floats:
    """Each point's squared distance to the object of `pool` at `rank`, the nearest being 0."""
    blocks = distance_blocks(pool, points.T, monitor, "Choosing starts")
    return np.concatenate([np.partition(block, rank)[:, rank].copy() for block in blocks])
