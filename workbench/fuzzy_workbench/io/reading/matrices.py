"""Tells a matrix of distances or similarities from a table of observations."""

import numpy as np

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.reading.notes import question


def refuse_matrix(table: Table) -> None:
    count = len(table)
    if count != len(table.attributes) or count < 3 or table.categories:
        return
    named = len(set(table.attributes)) == count and set(table.objects) == set(table.attributes)
    values = table.values
    if named:
        values = values[:, np.argsort(table.attributes)][np.argsort(table.objects)]
    above = np.triu_indices(count, 1)
    upper, lower, diagonal = values[above], values[above[::-1]], values[np.diag_indices(count)]
    is_mirrored = np.isnan(upper).all() or np.isnan(lower).all() or np.array_equal(upper, lower)
    is_even = np.isnan(diagonal).all() or (
        (diagonal == diagonal[0]).all() and diagonal[0, 0] in (0, 1)
    )
    if (named and (is_even or is_mirrored)) or (
        is_even and is_mirrored and (lower != lower[0]).any()
    ):
        cause = (
            "This is a matrix of distances or similarities between objects. The methods need a "
            "table of objects and attributes."
        )
        raise question(cause, "kind", {table.kind.name: "Take its columns as attributes"})
