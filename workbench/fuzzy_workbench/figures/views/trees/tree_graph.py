"""The minimum spanning tree, with the edges that the threshold cuts."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.alpha_beta.closure import NO_LINK, SpanningTree, spanning_tree
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.measures.printed_tables import printed
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.trees.closure_steps import MOST_PRINTED, similarity_matrix
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.io.writing.formatted_table import format_table

_MOST_NUMBERED = 30
_THIN = 0.35


def _places(tree: SpanningTree) -> tuple[Floats, Floats]:
    """Each branch has a wedge in proportion to its leaves, so no two edges cross."""
    count, edges = len(tree.children) + 1, list(zip(tree.parents, tree.children, strict=True))
    is_leaf = np.bincount([*tree.parents, *tree.children], minlength=count) < 2
    leaves = 1.0 * is_leaf
    for parent, child in edges[::-1]:
        leaves[parent] += leaves[child]
    places, starts = np.zeros(count, complex), np.zeros(count)
    for parent, child in edges:
        starts[child], wedge = starts[parent], 2 * np.pi * leaves[child] / leaves[0]
        starts[parent] += wedge
        places[child] = places[parent] + np.exp(1j * (starts[child] + wedge / 2))
    # Turned so that it is longest across the page.
    places -= places.mean()
    places *= np.exp(-0.5j * np.angle((places**2).sum()))
    # A long thin tree is bent into an arch, by a map that keeps the angles between its edges.
    if (thinness := 1 - np.ptp(places.imag) / (_THIN * np.ptp(places.real) or 1)) > 0 and count > 2:
        bend = min(1.6 * np.pi * thinness**0.5 / np.ptp(places.real), np.pi / 4)
        places = 1j * np.exp(-1j * bend * (places - (places.real.min() + places.real.max()) / 2))
    return places.real.round(9), places.imag.round(9)


def _draw(scene: Scene[AlphaBeta], options: Settings) -> Picture:
    (matrix, note), result, theme = similarity_matrix(scene), scene.result, scene.theme
    tree, names, measure = spanning_tree(matrix), result.table.objects, result.measure
    (x, y), (a, b, similarities) = _places(tree), tree
    holds, cut = similarities >= result.alpha, GroupStyle(theme.muted, dash=1)
    values = [printed(value) for value in measure.as_printed(1 - similarities)]
    blocked, none = similarities == NO_LINK, GroupStyle(theme.grey, dash=2)
    values = np.where(blocked, "no link", values).tolist()
    severed = ~holds & ~blocked
    width = 2 if len(x) <= _MOST_NUMBERED else 0.8
    marks: list[Mark] = [
        Segments(x[a[own]], y[a[own]], x[b[own]], y[b[own]], stroke)
        for own, stroke in (
            (holds, Stroke(theme.ink, width)),
            (severed, Stroke(cut.color, 1.4, 1)),
            (blocked, Stroke(none.color, 1.4, 2)),
        )
    ]
    size = float(np.clip(2 + 300 / len(x), 6, 13))
    middles = (x[a] + x[b]) / 2, (y[a] + y[b]) / 2
    marks += [
        Labels(*middles, values, theme.muted, plate=theme.background, most=_MOST_NUMBERED),
        Points(x, y, scene.looks, scene.groups(result.labels), size),
    ]
    across, up = (Axis.around(each, margin=0) for each in (x, y))
    panel = Panel(
        Axis(across.span, bare=True, grid=False, spare=(60, 60)),
        Axis(up.span, bare=True, grid=False, spare=(30, 30)),
        marks,
        targets=Targets(x, y, x, y),
    )
    level = number_text(round(float(measure.as_printed(np.array(1 - result.alpha))), 10))
    title = f"The minimum spanning tree, cut at α = {number_text(result.alpha)}"
    if not measure.similarity:
        title += f" (d = {level})"
    note = note.replace(", as 1 − d", "")
    listed = format_table(tree.listing(names, measure, result.alpha), slice(None), 4)
    table = replace(listed, title=title, note=note)
    legend = [*scene.cluster_keys(), *[Key("Cut edge", cut, "line")] * int(severed.any())]
    legend += [Key("No link", none, "line")] * int(blocked.any())
    return Picture(
        title, [panel], note, legend, tables=([table] if 1 < len(names) <= MOST_PRINTED else [])
    )


SPANNING_TREE = View(
    name="spanning-tree",
    title="Spanning tree",
    help="The minimum spanning tree. Taking out the edges below α leaves the clusters.",
    hint="Click or drag to select",
    result=AlphaBeta,
    by_pairs=True,
    draw=_draw,
    in_report=False,
)
