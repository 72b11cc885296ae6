"""What every c-means fit starts from: the points, a sample of them, and the number of clusters."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.shared_parameters import arranged
from fuzzy_algorithms.data.object_names import rows_named
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.memory import Memory, Value, remembered
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import MAX_CLUSTERS, CMeansParameters
from fuzzy_algorithms.methods.cmeans.embedding import embedded
from fuzzy_algorithms.methods.cmeans.engine import Rule, Trace, uncompiled_if_tiny
from fuzzy_algorithms.methods.cmeans.partition import Run
from fuzzy_algorithms.methods.cmeans.space import Space, points_at, sample_rows
from fuzzy_algorithms.methods.cmeans.starts import Start, distinct_rows, farthest_first
from fuzzy_algorithms.wording import count_of, one_line

MAX_MEMBERSHIPS = 40_000_000
MAX_CENTER_VALUES = 100_000
MAX_HISTORY_VALUES = 30_000_000
START_SAMPLE = 5000
_PREVIEW_FROM_VALUES = 200_000
# Squared distances to a centre farther out would overflow.
_FARTHEST = 1e120


@dataclass(frozen=True, eq=False)
class FitContext:
    """sampled: the points that starts are chosen on, which are `rows` of the table.

    given: the user's own start, completed. chosen: the parameters that were settled here.
    may_leap: the table is so large that speed counts for more than showing each plain iteration.
    """

    prepared: Prepared
    space: Space
    rows: Ints
    sampled: Floats
    count: int
    given: Start | None
    chosen: Mapping[str, Any]
    remarks: tuple[str, ...]
    may_leap: bool

    @property
    def is_sampled(self) -> bool:
        return self.sampled.shape[1] < len(self.prepared.table)

    @property
    def is_worth_a_preview(self) -> bool:
        return self.prepared.table.values.size >= _PREVIEW_FROM_VALUES

    def run(self, parameters: CMeansParameters, rule: Rule, trace: Trace, start_rows: Ints) -> Run:
        return Run(self.prepared, parameters, self.space, rule, trace, start_rows, self.remarks)

    def kept_start(self, key: object, search: Callable[[], Value]) -> Value:
        """One start is kept for each number of clusters, so stepping back needs no search."""
        starts: Memory = self.prepared.remember("starts", self.space, dict)
        return remembered(starts, str(self.count), key, search)


@contextmanager
def fit_context(
    prepared: Prepared, parameters: CMeansParameters, monitor: Monitor
) -> Iterator[FitContext]:
    table = prepared.table
    asked = parameters.clusters or len(parameters.start_rows)
    _check_limits(table, min(asked or 2, len(table)), parameters.max_iterations)
    runs = 1 if parameters.start_rows or parameters.start_centers else parameters.restarts
    with uncompiled_if_tiny(len(table), table.values[0].size, (asked or 3) * runs):
        embedding = embedded(prepared, parameters, monitor)
        prepared, space, remarks = embedding.prepared, embedding.space, embedding.remarks
        table, given = prepared.table, _given_start(prepared, parameters)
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
            given = _completed(given, space, count, monitor)
            remarks += given.remarks
        elif len(rows) < len(table):
            remarks += (f"The start was chosen on a sample of {len(rows):,} objects.",)
        chosen = {**embedding.chosen, "clusters": count}
        may_leap = parameters.is_guarded and len(rows) < len(table) and not given
        yield FitContext(prepared, space, rows, sampled, count, given, chosen, remarks, may_leap)


def _check_limits(table: Table, clusters: int, iterations: int) -> None:
    center_values = clusters * table.values[0].size
    for count, limit, product in (
        (clusters, MAX_CLUSTERS, "The number of clusters"),
        (len(table) * clusters, MAX_MEMBERSHIPS, "Objects × clusters"),
        (center_values, MAX_CENTER_VALUES, "Clusters × numbers per object"),
        (center_values * iterations, MAX_HISTORY_VALUES, "Iterations × numbers in the centres"),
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


def _given_start(prepared: Prepared, parameters: CMeansParameters) -> Start | None:
    """The user's own start, if any, with its centres still shaped and scaled like table rows."""
    table = prepared.table
    if parameters.start_centers:
        numbers, each = np.array(parameters.start_centers), table.values[0].size
        if len(numbers) % each:
            raise InputError(
                f"Each starting centre needs {each:,} numbers, but there are {len(numbers):,} "
                "in all."
            )
        return Start(numbers.reshape(-1, *table.values.shape[1:]))
    rows = np.array([_row_named(prepared, name) for name in parameters.start_rows], np.int64)
    return Start(table.values[rows], rows) if len(rows) else None


def _completed(given: Start, space: Space, count: int, monitor: Monitor) -> Start:
    """`count` distinct centres: far objects fill gaps, and replace repeats, which never part."""
    offered = space.to_points(given.centers[:count])
    if np.abs(offered).max() > _FARTHEST:
        raise InputError("A starting centre is too far from the table's values.")
    kept = np.sort(np.unique(offered, axis=0, return_index=True)[1])
    free = np.setdiff1d(np.arange(count), kept)
    centers, rows = np.empty((count, len(space.points))), np.empty(count, np.int64)
    rows[free] = farthest_first(space.points, offered[kept], len(free), monitor)
    centers[kept], centers[free] = offered[kept], space.points.T[rows[free]]

    remarks = []
    if len(given.centers) != count:
        found = count_of(len(given.centers), "centre")
        remedy = "far objects make up the rest" if len(offered) < count else "the first were used"
        remarks.append(f"The start has {found} for {count} clusters, so {remedy}.")
    if len(kept) < len(offered):
        remarks.append("Some starting centres were equal, so the repeats moved to far objects.")
    if not len(given.rows):
        return Start(centers, remarks=tuple(remarks))
    rows[kept] = given.rows[kept]
    return Start(centers, rows, tuple(remarks))


def _row_named(prepared: Prepared, name: str) -> int:
    rows = rows_named(prepared.source, name, prepared.rows)
    if len(rows) != 1:
        found = f"{len(rows):,} objects have" if len(rows) else "no object in use has"
        raise InputError(f"Cannot start from “{one_line(name)}”: {found} that name.")
    return int(rows[0])
