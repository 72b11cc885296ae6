"""The result of a c-means method: centres, memberships, and the run that led to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints, read_only, texts
from fuzzy_algorithms.core.islands import Islands
from fuzzy_algorithms.core.listings import Column, Listing, Topic, cluster_title
from fuzzy_algorithms.core.log_scales import LogScale
from fuzzy_algorithms.core.parameters import SpecOverrides
from fuzzy_algorithms.core.placement import Placement, check_size_of_memberships
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Clustering, Listings, MembershipStatus
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.methods.cmeans import validity
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import CMeansParameters, PolarParameters
from fuzzy_algorithms.methods.cmeans.engine import (
    Assignment,
    Rule,
    Trace,
    assign,
    atypical,
    squared_distances,
    uncompiled_if_tiny,
)
from fuzzy_algorithms.methods.cmeans.mixtures import Mixture, shaped_memberships
from fuzzy_algorithms.methods.cmeans.space import Space


@dataclass(frozen=True, eq=False)
class Run:
    """One trace and all that it takes to show any of its iterations as a `Partition`."""

    prepared: Prepared
    parameters: CMeansParameters
    space: Space
    rule: Rule
    trace: Trace
    start_rows: Ints
    remarks: tuple[str, ...]
    mixtures: Sequence[Mixture] = ()  # at each iteration, if the clusters have shapes
    islands: Islands | None = None  # if objects go by these, and not by the centres

    @cached_property
    def center_history(self) -> Floats:
        """The centres at each iteration, in the table's units."""
        return read_only(self.space.to_values(self.trace.centers))

    def assignment(self, points: Floats, iteration: int, monitor: Monitor) -> Assignment:
        fuzziness = self.parameters.fuzzifier or 1
        if self.islands:
            shares = self.islands.memberships(points, fuzziness, monitor)
        elif self.mixtures:
            shares = shaped_memberships(points, self.mixtures[iteration], fuzziness, monitor)
        else:
            return assign(points, self.trace.centers[iteration], self.rule, monitor)
        return Assignment(shares, shares[:0], np.zeros(len(shares), bool))


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Partition(Clustering):
    """Objects shared among centres. `labels` give each object's largest membership.

    trail: (iterations + 1) × clusters × attributes × parts, the centres from the start on.
    memberships, typicalities: objects × clusters.
    boundary: per object. An outlier is usually in a boundary too.
    """

    parameters: CMeansParameters
    run: Run
    trail: Floats
    memberships: Floats
    typicalities: Floats | None
    boundary: Bools

    @property
    def centers(self) -> Floats:
        """clusters × attributes × parts, in the table's units."""
        return np.asarray(self.trail[-1])

    @cached_property
    def cluster_count(self) -> int:
        return len(self.centers)

    @property
    def iterations(self) -> int:
        return len(self.trail) - 1

    @property
    def objectives(self) -> Floats:
        """The objective at each set of centres in `trail`."""
        return self.run.trace.objectives[: len(self.trail)]

    @property
    def objective(self) -> float:
        return float(self.objectives[-1])

    @property
    def converged(self) -> bool:
        trace = self.run.trace
        return trace.ending == "converged" and len(self.trail) == len(trace.centers)

    @property
    def start_rows(self) -> Ints:
        """The row of `table` that each centre started on; empty if they started elsewhere."""
        return self.run.start_rows

    @property
    def attribute_scales(self) -> Floats:
        """What each attribute was multiplied by, its weight included."""
        space = self.run.space
        scales = np.ones(len(space.numeric))
        scales[space.numeric] = space.scales
        return scales

    @property
    def log_scales(self) -> dict[int, LogScale]:
        """By attribute, for those that were clustered on one."""
        columns = np.flatnonzero(self.run.space.numeric).tolist()
        return {columns[place]: log for place, log in self.run.space.logs.items()}

    @property
    def weights(self) -> Floats | None:
        """MPFCM's attribute weights."""
        return self.attribute_scales if isinstance(self.parameters, PolarParameters) else None

    @property
    def covariances(self) -> Floats | None:
        """Each cluster's, over all the numbers of an object in the table's units; if it has one."""
        if not self.run.mixtures:
            return None
        covariances = self.run.mixtures[self.iterations].covariances
        return self.run.space.covariances_in_units(covariances, self.centers)

    def at_iteration(self, iteration: int) -> "Partition":
        """The state after so many iterations, 0 being the start; it has no silhouette."""
        iteration = min(max(iteration, 0), len(self.run.trace.centers) - 1)
        if iteration == self.iterations:
            return self
        with uncompiled_if_tiny(len(self.table), self.centers[0].size, self.cluster_count):
            return partition_at(self.run, iteration)

    def distances_by_attribute(self, row: int) -> Floats:
        """clusters × attributes: the terms of this object's squared distance to each centre."""
        space = self.run.space
        centers = self.run.trace.centers[self.iterations]
        return space.squares_by_attribute(centers - space.points[:, row])

    def spec_overrides(self) -> SpecOverrides:
        low, high = self.parameters.specs()["clusters"].slider or (2, 2)
        return {
            "clusters": {"slider": (low, min(high, len(self.table)))},
            "hesitation": {"hidden": self.parameters.hesitation is None},
            "words": {"hidden": not self._has_words},
            "logs": {"hidden": self.table.kind.in_degrees},
            "log_columns": {"hidden": self.table.kind.in_degrees},
        }

    @property
    def _has_words(self) -> bool:
        source = self.prepared.source
        return bool(source.categories.keys() - source.left_out_attributes)

    def idle_settings(self) -> set[str]:
        idle = super().idle_settings() | ({"max_iterations"} if self.converged else set())
        idle |= {"scale"} if self.table.kind.in_degrees else set()
        idle |= set() if self._has_words else {"words"}
        idle |= set() if self.run.space.logs else {"logs"}
        idle |= {"search"} if self.parameters.searches_by_content else set()
        return idle | (set() if self.outliers.any() else {"outlier_typicality"})

    def decisions(self) -> list[NDArray[Any]]:
        return [*super().decisions(), self.boundary, self.outliers]

    def plain(self) -> dict[str, Any]:
        own = {
            "centers": self.centers,
            "memberships": self.spread(self.memberships, np.nan),
            "objective": self.objective,
            "iterations": self.iterations,
            "converged": self.converged,
        }
        if self.weights is not None:
            own["weights"] = self.weights
        if self.typicalities is not None:
            own["typicalities"] = self.spread(self.typicalities, np.nan)
        if self.covariances is not None:
            own["covariances"] = self.covariances
        if self.run.rule.rough:
            own["boundary"] = self.spread(self.boundary, False)
        return super().plain() | own

    def listings(self) -> Listings:
        shared, typicalities = super().listings(), self.typicalities
        own: Listings = {title: shared.pop(title) for title in (Topic.OBJECTS, Topic.CLUSTERS)}
        own["Memberships"] = lambda: self._by_cluster("Memberships", self.memberships)
        if typicalities is not None:
            own["Typicalities"] = lambda: self._by_cluster("Typicalities", typicalities)
        own[Topic.CENTERS] = lambda: self._center_listing(Topic.CENTERS, self.centers)
        if self.weights is not None:
            own[Topic.WEIGHTS] = lambda: self._factor_listing(Topic.WEIGHTS, "Weight")
        return own | shared

    def working(self) -> Listings:
        """Cells and centres are shown as the method sees them: times their weight or scale.

        With logarithms or words no factor would do, and they stay in the table's units.
        """
        factors, steps = self.attribute_scales[:, None], Listings()
        is_linear = self.run.space.is_linear
        factors = factors if is_linear else np.ones_like(factors)
        if self.weights is not None:
            steps[Topic.WEIGHTS] = lambda: self._factor_listing(Topic.WEIGHTS, "Weight")
            steps["Weighted matrix"] = lambda: self._cell_listing("Weighted matrix")
        elif self.parameters.scale != "none" and is_linear:
            steps["Scale factors"] = lambda: self._factor_listing("Scale factors", "Factor")
            steps["Scaled matrix"] = lambda: self._cell_listing("Scaled matrix")
        start, shares, first = "Starting centres", "Starting memberships", "Centres after one step"
        steps[start] = lambda: self._center_listing(start, self.trail[0] * factors)
        steps[shares] = lambda: self._by_cluster(shares, self.at_iteration(0).memberships)
        if self.iterations:
            steps[first] = lambda: self._center_listing(first, self.trail[1] * factors)
        return steps

    def _confidence(self) -> Callable[[Ints], Floats]:
        memberships, boundary = self.memberships, self.boundary
        return lambda rows: memberships[rows].max(axis=1) - boundary[rows]

    def _place(self, new: Prepared, monitor: Monitor) -> Placement:
        check_size_of_memberships(len(new.table), self.cluster_count)
        points = np.ascontiguousarray(self.run.space.to_points(new.table.values).T)
        with uncompiled_if_tiny(
            max(len(new.table), len(self.table)), len(points), self.cluster_count
        ):
            found = self.run.assignment(points, self.iterations, monitor)
            unlike = _outliers(self.run, self.iterations, self.memberships, points, found)
        return Placement(
            prepared=new,
            parameters=self.parameters,
            labels=found.memberships.argmax(axis=1),
            clusters=self.cluster_count,
            fuzzy=found.memberships,
            outliers=unlike | new.extreme_rows,
        )

    def _uncertain(self) -> dict[MembershipStatus, Bools]:
        return {MembershipStatus.BOUNDARY: self.boundary}

    def _object_columns(self) -> dict[str, Column]:
        return {"Membership": self.memberships[np.arange(len(self.labels)), self.labels]}

    @property
    def _always_has_roles(self) -> bool:
        return self.typicalities is not None

    def _by_cluster(self, title: str, matrix: Floats) -> Listing:
        table, clusters = self.table, range(self.cluster_count)
        names = map(cluster_title, clusters)
        listing = Listing.of_matrix(
            title, table.object_header, table.objects, names, matrix, "objects"
        )
        return replace(listing, cluster_headers={cluster + 1: cluster for cluster in clusters})

    def _factor_listing(self, title: str, heading: str) -> Listing:
        columns = (texts(self.table.attributes), self.attribute_scales)
        return Listing(title, ("Attribute", heading), columns)

    def _cell_listing(self, title: str) -> Listing:
        table = self.table
        cells = (table.values * self.attribute_scales[:, None]).reshape(len(table), -1)
        names = self._coordinate_names()
        return Listing.of_matrix(title, table.object_header, table.objects, names, cells, "objects")

    def _center_listing(self, title: str, centers: Floats) -> Listing:
        numbers, flat = np.arange(1, len(centers) + 1), centers.reshape(len(centers), -1)
        names = self._coordinate_names()
        listing = Listing.of_matrix(title, "Cluster", numbers, names, flat, "clusters")
        columns = list(listing.columns)
        for column, words in self.table.categories.items():
            columns[column + 1] = texts(words)[flat[:, column].astype(int)]
        return replace(listing, columns=tuple(columns))

    def _coordinate_names(self) -> list[str]:
        parts = [f" {part}" for part in self.table.part_names] if self.table.parts > 1 else [""]
        return [name + part for name in self.table.attributes for part in parts]


def partition_at(run: Run, iteration: int, monitor: Monitor = SILENT) -> Partition:
    points, centers = run.space.points, run.trace.centers[iteration]
    assignment = run.assignment(points, iteration, monitor.part(0, 0.5))
    memberships, trail = assignment.memberships, run.center_history[: iteration + 1]
    scores = validity.partition_scores(
        points, centers, memberships, run.rule.fuzzifier, monitor.part(0.5, 1)
    )
    scores["objective"] = float(run.trace.objectives[iteration])
    truth = run.prepared.table.true_centers
    if truth is not None and len(truth) == len(centers):
        scores["center_rmse"] = validity.center_rmse(trail[-1], truth)
    return Partition(
        prepared=run.prepared,
        parameters=run.parameters,
        remarks=run.remarks,
        own_scores=scores,
        labels=read_only(memberships.argmax(axis=1)),
        run=run,
        trail=trail,
        memberships=read_only(memberships),
        typicalities=read_only(assignment.typicalities) if run.rule.possibilistic else None,
        boundary=read_only(assignment.boundary),
        outliers=read_only(
            _outliers(run, iteration, memberships, points, assignment) | run.prepared.extreme_rows
        ),
    )


def _outliers(run: Run, iteration: int, fitted: Floats, points: Floats, found: Assignment) -> Bools:
    """Which of `points` are typical of no cluster. `fitted` are the run's own memberships."""
    level, centers = run.parameters.outlier_typicality, run.trace.centers[iteration]
    if run.rule.possibilistic:
        outliers = np.ones(points.shape[1], bool)
        for column in found.typicalities.T:
            outliers &= column < level
        return outliers
    some = slice(None, None, 1 + len(fitted) // 20_000)
    weights = fitted[some].T ** run.rule.fuzzifier
    scatters = (weights * squared_distances(run.space.points[:, some], centers)).sum(axis=1)
    gammas = scatters / weights.sum(axis=1).clip(min=1e-300) + 1e-24 * (centers**2).sum(axis=1)
    return atypical(points, centers, gammas, level)
