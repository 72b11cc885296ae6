"""What counts as unsaved work."""

from dataclasses import fields, replace

import numpy as np

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.projects.contents import Tab
from fuzzy_workbench.model.document import Document

_MOST_COMPARED = 200_000


def is_unsaved(document: Document, saved: Tab | None) -> bool:
    """`saved` is the document in the project's file, if it is there; then its plots count too."""
    state, baseline = document.state, document.baseline
    if baseline is None or not _is_same(state.table, baseline.table):
        return True
    if replace(state, table=baseline.table) != baseline:
        return True
    return saved is not None and document.viewing != saved.viewing


def _is_same(table: Table, other: Table) -> bool:
    """Undoing an edit gives a new table with the old content. A large one counts as changed."""
    for each in fields(table):
        one, two = getattr(table, each.name), getattr(other, each.name)
        if one is two:
            continue
        if table.values.size > _MOST_COMPARED or type(one) is not type(two):
            return False
        if not (
            np.array_equal(one, two, one.dtype == float)
            if isinstance(one, np.ndarray)
            else one == two
        ):
            return False
    return True
