"""The links that make α–β clusters: all that meet the thresholds, or the spanning tree."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.parameters import Settings, choice
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.alpha_beta.closure import NO_LINK, SpanningTree, spanning_tree
from fuzzy_algorithms.wording import count_of, number_text
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.measures.printed_tables import printed
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.trees.matrix import (
    MOST_PRINTED,
    ordered_degrees,
    similarity_matrix,
)
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.io.writing.formatted_table import format_table

_MOST_OBJECTS = 100
_MOST_NAMED = 25
_MOST_BOWED = 700
_MOST_NUMBERED = 30
_THIN = 0.35


@dataclass(frozen=True, kw_only=True)
class NettingOptions(Settings):
    form: str = choice(
        "graph",
        "As",
        "How the linked pairs are shown.",
        {"graph": "Graph", "triangle": "Netting triangle"},
    )


def _draw_netting(scene: Scene[AlphaBeta], options: NettingOptions) -> Picture:
    result = scene.result
    rows, similarity, divergence = ordered_degrees(scene, _MOST_OBJECTS)
    linked = (similarity >= result.alpha) & (divergence <= result.beta)
    panel = (_graph if options.form == "graph" else _triangle)(scene, rows, linked)
    title = count_of(int(np.tril(linked, -1).sum()), "linked pair")
    if len(rows) < len(result.table):
        title += f" among {len(rows)} evenly spaced objects"
    return Picture(title, [panel], scene.settings_line, scene.cluster_keys())


def _graph(scene: Scene[AlphaBeta], rows: Ints, linked: Bools) -> Panel:
    angles = 2 * np.pi * np.arange(len(rows)) / len(rows)
    x, y, groups = np.sin(angles), np.cos(angles), scene.groups(scene.result.labels[rows])
    a, b = np.nonzero(np.tril(linked, -1))
    width, opacity = (2.2, 0.9) if len(a) < 60 else (1, 0.35)
    bows = _bows((x + 1j * y)[a], (x + 1j * y)[b], len(rows) > _MOST_NAMED)
    marks: list[Mark] = []
    for group in np.unique(groups[a]).tolist():
        own, style = groups[a] == group, scene.styles[group]
        xs, ys = bows[:, own].real, bows[:, own].imag
        stroke = Stroke(style.color, width, style.dash, opacity)
        marks.append(Segments(xs[:-1], ys[:-1], xs[1:], ys[1:], stroke))
    size = float(np.clip(2 + 300 / len(rows), 4, 13))
    marks.append(Points(x, y, scene.styles, groups, size))
    longest = max(map(len, scene.result.table.objects[rows])) if len(rows) <= _MOST_NAMED else 0
    room = 20 + 6 * min(longest, 20)
    across, up = (Axis((-1, 1), bare=True, spare=(each, each)) for each in (room, 28))
    return Panel(across, up, marks, aspect=1, targets=Targets(x, y, x, y, rows))


def _bows(starts: np.ndarray, stops: np.ndarray, crowded: bool) -> np.ndarray:
    """Points along each link, as x + iy. Straight links between close neighbours would hide."""
    bowed = crowded and len(starts) <= _MOST_BOWED
    along = np.linspace(0, 1, 7 if bowed else 2)[:, None]
    depth = 1.6 * np.minimum(abs(stops - starts), 0.5) * along * (1 - along)
    return np.asarray((starts + along * (stops - starts)) * (1 - depth))


def _triangle(scene: Scene[AlphaBeta], rows: Ints, linked: Bools) -> Panel:
    """Objects on the diagonal, in table order. A star's two lines lead to the objects it ties."""
    order = np.argsort(rows)
    rows, places = rows[order], np.arange(len(rows), dtype=float)
    groups = scene.groups(scene.result.labels[rows])
    down, across = np.nonzero(np.tril(linked[np.ix_(order, order)], -1))
    stroke, size = Stroke(scene.theme.grey, 1), float(np.clip(260 / len(rows), 3, 16))
    stars = [replace(style, symbol="star") for style in scene.styles]
    marks: list[Mark] = [
        Segments(across, across, across, down, stroke),
        Segments(across, down, down, down, stroke),
        Points(places[across], places[down], stars, groups[down], size),
        Points(places, places, scene.styles, groups, 0.8 * size),
    ]
    names = scene.result.table.objects[rows]
    x, y = Axis.of_names(names), Axis.of_names(names, downwards=True)
    return Panel(
        x, y, marks, aspect=1, targets=Targets(places, places, places, places, rows, named=False)
    )


NETTING = View(
    name="netting",
    title="Linked pairs",
    help="The pairs that meet both thresholds. A cluster is all that the links tie together.",
    hint="Click or drag to select",
    result=AlphaBeta,
    by_pairs=True,
    draw=_draw_netting,
    options=NettingOptions,
)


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
        Points(x, y, scene.styles, scene.groups(result.labels), size),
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
    legend = scene.cluster_keys()
    if severed.any():
        legend.append(Key("Cut edge", cut, "line"))
    if blocked.any():
        legend.append(Key("No link", none, "line"))
    tables = [table] if 1 < len(names) <= MOST_PRINTED else []
    return Picture(title, [panel], note, legend, tables=tables)


SPANNING_TREE = View(
    name="spanning-tree",
    title="Spanning tree",
    help="The minimum spanning tree. Taking out the edges below α leaves the clusters.",
    hint="Click or drag to select",
    result=AlphaBeta,
    by_pairs=True,
    draw=_draw,
)
