"""The cluster colour of the rows in sight."""

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.results import Clustering
from fuzzy_workbench.controller.analysis import Outcome
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.figures.views.scene import slot_styles
from fuzzy_workbench.ui.editor.grid_view import RowColors


def row_colors(
    outcome: Outcome, rows_are: str, theme: Theme, order: Ints | None = None
) -> RowColors | None:
    """rows_are: as in a `Listing`, or "source" for the rows of the document's table.

    order: for a listing that is sorted, the row that each of its rows was before.
    """
    result = outcome.result
    if not isinstance(result, Clustering) or rows_are == "other":
        return None

    def colors(rows: range) -> list[str]:
        places = shown = np.arange(rows.start, rows.stop)
        if rows_are == "source":
            places = result.prepared.positions_of(shown)
            shown = result.prepared.rows[places]
        elif order is not None:
            places = order[shown]
        clusters = places if rows_are == "clusters" else result.labels[places]
        styles = slot_styles(theme, outcome.coloring)
        found = {
            row: styles[outcome.coloring.slots[cluster]].color
            for row, cluster in zip(shown.tolist(), clusters.tolist(), strict=True)
            if 0 <= cluster < len(outcome.coloring.slots)
        }
        return [found.get(row, "") for row in rows]

    return colors
