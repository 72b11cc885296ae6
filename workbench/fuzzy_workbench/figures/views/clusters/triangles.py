"""Cells of degrees in the region that their kind allows, such as the μ–ν triangle of IFS."""

from dataclasses import replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import Plane
from fuzzy_workbench.figures.drawing.lines import Area, Curve
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.clusters.attribute_panels import (
    AttributeOptions,
    attribute_overrides,
    open_attribute,
)
from fuzzy_workbench.figures.views.clusters.dragging import point_grip
from fuzzy_workbench.figures.views.clusters.object_plots import box_fill, point_size
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_SIZES = 8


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
        return [Boxes(at.left, at.bottom, at.right, at.top, scene.looks, groups, fill, 0.8)]
    size = point_size(len(cells)) - shrink
    if plane.third is None:
        return [Points(at.left, at.bottom, scene.looks, groups, size, 0.85)]
    steps = (cells[:, plane.third] * _SIZES).round()
    return [
        Points(at.left[own], at.bottom[own], scene.looks, groups[own], size * grown, 0.7)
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
    opening=open_attribute,
    suits=lambda result: bool(result.table.kind.plane) and result.table.kind.in_front,
    in_report=False,
)

# For the further kinds it is the picture that suits them best, so it has a tab.
REGION = replace(
    TRIANGLE,
    name="region",
    title="Region",
    help="Each cell within the region that its kind allows: a point, or for intervals a rectangle.",
    hint="Click or drag to select; drag a selected point to edit its cell",
    suits=lambda result: bool(result.table.kind.plane) and not result.table.kind.in_front,
    in_report=True,
)
