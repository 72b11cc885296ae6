"""The (S, D) matrix of α–β clustering as heat maps, in dendrogram order."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.parameters import Settings, choice
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.picture import Axis, ColorScale, Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle, ink_on
from fuzzy_workbench.figures.views.arranging import (
    evenly_spaced,
    heat_scale,
    row_targets,
    stretches,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_OBJECTS = 400
_MOST_BOLD = 30
_MOST_WITH_BOTH = 6
_NAMES = {"similarity": "Similarity S", "divergence": "Divergence D"}


@dataclass(frozen=True, kw_only=True)
class MatrixOptions(Settings):
    shade: str = choice(
        "similarity", "Shade by", "The degree that colours the cells. Darker is closer.", _NAMES
    )


def ordered_degrees(scene: Scene[AlphaBeta], most: int) -> tuple[Ints, Floats, Floats]:
    """At most so many objects, evenly spaced along the dendrogram, with their S and D."""
    result = scene.result
    order = result.whole_cut().tree.order
    rows = order[evenly_spaced(len(order), most)]
    key = result.plane, rows.tobytes()
    return rows, *scene.remember("degrees", key, lambda: result.degrees(rows, rows))


def _draw(scene: Scene[AlphaBeta], options: MatrixOptions) -> Picture:
    result, theme = scene.result, scene.theme
    rows, similarity, divergence = ordered_degrees(scene, _MOST_OBJECTS)
    count = len(rows)
    paired = result.measure.symbols == "SD"
    shade = options.shade if paired else "similarity"
    shaded = similarity if shade == "similarity" else divergence
    apart = shaded[~np.eye(count, dtype=bool)] if count > 1 else shaded
    far, near = (apart.min(), apart.max())[:: 1 if shade == "similarity" else -1]
    colors = theme.heat(0.05 + 0.75 * (shaded - far) / ((near - far) or 1))
    names, places = result.table.objects[rows], np.arange(count, dtype=float)
    marks: list[Mark] = [Cells.on_names(colors)]
    if both := paired and count <= _MOST_WITH_BOTH:
        across, down = (each.ravel() for each in np.meshgrid(places, places))
        for symbol, degrees, anchor in (("S", similarity, (0.5, 1.0)), ("D", divergence, (0.5, 0))):
            texts = [f"{symbol} {number_text(degree)}" for degree in degrees.ravel()]
            marks.append(
                Labels(across, down, texts, ink_on(colors).ravel(), [anchor], room=(1, 0.5))
            )
    else:
        marks.append(CellTexts(colors, lambda row, column: number_text(shaded[row, column])))
    marks += _blocks(scene, result.labels[rows], bold=count <= _MOST_BOLD)

    def tip(pointer: Pointer) -> str:
        a, b = (nearest_place(place, count) for place in (pointer.y, pointer.x))
        s, d = float(similarity[a, b]), float(divergence[a, b])
        verdict = "linked" if s >= result.alpha and d <= result.beta else "not linked"
        pair = f"{one_line(names[a])} and {one_line(names[b])}"
        divergent = f", D = {number_text(d)}" if paired else ""
        return f"{pair}: {verdict}\nS = {number_text(s)}{divergent}"

    panel = Panel(
        Axis.of_names(names),
        Axis.of_names(names, downwards=True),
        marks,
        aspect=1,
        targets=row_targets(rows, -0.5, count - 0.5),
        tip=tip,
    )
    scale = heat_scale(theme, _NAMES[shade], number_text(far), number_text(near), (0.05, 0.8))
    title = "Similarity S and divergence D" if both else _NAMES[shade]
    if count < len(result.table):
        title += f" of {count} evenly spaced objects"
    legend: list[Key | ColorScale] = [scale, *scene.cluster_keys("bold frame")]
    return Picture(title, [panel], scene.settings_line, legend)


def _blocks(scene: Scene[AlphaBeta], clusters: Ints, bold: bool) -> list[Mark]:
    """A frame around each coloured cluster's square on the diagonal."""
    starts, stops = stretches(clusters)
    colored = scene.slots[clusters[starts]] >= 0
    inset = 0.008 * len(clusters) * bold
    low, high = starts[colored] - 0.5 + inset, stops[colored] - 0.5 - inset
    groups, width = scene.groups(clusters[starts[colored]]), 3.5 if bold else 2
    halo = [GroupStyle(scene.theme.background)]
    return [
        Boxes(low, low, high, high, halo, fill=0, width=width + 2.5),
        Boxes(low, low, high, high, scene.looks, groups, fill=0, width=width),
    ]


MATRIX = View(
    name="matrix",
    title="Similarity matrix",
    help="The similarity and divergence of every pair, in the dendrogram's order.",
    hint="Hover for a pair's degrees; scroll to zoom",
    result=AlphaBeta,
    by_pairs=True,
    draw=_draw,
    options=MatrixOptions,
    spec_overrides=lambda result: {"shade": {"hidden": result.measure.symbols != "SD"}},
)
