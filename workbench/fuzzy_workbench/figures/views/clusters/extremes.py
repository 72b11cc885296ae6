"""Marks on the objects that are drawn at a winsorised value, and not at their own."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.data.notation import value_text
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_workbench.figures.drawing.labels import BESIDE, Labels
from fuzzy_workbench.figures.drawing.picture import Key, Mark, Picture
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.theme import GroupStyle, Theme
from fuzzy_workbench.figures.views.clusters.projection import Direction

_TRIANGLES = "t3", "t2", "t", "t1"  # pointing left, right, down and up
_MOST_WRITTEN = 12


def with_extremes(
    picture: Picture, prepared: Prepared, both: tuple[Direction, Direction], theme: Theme
) -> Picture:
    """A triangle points to where each really lies. On an attribute's axis, its value is written."""
    if prepared.unclipped is None or not len(rows := np.flatnonzero(prepared.extreme_rows)):
        return picture
    own, drawn = prepared.unclipped[rows], prepared.table.values[rows]
    shifts = np.array([np.nan_to_num(own - drawn) * each.weights for each in both])
    sizes = abs(shifts).sum(axis=(2, 3))
    x, y = (each.middles(drawn) if each.weights.any() else rows + 1.0 for each in both)
    styles, marks = [GroupStyle(theme.ink, each) for each in _TRIANGLES], list[Mark]()
    for axis, direction in enumerate(both):
        moved = sizes[axis] > 0
        if direction.column is None:  # both principal axes move it, and one triangle will do
            moved &= sizes.argmax(axis=0) == axis
        if not moved.any():
            continue
        pointing = 2 * axis + (shifts[axis, moved].sum(axis=(1, 2)) > 0)
        marks.append(Points(x[moved], y[moved], styles, pointing, size=17, hollow=True))
        if direction.column is not None and moved.sum() <= _MOST_WRITTEN:
            cells = own[moved, direction.column]
            texts = [value_text(prepared.table.kind, cell, 4) for cell in cells]
            labels = Labels(x[moved], y[moved], texts, theme.ink, BESIDE, 7, plate=theme.background)
            marks.append(labels)
    if not marks:
        return picture
    key = Key("Extreme: lies further out", styles[-1], "ring")
    panels = [replace(panel, marks=[*panel.marks, *marks]) for panel in picture.panels]
    keys = [] if key in picture.legend else [key]
    return replace(picture, panels=panels, legend=[*picture.legend, *keys])
