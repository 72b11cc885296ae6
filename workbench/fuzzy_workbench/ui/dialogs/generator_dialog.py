"""The dialog that makes up a table with known clusters."""

from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.synthetic import Recipe, generate
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.figures.views.scene import slot_styles
from fuzzy_workbench.model.colors import SLOTS, Coloring
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.table_maker import TableMakerDialog
from fuzzy_workbench.ui.plots.canvas import Canvas
from fuzzy_workbench.ui.widgets.plain_text import size_of

_MOST_DRAWN = 5000
_MOST_KEYS = 12
_ABOUT = "Clusters on a circle, with the true cluster as the label."


class GeneratorDialog(TableMakerDialog[tuple[Table, Picture]]):
    def __init__(self, context: Context) -> None:
        make = partial(_generate, context.themes.theme)
        super().__init__(context, "Generate a table", _ABOUT, Recipe, make)
        self.canvas = Canvas(context.controller, context.themes)
        self.card.setContentsMargins(3, 3, 3, 3)
        self.card.addWidget(self.canvas)
        self.overrides = {"seed": {"slider": None}}
        self.change({})

    def show_made(self, made: tuple[Table, Picture]) -> State:
        table, picture = made
        self.canvas.show_pictures([picture])
        return State.of("Generated", table)

    def done(self, result: int) -> None:
        self.canvas.release()
        super().done(result)


def _generate(theme: Theme, recipe: Recipe) -> tuple[Table, Picture]:
    table = generate(recipe)
    rows = np.arange(0, len(table), 1 + len(table) // _MOST_DRAWN)
    clusters = rows // recipe.size
    groups = np.where(clusters < recipe.clusters, clusters % SLOTS, SLOTS)
    styles = slot_styles(theme, Coloring())
    (across, x_name), (up, y_name) = _coordinates(table, rows)
    marks: list[Mark]
    if table.kind.is_range:
        marks = [Boxes(across[:, 0], up[:, 0], across[:, 1], up[:, 1], styles, groups, 0.08, 0.6)]
    else:
        marks = [Points(across, up, styles, groups, 6, 0.8)]
    if table.part_names == ("μ", "ν") and recipe.attributes == 1:
        marks.append(Segments(0, 1, 1, 0, Stroke(theme.grey, 1)))
    panel = Panel(Axis.around(across, label=x_name), Axis.around(up, label=y_name), marks)
    listed = range(recipe.clusters if recipe.clusters <= _MOST_KEYS else 0)
    legend = [Key(f"C{cluster + 1}", styles[cluster]) for cluster in listed]
    if strays := len(table) - recipe.clusters * recipe.size:
        legend.append(Key(f"Noise and outliers ({strays:,})", styles[-1]))
    sampled = f"{len(rows):,} evenly spaced objects are drawn." if len(rows) < len(table) else ""
    return table, Picture(size_of(table), [panel], sampled, legend)


def _coordinates(table: Table, rows: Ints) -> list[tuple[Floats, str]]:
    """Two named coordinates: the first and the middle attribute, which see the circle squarely."""
    count, names, parts = len(table.attributes), table.attributes, table.part_names
    if not table.kind.is_range:
        second = (count // 2, 0) if count > 1 else (0, 1)
        return [
            (table.values[rows, at, p], f"{names[at]}: {parts[p]}") for at, p in ((0, 0), second)
        ]
    if count == 1:
        return [(table.values[rows, 0], names[0]), (rows[:, None] + [0.7, 1.3], "Row")]
    return [(table.values[rows, at], names[at]) for at in (0, count // 2)]
