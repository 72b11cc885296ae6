"""The rows, best first."""

import numpy as np

from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.cell_texts import height_for
from fuzzy_workbench.figures.drawing.labels import Labels, text_room
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.arranging import row_targets
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_ROWS = 15


def index_label(result: Ranking) -> str:
    lowest_wins = result.parameters.index == "vikor"
    return f"{result.index_title} ({'lower' if lowest_wins else 'higher'} is better)"


def _draw(scene: Scene[Ranking], options: Settings) -> Picture:
    result, theme = scene.result, scene.theme
    rows, objects = result.order[:_MOST_ROWS], result.table.objects
    index, places = result.index[rows], np.arange(len(rows), dtype=float)
    looks, firsts = (
        [GroupStyle(theme.grey), GroupStyle(theme.accent)],
        (result.ranks[rows] == 1).astype(int),
    )
    low, high = min(0, index.min()), 1 if 0 < index.max() <= 1 else index.max()
    marks: list[Mark]
    if result.parameters.index != "vikor" and index.min() >= 0:
        marks = [Boxes(0 * index, places - 0.34, index, places + 0.34, looks, firsts, 0.8, 0)]
    else:
        # Bars from 0 would give the winner the shortest.
        low -= 0.04 * (high - low)
        guides = Segments(low, places, index, places, Stroke(theme.border, 1.5))
        marks = [guides, Points(index, places, looks, firsts, 14)]
    numbers = [f"{value:z.3f}" for value in index.tolist()]
    marks.append(Labels(index, places, numbers, theme.ink, [(0, 0.5)], 8, bold=True))
    span = low, high if high > low else low + 1
    panel = Panel(
        Axis(span, index_label(result), zooms=False, spare=(0, text_room(numbers) + 20)),
        Axis.of_names([f"{result.ranks[row]}. {objects[row]}" for row in rows], downwards=True),
        marks,
        tallest=height_for(len(rows)),
        targets=row_targets(rows, *span),
    )
    title, subtitle = result.summary(), scene.settings_line
    if np.count_nonzero(result.ranks <= 2) == 2 > firsts.sum():
        title += f", ahead of {one_line(objects[rows[1]])}"
    if len(rows) < len(objects):
        subtitle += f" · The first {len(rows)} are shown"
    return Picture(title, [panel], subtitle)


RANKING = View(
    name="ranking",
    title="Ranking",
    help="The rows, best first.",
    hint="Move a weight's slider, and the ranking follows",
    result=Ranking,
    draw=_draw,
    listing="Ranking",
)
