"""Starts that the user gives, as named objects or as centres."""

import numpy as np

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.object_names import rows_named
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import CMeansParameters
from fuzzy_algorithms.methods.cmeans.space import Space
from fuzzy_algorithms.methods.cmeans.starts import Start, farthest_first
from fuzzy_algorithms.wording import count_of, one_line

# Squared distances to a centre farther out would overflow.
_FARTHEST = 1e120


def given_start(prepared: Prepared, parameters: CMeansParameters) -> Start | None:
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


def completed(given: Start, space: Space, count: int, monitor: Monitor) -> Start:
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
