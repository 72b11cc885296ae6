"""From a run to its final partition: numbering, scoring and warning."""

from dataclasses import replace
from math import isqrt

import numpy as np

from fuzzy_algorithms.arrays import Floats, texts
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.cmeans import validity
from fuzzy_algorithms.methods.cmeans.engine import squared_distances
from fuzzy_algorithms.methods.cmeans.partition import Partition, Run, partition_at
from fuzzy_algorithms.methods.cmeans.space import sample_rows
from fuzzy_algorithms.wording import count_of, some_of

SILHOUETTE_SAMPLE = 2000
_SILHOUETTE_WORK = 1_000_000_000
# Centres coincide if their gap is below this share of an object's usual distance to its centre.
_NO_GAP = 0.05


def final_partition(run: Run, monitor: Monitor, renumber: bool) -> Partition:
    """The last state, fully scored; `renumber` orders clusters by their first objects."""
    last, points = len(run.trace.centers) - 1, run.space.points
    run = _renumbered(run, monitor.part(0, 0.2)) if renumber else run
    state = partition_at(run, last, monitor.part(0.2, 0.7))
    if run.trace.ending == "unfinished":
        return replace(state, provisional=True)
    size = min(SILHOUETTE_SAMPLE, isqrt(_SILHOUETTE_WORK // len(points)))
    rows = sample_rows(points.shape[1], size, run.parameters.seed)
    sampled, scores = points.take(rows, axis=1), dict(state.own_scores)
    remarks, warnings = list(run.remarks), tuple(_warnings(state, sampled))
    silhouette = validity.fuzzy_silhouette(
        sampled, state.memberships[rows], state.labels[rows], monitor.part(0.7, 1)
    )
    if silhouette is not None:
        scores = {"fuzzy_silhouette": silhouette} | scores
        if len(rows) < points.shape[1]:
            remarks.append(f"The fuzzy silhouette is that of a sample of {len(rows):,} objects.")
    return replace(state, remarks=tuple(remarks), own_scores=scores, warnings=warnings)


def _renumbered(run: Run, monitor: Monitor) -> Run:
    history, rule, points = run.trace.centers, run.rule, run.space.points
    firsts = np.full(history.shape[1], points.shape[1])
    for start in range(0, points.shape[1], 20_000):
        block = np.ascontiguousarray(points[:, start : start + 20_000])
        labels = run.assignment(block, -1, monitor.part(0, 0)).memberships.argmax(axis=1)
        np.minimum.at(firsts, labels, np.arange(start, start + len(labels)))
        if firsts.max() < points.shape[1]:
            break
    order = np.argsort(firsts, kind="stable")
    return replace(
        run,
        rule=replace(rule, gammas=rule.gammas[order]) if rule.possibilistic else rule,
        trace=replace(run.trace, centers=history[:, order]),
        islands=run.islands and run.islands._replace(labels=np.argsort(order)[run.islands.labels]),
        mixtures=[each.reordered(order) for each in run.mixtures],
        start_rows=run.start_rows[order] if len(run.start_rows) else run.start_rows,
    )


def _warnings(result: Partition, sampled: Floats) -> list[str]:
    run, remarks = result.run, []
    iterations = count_of(result.iterations, "iteration")
    if run.trace.ending == "limit":
        remarks.append(f"The centres had not converged after {iterations}; allow more.")
    if run.trace.ending == "cycle":
        remarks.append(
            f"Stopped after {iterations} without converging: some objects keep moving in and out "
            "of a boundary."
        )
    centers = run.trace.centers[-1]
    gaps = validity.center_gaps(centers)
    # Clusters of different shapes may well share a centre.
    if not (run.mixtures or run.islands) and gaps.min() <= _NO_GAP**2 * np.median(
        squared_distances(sampled, centers).min(axis=0)
    ):
        first, second = divmod(int(gaps.argmin()), len(gaps))
        causes = "fuzziness or typicality weight" if run.rule.possibilistic else "fuzziness"
        remarks.append(
            f"The centres of clusters {first + 1} and {second + 1} coincide: the {causes} is too "
            "high for this table, or it holds fewer clusters than were asked for."
        )
    if not result.sizes.all():
        empty = some_of(texts(np.flatnonzero(result.sizes == 0) + 1))
        remarks.append(f"Clusters that no object belongs to most: {empty}.")
    return remarks
