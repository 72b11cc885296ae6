"""What every c-means fit starts from: the points, a sample of them, and the number of clusters."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import MAX_CLUSTERS, CMeansParameters
from fuzzy_algorithms.methods.cmeans.counting import automatic_count
from fuzzy_algorithms.methods.cmeans.engine import uncompiled_if_tiny
from fuzzy_algorithms.methods.cmeans.given_starts import completed, given_start
from fuzzy_algorithms.methods.cmeans.space import (
    Space,
    applied_scale,
    has_remainder,
    points_at,
    sample_rows,
)
from fuzzy_algorithms.methods.cmeans.starts import Start, distinct_rows
from fuzzy_algorithms.wording import count_of

MAX_MEMBERSHIPS = 40_000_000
MAX_CENTER_VALUES = 100_000
MAX_TRAIL_VALUES = 30_000_000
START_SAMPLE = 5000
_PREVIEW_FROM_VALUES = 200_000


@dataclass(frozen=True, eq=False)
class Ground:
    """sampled: the points that starts are chosen on. given: the user's own start, completed.

    chosen: the parameters that were settled here.
    """

    prepared: Prepared
    space: Space
    sampled: Floats
    count: int
    given: Start | None
    chosen: Mapping[str, Any]
    remarks: tuple[str, ...]

    @property
    def is_sampled(self) -> bool:
        return self.sampled.shape[1] < len(self.prepared.table)

    @property
    def is_worth_a_preview(self) -> bool:
        return self.prepared.table.values.size >= _PREVIEW_FROM_VALUES


@contextmanager
def ground_for(
    prepared: Prepared, parameters: CMeansParameters, monitor: Monitor
) -> Iterator[Ground]:
    table, given = prepared.table, given_start(prepared, parameters)
    asked = parameters.clusters or (max(2, len(given.centers)) if given else 0)
    _check_limits(table, min(asked or 2, len(table)), parameters.max_iterations)
    runs = 1 if given else parameters.restarts
    with uncompiled_if_tiny(len(table), table.values[0].size, (asked or 3) * runs):
        space, chosen, remarks = _embedded(prepared, parameters, monitor)
        wanted, why = asked, ""
        if not asked:
            wanted, why = prepared.remember(
                "count", space, lambda: automatic_count(table, space.points, monitor)
            )
            _check_limits(table, wanted, parameters.max_iterations)
        sampled, count = _varied_sample(space.points, wanted, parameters.seed, monitor)
        if count < (needed := asked or 2):
            found = count_of(count, "distinct object")
            raise InputError(f"The table has only {found}: too few for {needed} clusters.")
        if why:
            remarks += (
                why if count == wanted else f"The table has only {count} distinct objects.",
            )
        if given:
            given = completed(given, space, count, monitor)
            remarks += given.remarks
        elif sampled.shape[1] < len(table):
            remarks += (f"The start was chosen on a sample of {sampled.shape[1]:,} objects.",)
        yield Ground(prepared, space, sampled, count, given, chosen | {"clusters": count}, remarks)


def _embedded(
    prepared: Prepared, parameters: CMeansParameters, monitor: Monitor
) -> tuple[Space, dict[str, Any], tuple[str, ...]]:
    """The table as points, how it was made so, and any remark on that."""
    table = prepared.table
    scale, weighting = (
        applied_scale(table, parameters.scale),
        getattr(parameters, "weighting", None),
    )
    hesitation = None
    if has_remainder(table.kind) and not parameters.specs()["hesitation"].hidden:
        hesitation = parameters.hesitation or "counted"
    space = prepared.remember(
        "space",
        (scale, weighting, hesitation),
        lambda: Space.of(table, scale, weighting, monitor, hesitation == "counted"),
    )
    overruled = parameters.scale not in (None, scale, parameters.specs()["scale"].default)
    remarks = (f"No scaling was applied: {table.caption} degrees share one scale already.",)
    return space, {"scale": scale, "hesitation": hesitation}, remarks if overruled else ()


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
