"""The cells of an attribute: degrees in their region, or fuzzy numbers as functions."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, text
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import Plane
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.figures.drawing.lines import Area, Curve, Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix
from fuzzy_workbench.figures.views.clusters.dragging import point_grip
from fuzzy_workbench.figures.views.clusters.object_plots import box_fill, point_size
from fuzzy_workbench.figures.views.clusters.projection import centers_of
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.bindings import Values, attribute_key

_ALL = "(all)"
_MOST_PANELS = 12
_SIZES = 8
_MOST_DRAWN = 600


@dataclass(frozen=True, kw_only=True)
class AttributeOptions(Settings):
    attribute: str = text("", "Attribute", "The attribute whose cells are shown.")

    def columns(self, table: Table) -> list[int]:
        every = range(len(table.attributes))
        return [at for at in every if self.attribute in (_ALL, attribute_key(table, at))]


def attribute_overrides(result: Clustering) -> SpecOverrides:
    names = result.table.attributes
    each = {attribute_key(result.table, at): name for at, name in enumerate(names[:500])}
    every = {_ALL: "All"} if 1 < len(names) <= _MOST_PANELS else {}
    return {"attribute": {"choices": each | every}}


def open_attribute(scene: Scene[Clustering], earlier: Values, given: Values) -> Values:
    """The one that the clusters differ in most, unless the earlier one is nearly as telling."""
    table = scene.result.table
    if not scene.result.cluster_count:
        return earlier
    shares = scene.result.portraits.shares
    keys = {attribute_key(table, at): each for at, each in shares.items() if at < 500}
    stays = keys.get(earlier.get("attribute", ""), -1) >= max(keys.values()) / 2
    return earlier if stays else {"attribute": max(keys, key=keys.__getitem__)}


def _outline(kind: Kind, plane: Plane) -> tuple[Floats, Floats]:
    if not kind.remainders:
        return np.array([0.0, 1, 1, 0, 0]), np.array([0.0, 0, 1, 1, 0]) * plane.top
    # Evenly spaced directions keep the corner of a large q round.
    turn = np.linspace(0, np.pi / 2, 2 if kind.power == 1 else 91)
    rays = np.stack([np.cos(turn), np.sin(turn)]).round(12)
    x, y = rays / np.linalg.norm(rays, kind.power, axis=0)
    return np.pad(x, 1), np.pad(y, 1)


def _cells(scene: Scene[Clustering], cells: Floats, at: Targets, shrink: bool) -> list[Mark]:
    plane, groups = scene.result.table.kind.plane, scene.groups(scene.result.labels)
    assert plane is not None
    if len(plane.across) > 1:
        fill = box_fill(len(cells))
        return [Boxes(at.left, at.bottom, at.right, at.top, scene.styles, groups, fill, 0.8)]
    size = point_size(len(cells)) - shrink
    if plane.third is None:
        return [Points(at.left, at.bottom, scene.styles, groups, size, 0.85)]
    steps = (cells[:, plane.third] * _SIZES).round()
    return [
        Points(at.left[own], at.bottom[own], scene.styles, groups[own], size * grown, 0.7)
        for step in np.unique(steps)[::-1]
        for own, grown in [(steps == step, 0.6 + 2 * step / _SIZES)]
    ]


def _draw(scene: Scene[Clustering], options: AttributeOptions) -> Picture:
    table, theme, kind = scene.result.table, scene.theme, scene.result.table.kind
    plane, columns = kind.plane, options.columns(table)
    assert plane is not None
    several, is_box = len(columns) > 1, len(plane.across) > 1
    titles = [title.partition(",")[0] for title in kind.part_titles(table.parts)]
    names = [title.split()[-1] for title in titles] if several else titles
    x = Axis((-0.04, 1.04), grid=False, label=names[plane.across[0]])
    low = min(0, plane.top)
    y = replace(x, span=(low - 0.04, low + 1.04), label=names[plane.up[0]])
    outline, panels = _outline(kind, plane), []
    for column in columns:
        cells = table.values[:, column]
        across, up = cells[:, plane.across], cells[:, plane.up]
        at = Targets(across[:, 0], up[:, 0], across[:, -1], up[:, -1])
        marks: list[Mark] = [
            Area(*outline, GroupStyle(theme.grid), 0.6),
            Curve(*outline, Stroke(theme.grey, 1)),
            *_cells(scene, cells, at, several),
        ]
        grip = None if is_box else partial(point_grip, scene, column)
        title = table.attributes[column]
        panels.append(Panel(x, y, marks, title, aspect=1, linked=True, targets=at, grip=grip))
    legend = scene.cluster_keys("box", fill=0.2) if is_box else scene.cluster_keys()
    if plane.third is not None:
        legend.append(
            Key(f"Larger: more {kind.parts[plane.third]}", GroupStyle(theme.muted), "ring")
        )
    subtitle = scene.byline
    if kind.has_power:
        subtitle = f"{subtitle} · q = {kind.power:g}"
    return Picture(scene.headline, panels, subtitle, legend)


TRIANGLE = View(
    name="triangle",
    title="μ–ν triangle",
    help="Each cell as a point; the farther from the long side, the more hesitation.",
    hint="Click a point to select it, then drag it to edit its cell",
    result=Clustering,
    draw=_draw,
    options=AttributeOptions,
    spec_overrides=attribute_overrides,
    auto_options=open_attribute,
    suits=lambda result: bool(result.table.kind.plane) and result.table.kind.in_front,
)

# For the further kinds it is the picture that suits them best, so it comes first.
REGION = replace(
    TRIANGLE,
    name="region",
    title="Region",
    help="Each cell within the region that its kind allows: a point, or for intervals a rectangle.",
    hint="Click or drag to select; drag a selected point to edit its cell",
    suits=lambda result: bool(result.table.kind.plane) and not result.table.kind.in_front,
)


def _functions(scene: Scene[Clustering], cells: Floats, heights: Floats) -> list[Mark]:
    step = 1 + (len(cells) - 1) // _MOST_DRAWN
    cells, groups = cells[::step], scene.groups(scene.result.labels)[::step]
    marks: list[Mark] = []
    for group in np.unique(groups).tolist():
        own, color = cells[groups == group], scene.styles[group].color
        stroke = Stroke(mix(color, scene.theme.background, 0.4), 1)
        marks.append(Segments(own[:, :-1], heights[:-1], own[:, 1:], heights[1:], stroke))
    return marks


def _draw_functions(scene: Scene[Clustering], options: AttributeOptions) -> Picture:
    table, centers = scene.result.table, centers_of(scene, smallest=2)
    heights, panels = np.array(table.kind.heights, float), []
    tops = np.ones(len(table))
    for column in options.columns(table):
        cells = table.values[:, column]
        marks = _functions(scene, cells, heights)
        for cluster, corners in zip(centers.clusters.tolist(), centers.values, strict=True):
            style = scene.style(cluster)
            marks.append(Area(corners[column], heights, style, 0.15))
            marks.append(Curve(corners[column], heights, Stroke(style.color, 3, style.dash)))
        x = Axis.around(cells, label=table.attributes[column])
        cores = Targets(cells[:, 1], tops, cells[:, -2], tops)
        panels.append(Panel(x, Axis((0, 1.15), label="Membership"), marks, targets=cores))
    legend, subtitle = scene.cluster_keys("line"), scene.byline
    if len(centers.clusters):
        legend.append(Key(centers.noun, GroupStyle(scene.theme.ink), "bold frame"))
    if len(table) > _MOST_DRAWN:
        subtitle += f" · Up to {_MOST_DRAWN} evenly spaced objects are drawn"
    return Picture(scene.headline, panels, subtitle, legend)


MEMBERSHIP_FUNCTIONS = View(
    name="fuzzy-numbers",
    title="Fuzzy numbers",
    help="Each cell as its membership function; the bold ones are the centres.",
    hint="Click a peak, or drag across peaks, to select",
    result=Clustering,
    draw=_draw_functions,
    options=AttributeOptions,
    spec_overrides=attribute_overrides,
    auto_options=open_attribute,
    suits=lambda result: bool(result.table.kind.heights),
)
