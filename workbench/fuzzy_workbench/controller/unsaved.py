"""What counts as unsaved work."""

from dataclasses import fields, replace

import numpy as np

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.projects.project_file import Tab
from fuzzy_workbench.model.document import Document

_MOST_COMPARED = 200_000


def is_unsaved(document: Document, saved: Tab | None) -> bool:
    """`saved` is the document in the project's file, if it is there; then its plots count too."""
    state, kept = document.state, document.baseline
    if kept is None or not _is_same(state.table, kept.table):
        return True
    if replace(state, table=kept.table) != kept:
        return True
    # Colour slots follow from the result, and are no choice of the user's.
    return (
        saved is not None and replace(document.viewing, slots=saved.viewing.slots) != saved.viewing
    )


def _is_same(table: Table, other: Table) -> bool:
    """Undoing an edit gives a new table with the old content. A large one counts as changed."""
    names = (each.name for each in fields(table) if each.name != "values")
    if not all(getattr(table, name) is getattr(other, name) for name in names):
        return False
    return table.values is other.values or (
        table.values.size <= _MOST_COMPARED
        and np.array_equal(table.values, other.values, equal_nan=True)
    )
