"""What every c-means fit starts from: the points, a sample of them, and the number of clusters."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.shared_parameters import arranged
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import MAX_CLUSTERS, CMeansParameters
from fuzzy_algorithms.methods.cmeans.embedding import embedded
from fuzzy_algorithms.methods.cmeans.engine import uncompiled_if_tiny
from fuzzy_algorithms.methods.cmeans.given_starts import completed, given_start
from fuzzy_algorithms.methods.cmeans.space import (
    Space,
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
    """sampled: the points that starts are chosen on, which are `rows` of the table.

    given: the user's own start, completed. chosen: the parameters that were settled here.
    """

    prepared: Prepared
    space: Space
    rows: Ints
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
    table = prepared.table
    asked = parameters.clusters or len(parameters.start_rows)
    _check_limits(table, min(asked or 2, len(table)), parameters.max_iterations)
    runs = 1 if parameters.start_rows or parameters.start_centers else parameters.restarts
    with uncompiled_if_tiny(len(table), table.values[0].size, (asked or 3) * runs):
        embedding = embedded(prepared, parameters, monitor)
        prepared, space, remarks = embedding.prepared, embedding.space, embedding.remarks
        table, given = prepared.table, given_start(prepared, parameters)
        asked = parameters.clusters or (max(2, len(given.centers)) if given else 0)
        choice = None if asked else embedding.chooser(monitor).choice(monitor)
        wanted, why = (choice.clusters, choice.remarks) if choice else (asked, ())
        _check_limits(table, min(wanted, len(table)), parameters.max_iterations)
        order = arranged(prepared, "content" if parameters.searches_by_content else "table").rows
        rows, sampled, count = _varied_sample(space.points, order, wanted, parameters.seed, monitor)
        if count < (needed := asked or 2):
            found = count_of(count, "distinct object")
            raise InputError(f"The table has only {found}: too few for {needed} clusters.")
        remarks += why if count == wanted else (f"The table has only {count} distinct objects.",)
        if given:
            given = completed(given, space, count, monitor)
            remarks += given.remarks
        elif len(rows) < len(table):
            remarks += (f"The start was chosen on a sample of {len(rows):,} objects.",)
        chosen = {**embedding.chosen, "clusters": count}
        yield Ground(prepared, space, rows, sampled, count, given, chosen, remarks)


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


def _varied_sample(
    points: Floats, order: Ints, wanted: int, seed: int, monitor: Monitor
) -> tuple[Ints, Floats, int]:
    """Rows to choose starts on, their points, and how many of them differ, up to `wanted`."""
    size = START_SAMPLE if len(points) <= 500 else START_SAMPLE // 5
    sample = sample_rows(points.shape[1], size, seed)
    sampled = points_at(points, order[sample], monitor)
    distinct = distinct_rows(sampled, wanted, monitor)
    if len(distinct) < wanted:
        distinct = distinct_rows(points_at(points, order, monitor), wanted, monitor)
        sample = np.union1d(sample, distinct)
        sampled = points_at(points, order[sample], monitor)
    return order[sample], sampled, len(distinct)
