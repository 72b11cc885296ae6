"""From a descent to its partitions: assigning, numbering, scoring and warning."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isqrt

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, read_only, texts
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.methods.cmeans import validity
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import (
    CMeansParameters,
    PossibilisticParameters,
)
from fuzzy_algorithms.methods.cmeans.engine import (
    Assignment,
    Descent,
    Rule,
    assign,
    squared_distances,
)
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.cmeans.space import Space, sample_rows
from fuzzy_algorithms.wording import count_of, some_of

SILHOUETTE_SAMPLE = 2000
_SILHOUETTE_WORK = 1_000_000_000
# Centres coincide if their gap is below this share of an object's usual distance to its centre.
_NO_GAP = 0.05


@dataclass(frozen=True, eq=False)
class Run:
    """One descent and all that it takes to show any of its iterations as a `Partition`."""

    prepared: Prepared
    parameters: CMeansParameters
    space: Space
    rule: Rule
    descent: Descent
    start_rows: Ints
    remarks: tuple[str, ...]

    def partition(self, monitor: Monitor, renumber: bool) -> Partition:
        """The last state, fully scored; `renumber` orders clusters by their first objects."""
        last, points = len(self.descent.trail) - 1, self.space.points
        run = self._renumbered(monitor.part(0, 0.2)) if renumber else self
        state = run.state(last, monitor.part(0.2, 0.7))
        if self.descent.ending == "unfinished":
            return replace(state, provisional=True)
        size = min(SILHOUETTE_SAMPLE, isqrt(_SILHOUETTE_WORK // len(points)))
        rows = sample_rows(points.shape[1], size, self.parameters.seed)
        sampled, scores = points.take(rows, axis=1), dict(state.scores)
        remarks = [*self.remarks, *_warnings(state, sampled)]
        silhouette = validity.fuzzy_silhouette(
            sampled, state.memberships[rows], state.labels[rows], monitor.part(0.7, 1)
        )
        if silhouette is not None:
            scores = {"fuzzy_silhouette": silhouette} | scores
            if len(rows) < points.shape[1]:
                remarks.append(f"The silhouette is that of a sample of {len(rows):,} objects.")
        return replace(state, remarks=tuple(remarks), scores=scores)

    def state(self, iteration: int, monitor: Monitor = SILENT) -> Partition:
        points, centers = self.space.points, self.descent.trail[iteration]
        assignment = assign(points, centers, self.rule, monitor.part(0, 0.5))
        memberships, trail = assignment.memberships, self._trail[: iteration + 1]
        scores = validity.partition_scores(
            points, centers, memberships, self.rule.fuzzifier, monitor.part(0.5, 1)
        )
        scores["objective"] = float(self.descent.objectives[iteration])
        truth = self.prepared.table.true_centers
        if truth is not None and len(truth) == len(centers):
            scores["center_rmse"] = validity.center_rmse(trail[-1], truth)
        return Partition(
            prepared=self.prepared,
            parameters=self.parameters,
            remarks=self.remarks,
            scores=scores,
            labels=read_only(memberships.argmax(axis=1)),
            run=self,
            trail=trail,
            memberships=read_only(memberships),
            typicalities=read_only(assignment.typicalities) if self.rule.possibilistic else None,
            boundary=read_only(assignment.boundary),
            outliers=read_only(self._outliers(assignment)),
        )

    @cached_property
    def _trail(self) -> Floats:
        return read_only(self.space.to_values(self.descent.trail))

    def _outliers(self, assignment: Assignment) -> Bools:
        outliers = np.full(len(assignment.memberships), self.rule.possibilistic)
        if isinstance(self.parameters, PossibilisticParameters):
            for column in assignment.typicalities.T:
                outliers &= column < self.parameters.outlier_typicality
        return outliers

    def _renumbered(self, monitor: Monitor) -> "Run":
        trail, rule, points = self.descent.trail, self.rule, self.space.points
        firsts = np.full(trail.shape[1], points.shape[1])
        for start in range(0, points.shape[1], 20_000):
            block = np.ascontiguousarray(points[:, start : start + 20_000])
            labels = assign(block, trail[-1], rule, monitor.part(0, 0)).memberships.argmax(axis=1)
            np.minimum.at(firsts, labels, np.arange(start, start + len(labels)))
            if firsts.max() < points.shape[1]:
                break
        order = np.argsort(firsts, kind="stable")
        return replace(
            self,
            rule=replace(rule, gammas=rule.gammas[order]) if rule.possibilistic else rule,
            descent=replace(self.descent, trail=trail[:, order]),
            start_rows=self.start_rows[order] if len(self.start_rows) else self.start_rows,
        )


def _warnings(result: Partition, sampled: Floats) -> list[str]:
    run, remarks = result.run, []
    iterations = count_of(result.iterations, "iteration")
    if run.descent.ending == "limit":
        remarks.append(f"The centres had not converged after {iterations}; allow more.")
    if run.descent.ending == "cycle":
        remarks.append(
            f"Stopped after {iterations} without converging: some objects keep moving in and out "
            "of a boundary."
        )
    centers = run.descent.trail[-1]
    gaps = validity.center_gaps(centers)
    if gaps.min() <= _NO_GAP**2 * np.median(squared_distances(sampled, centers).min(axis=0)):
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
