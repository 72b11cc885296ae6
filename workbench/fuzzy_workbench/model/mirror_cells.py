"""Keeps a ready-made matrix symmetric while it is edited."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.data.table import Table


def with_mirrors(before: Table, after: Table, rows: Ints, columns: Sequence[int]) -> Table:
    """`after`, in which the mirror of each edited cell has followed it if the two were equal.

    A mirror that was edited too stays as it is, and so does the blank half beside a triangle.
    """
    row_of = {name: row for row, name in enumerate(before.objects)}
    column_of = {name: column for column, name in enumerate(before.attributes)}
    rows = rows[[name in column_of for name in before.objects[rows]]]
    columns = [column for column in columns if before.attributes[column] in row_of]
    cells = np.meshgrid(rows, np.array(columns, np.int64))
    mirror_columns, mirror_rows = np.meshgrid(
        np.array([column_of[name] for name in before.objects[rows]], np.int64),
        np.array([row_of[before.attributes[column]] for column in columns], np.int64),
    )
    old, old_mirrors = before.values[*cells], before.values[mirror_rows, mirror_columns]
    follows = np.asarray(np.isclose(old, old_mirrors, 1e-9, 0, equal_nan=True).all(axis=2))
    follows &= ~(np.isin(mirror_rows, rows) & np.isin(mirror_columns, columns))
    blank = np.isnan(old).all(axis=2)
    if (follows & blank).any() and _is_triangle(before, column_of):
        follows &= ~blank
    if not follows.any():
        return after
    sources = cells[0][follows], cells[1][follows]
    targets = mirror_rows[follows], mirror_columns[follows]
    values, typos = after.values.copy(), dict(after.typos)
    values[targets] = values[sources]
    if typos:
        for row, column, to_row, to_column in np.transpose([*sources, *targets]).tolist():
            typos.pop((to_row, to_column), None)
            if (row, column) in typos:
                typos[to_row, to_column] = typos[row, column]
    return replace(after, values=values, typos=typos)


def _is_triangle(table: Table, column_of: dict[str, int]) -> bool:
    """Whether no pair of objects has a value both ways round."""
    rows = [row for row, name in enumerate(table.objects) if name in column_of]
    block = np.ix_(rows, [column_of[name] for name in table.objects[rows]])
    filled = ~np.isnan(table.values[..., 0][block])
    return not np.triu(filled & filled.T, 1).any()
