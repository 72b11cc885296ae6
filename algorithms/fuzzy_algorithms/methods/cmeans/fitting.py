"""From a table and parameters to a partition: the defaults, the start, and the run."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import (
    MAX_CLUSTERS,
    CMeansParameters,
    PossibilisticParameters,
    RoughIntervalParameters,
)
from fuzzy_algorithms.methods.cmeans.engine import Descent, Rule, descend, step, uncompiled_if_tiny
from fuzzy_algorithms.methods.cmeans.finishing import final_partition
from fuzzy_algorithms.methods.cmeans.given_starts import completed, given_start
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.cmeans.run import Run
from fuzzy_algorithms.methods.cmeans.space import (
    Space,
    applied_scale,
    numeric_part,
    points_at,
    safe_fuzzifier,
    sample_rows,
)
from fuzzy_algorithms.methods.cmeans.starts import Start, best_start, distinct_rows
from fuzzy_algorithms.wording import count_of

MAX_MEMBERSHIPS = 40_000_000
MAX_CENTER_VALUES = 100_000
MAX_TRAIL_VALUES = 30_000_000
START_SAMPLE = 5000
_MOST_CLASSES = 50
_PREVIEW_FROM_VALUES = 200_000


def fit(prepared: Prepared, parameters: CMeansParameters, monitor: Monitor) -> Partition:
    prepared = numeric_part(prepared)
    table = prepared.table
    given = given_start(prepared, parameters)
    asked = parameters.clusters or (len(given.centers) if given else 0)
    wanted = max(2, asked or _usual_count(table))
    _check_limits(table, min(wanted, len(table)), parameters.max_iterations)
    runs = 1 if given else parameters.restarts
    with uncompiled_if_tiny(len(table), table.values[0].size, wanted * runs):
        space, scale, remarks = _embedded(table, parameters, monitor.part(0, 0.05))
        choosing = monitor.part(0.05, 0.3)
        sampled, count = _varied_sample(space.points, wanted, parameters.seed, choosing)
        if count < (needed := wanted if asked else 2):
            found = count_of(count, "distinct object")
            raise InputError(f"The table has only {found}: too few for {needed} clusters.")
        fuzzifier = parameters.fuzzifier or safe_fuzzifier(sampled, choosing)
        parameters = replace(parameters, clusters=count, fuzzifier=fuzzifier, scale=scale)
        if given:
            start = completed(given, space, count, choosing)
        else:
            start = _chosen_start(sampled, len(table), count, fuzzifier, parameters, choosing)

        pause, remarks = monitor.part(0.3, 0.3), remarks + start.remarks
        rule = _rule(parameters, fuzzifier, space, start, pause)

        def partition(descent: Descent, progress: Monitor) -> Partition:
            run = Run(prepared, parameters, space, rule, descent, start.rows, remarks)
            return final_partition(run, progress, renumber=not given)

        if monitor.wants_preview and table.values.size >= _PREVIEW_FROM_VALUES:
            first = start.centers[None]
            objectives = step(space.points, first, rule, pause)[1]
            monitor.preview(partition(Descent(first, objectives, "unfinished"), pause))
        stop = (parameters.tolerance, parameters.max_iterations)
        descent = descend(space.points, start.centers, rule, *stop, monitor.part(0.3, 0.9))
        return partition(descent, monitor.part(0.9, 1))


def _embedded(
    table: Table, parameters: CMeansParameters, monitor: Monitor
) -> tuple[Space, str, tuple[str, ...]]:
    """The table as points, the scaling that was applied, and any remark on it."""
    scale = applied_scale(table, parameters.scale)
    weighting = getattr(parameters, "weighting", None)
    overruled = parameters.scale not in (None, scale)
    remarks = (f"No scaling was applied: {table.caption} degrees share one scale already.",)
    return Space.of(table, scale, weighting, monitor), scale, remarks if overruled else ()


def _usual_count(table: Table) -> int:
    """A label column counts unless it has one class, or so many that it merely names objects."""
    names, classes = table.classes
    usable = 2 <= len(names) <= min(_MOST_CLASSES, int((classes >= 0).sum()) - 1)
    return len(names) if usable else 3


def _check_limits(table: Table, clusters: int, iterations: int) -> None:
    center_values = clusters * table.values[0].size
    for count, limit, product in (
        (clusters, MAX_CLUSTERS, "The number of clusters"),
        (len(table) * clusters, MAX_MEMBERSHIPS, "Objects × clusters"),
        (center_values, MAX_CENTER_VALUES, "Clusters × numbers per object"),
        (center_values * iterations, MAX_TRAIL_VALUES, "Iterations × numbers in the centres"),
    ):
        if count > limit:
            raise InputError(
                f"{product} comes to {count:,}; the limit is {limit:,}. Ask for fewer clusters."
            )


def _varied_sample(points: Floats, wanted: int, seed: int, monitor: Monitor) -> tuple[Floats, int]:
    """Points to choose starts on, and how many distinct objects they hold, up to `wanted`."""
    size = START_SAMPLE if len(points) <= 500 else START_SAMPLE // 5
    sample = sample_rows(points.shape[1], size, seed)
    sampled = points_at(points, sample, monitor)
    distinct = distinct_rows(sampled, wanted, monitor)
    if len(distinct) < wanted:
        distinct = distinct_rows(points, wanted, monitor)
        sampled = points_at(points, np.union1d(sample, distinct), monitor)
    return sampled, len(distinct)


def _chosen_start(
    sampled: Floats,
    objects: int,
    count: int,
    fuzzifier: float,
    parameters: CMeansParameters,
    monitor: Monitor,
) -> Start:
    """The best restart: from its first rows if the run would retrace it, or else from its end."""
    rows, centers = best_start(sampled, count, fuzzifier, parameters, monitor)
    if sampled.shape[1] < objects:
        remark = f"The start was chosen on a sample of {sampled.shape[1]:,} objects."
        return Start(centers, remarks=(remark,))
    if parameters.init == "robust" or isinstance(parameters, PossibilisticParameters):
        return Start(centers)
    return Start(sampled.T[rows], rows)


def _rule(
    parameters: CMeansParameters, fuzzifier: float, space: Space, start: Start, monitor: Monitor
) -> Rule:
    if not isinstance(parameters, PossibilisticParameters):
        return Rule(fuzzifier)
    rule = Rule(
        fuzzifier,
        parameters.membership_weight,
        parameters.typicality_weight,
        parameters.typicality_exponent,
    )
    if isinstance(parameters, RoughIntervalParameters):
        rule = replace(
            rule,
            boundary_threshold=parameters.boundary_threshold,
            lower_weight=parameters.lower_weight,
            outlier_typicality=parameters.outlier_typicality,
        )
    return rule.with_gammas(space.points, start.centers, parameters.reach, monitor)
