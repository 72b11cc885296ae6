"""The dendrogram, with its cut as a line to drag."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.hierarchy import Cut, Hierarchy
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, text
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.figures.drawing.labels import Threshold
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.arranging import (
    row_targets,
    stretches,
    with_names_beside,
    with_threshold,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.trees.branches import Branches
from fuzzy_workbench.figures.views.view import View

_FEW = 60


@dataclass(frozen=True, kw_only=True)
class TreeOptions(Settings):
    over: str = text("", "Tree", "Which threshold the tree runs along; the other stays fixed.")


def _overrides(result: Hierarchy) -> SpecOverrides:
    return {"over": {"choices": result.axes, "hidden": len(result.axes) < 2}}


def _draw(scene: Scene[Hierarchy], options: TreeOptions) -> Picture:
    result = scene.result
    cut = result.whole_cut(options.over)
    order, x = cut.tree.order, _level_axis(cut)
    clusters, places = result.labels[order], np.arange(len(order), dtype=float)
    names = scene.remember("names", (cut.tree, result.table), lambda: result.table.objects[order])
    y = Axis.of_names(names, downwards=True)
    base, own = np.full(len(order), x.span[0]), scene.groups(clusters)
    attached, runs = np.zeros(len(order), bool), clusters
    if result.attached.any():
        # The branches show the cut as it is, in which these objects stand apart.
        attached, runs = result.attached[order], result.cut_labels[order]
        clusters = np.where(attached, -1, clusters)
    marks = [
        _bands(scene, clusters, x.span[0], cut.level),
        *_branches(scene, cut, scene.groups(clusters), runs, x),
    ]
    size = min(8, 1 + 150 / len(order))
    if len(order) <= _FEW:
        marks.append(Points(base[~attached], places[~attached], scene.styles, own[~attached], size))
    if attached.any():
        strays = base[attached], places[attached], scene.styles, own[attached]
        marks.append(Points(*strays, max(4, size), hollow=True))
    symbol = "height" if "height" in result.axes else cut.tree.axis.split()[-1]
    level = f"{symbol} = {number_text(cut.level, 8 if cut.tree.falling else 4)}"
    panel = with_threshold(
        Panel(x, y, marks, targets=row_targets(order, *sorted(x.span))),
        Threshold(cut.level, level),
        x.span,
        lambda at: result.parameters_on_whole_tree(at, options.over),
    )
    legend = scene.cluster_keys("point" if len(order) <= _FEW else "line")
    if scene.names_in_place:
        panel = with_names_beside(scene, panel, clusters)
        line = Key("Threshold", GroupStyle(scene.theme.ink, dash=1), "line", shorter=["Threshold"])
        legend = [*scene.other_keys(legend), line]
    if attached.any():
        legend.append(Key(f"Attached ({attached.sum():,})", GroupStyle(scene.theme.muted), "ring"))
    if cut.is_past_corner(cut.tree.heights).any():
        other = "β rises" if cut.tree.falling else "α falls"
        legend.append(Key(f"Joins if {other} too", GroupStyle(scene.theme.grey, dash=2), "line"))
    subtitle = scene.byline
    if apart := np.count_nonzero(np.isnan(cut.tree.joins)):
        subtitle += f" · {apart + 1:,} trees, kept apart by the other threshold"
    return Picture(scene.headline, [panel], subtitle, legend)


def _level_axis(cut: Cut) -> Axis:
    """From just before the first join to just past the last, and always holding the cut."""
    joins = cut.tree.joins[~np.isnan(cut.tree.joins)]
    low, high = Axis.around(joins, np.array([cut.level]), margin=0.12).span
    air = 0.02 * (high - low)
    low = max(low, -air)
    span = (min(high, 1 + air), low) if cut.tree.falling else (low, high)
    return Axis(span, cut.tree.axis, zooms=False, spare=(6, 0))


def _bands(scene: Scene[Hierarchy], clusters: Ints, base: float, level: float) -> Mark:
    """A tint behind each coloured cluster."""
    starts, stops = stretches(clusters)
    colored = np.append(scene.slots, -1)[clusters[starts]] >= 0
    left, right = (np.full(colored.sum(), end) for end in sorted((base, level)))
    groups = scene.groups(clusters[starts[colored]])
    low, high = starts[colored].astype(float) - 0.44, stops[colored].astype(float) - 0.56
    return Boxes(left, low, right, high, scene.styles, groups, 0.09, 0)


def _branches(
    scene: Scene[Hierarchy], cut: Cut, groups: Ints, clusters: Ints, x: Axis
) -> list[Mark]:
    tree, leaves = cut.tree, len(clusters)
    nodes = scene.remember("branches", tree, partial(Branches.of, tree))

    def level(heights: Floats) -> Floats:
        return np.clip(1 - heights if tree.falling else heights, min(x.span), max(x.span))

    start, stop, real = level(nodes.start), level(nodes.stop), nodes.start < np.inf
    inside = clusters[nodes.first] == clusters[nodes.last]
    # A cluster's stem keeps its colour up to the cut.
    turn = np.where(
        inside, np.clip(cut.level, np.minimum(start, stop), np.maximum(start, stop)), start
    )
    # A line for each node's stem, then one across each join: rows of x0, y0, x1 and y1.
    joins, ends = slice(leaves, None), nodes.place[nodes.children].T
    across = np.array([start[joins], ends[0], start[joins], ends[1]])
    below = np.hstack([[start, nodes.place, turn, nodes.place], across])
    above = np.hstack([[turn, nodes.place, stop, nodes.place], across])

    width = float(np.interp(leaves, (20, _FEW, 500), (2.4, 1.5, 0.8)))
    grey, stems = Stroke(scene.theme.grey, width * 0.75), real & (turn != stop)
    far = cut.is_past_corner(np.append(nodes.stop, nodes.start[joins]))
    shown = np.append(stems, (real & ~inside)[joins] | far[len(stems) :])
    layers = [(above, shown & ~far, grey), (above, shown & far, replace(grey, dash=2))]
    node_groups = np.where(inside, groups[nodes.first], -1)
    line_groups = np.append(node_groups, node_groups[joins])
    for group in reversed(np.flatnonzero(np.bincount(groups)).tolist()):
        style = scene.styles[group]
        layers.append((below, line_groups == group, Stroke(style.color, width, style.dash)))
    picked = ((lines.compress(own, axis=1), stroke) for lines, own, stroke in layers)
    return [Segments(x0, y0, x1, y1, stroke) for (x0, y0, x1, y1), stroke in picked]


DENDROGRAM = View(
    name="dendrogram",
    title="Dendrogram",
    help="The levels at which objects join. The dashed line is the threshold.",
    hint="Drag the dashed line; scroll to zoom in on the names",
    result=Hierarchy,
    by_pairs=True,
    draw=_draw,
    options=TreeOptions,
    axis_options={"x": ("over",)},
    spec_overrides=_overrides,
)
