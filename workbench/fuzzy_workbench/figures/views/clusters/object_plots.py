"""Objects along two directions, as points or as rectangles, with their centres."""

from dataclasses import replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.theme import Look, mix
from fuzzy_workbench.figures.views.clusters.centers import centers_of
from fuzzy_workbench.figures.views.clusters.dragging import rectangle_grip
from fuzzy_workbench.figures.views.clusters.projection import (
    AXIS_OPTIONS,
    ROW_NUMBER,
    AxisOptions,
    Direction,
    axis_overrides,
    directions,
    numeric_columns,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View


def _roles(result: Clustering) -> tuple[Bools | slice, Bools, Bools, Ints]:
    """Masks of the plain members, boundary objects and outliers; and each cluster's members.

    A legend counts each object once, under the key that it is drawn with.
    """
    if isinstance(result, Partition) and result.typicalities is not None:
        members, outliers = ~(result.boundary | result.outliers), result.outliers
        sizes = np.bincount(result.labels[members], minlength=result.cluster_count)
        return members, result.boundary & ~outliers, outliers, sizes
    nobody = np.zeros(len(result.labels), bool)
    return slice(None), nobody, nobody, result.sizes


def _placed(scene: Scene[Clustering], across: Direction, up: Direction, boxes: bool) -> Panel:
    """The objects' places and axes that hold them, which outlast any change of clusters."""

    def place() -> Panel:
        values = scene.result.table.values
        if boxes:
            left, right = across.bounds(values)
            scene.monitor.report(0.4)
            bottom, top = up.bounds(values)
        else:
            left = right = across.middles(values)
            bottom = top = up.middles(values)
        scene.monitor.report(0.8)
        margin = 0.12 if len(values) <= 40 else 0.04
        x = Axis.around(left, right, label=across.label, margin=margin)
        y = Axis.around(bottom, top, label=up.label, margin=margin)
        return Panel(x, y, [], targets=Targets(left, bottom, right, top))

    return scene.remember("places", (across, up, boxes), place)


def draw_rectangles(scene: Scene[Clustering], options: AxisOptions) -> Picture:
    result, theme, looks = scene.result, scene.theme, scene.looks
    across, up = directions(scene, options)
    panel = _placed(scene, across, up, boxes=True)
    assert panel.targets is not None
    groups, (members, boundary, outliers, sizes) = scene.groups(result.labels), _roles(result)
    fill = float(np.clip(8 / len(groups) ** 0.85, 0.012, 0.2))
    outline = float(np.clip(9 / np.sqrt(len(groups)), 0.2, 0.9))
    marks: list[Mark] = [
        Boxes(*panel.targets.sides(members), looks, groups[members], fill, outline)
    ]
    legend = scene.cluster_keys("box", sizes, fill=0.2, marked=theme.greyscale)
    if boundary.any():
        dashed = [replace(look, dash=1) for look in looks]
        marks.append(Boxes(*panel.targets.sides(boundary), dashed, groups[boundary], fill=0))
        legend.append(Key(f"Boundary ({boundary.sum():,})", Look(theme.muted, dash=1), "frame"))
    if outliers.any():
        left, bottom, right, top = panel.targets.sides(outliers)
        cross = Look(theme.muted, "x")
        marks.append(Boxes(left, bottom, right, top, [Look(theme.grey)], fill=0))
        marks.append(Points((left + right) / 2, (bottom + top) / 2, [cross], size=6))
        legend.append(Key(f"Outlier ({outliers.sum():,})", cross))

    centers = centers_of(scene, smallest=2)
    if len(centers.clusters) and ROW_NUMBER not in (options.x, options.y):
        (left, right), (bottom, top) = across.bounds(centers.values), up.bounds(centers.values)
        own, bold = (
            scene.groups(centers.clusters),
            [replace(look, color=mix(look.color, theme.ink, 0.3), dash=0) for look in looks],
        )
        marks.append(Boxes(left, bottom, right, top, [Look(theme.background)], fill=0, width=5.5))
        marks.append(Boxes(left, bottom, right, top, bold, own, fill=0.15, width=3.2))
        if theme.greyscale:
            marks.append(
                Points((left + right) / 2, (bottom + top) / 2, looks, own, 9, rim=theme.background)
            )
        legend.append(Key(centers.noun, Look(theme.ink), "bold frame"))
    panel = replace(panel, marks=marks, grip=partial(rectangle_grip, scene, across, up))
    return Picture(scene.headline, [panel], scene.settings_line, legend)


def draw_points(scene: Scene[Clustering], options: AxisOptions) -> Picture:
    result, theme, looks = scene.result, scene.theme, scene.looks
    across, up = directions(scene, options)
    panel = _placed(scene, across, up, boxes=False)
    assert panel.targets is not None
    x, y = panel.targets.left, panel.targets.bottom
    groups, (members, boundary, outliers, sizes) = scene.groups(result.labels), _roles(result)
    size = point_size(len(x))
    marks: list[Mark] = [Points(x[members], y[members], looks, groups[members], size, 0.8)]
    legend, on_top = scene.cluster_keys("point", sizes), len(x) > 40
    if boundary.any():
        marks.append(Points(x[boundary], y[boundary], looks, groups[boundary], size, hollow=True))
        legend.append(Key(f"Boundary ({boundary.sum():,})", Look(theme.muted), "ring"))
    if outliers.any():
        cross = Look(theme.muted, "x")
        marks.append(Points(x[outliers], y[outliers], [cross], size=size))
        legend.append(Key(f"Outlier ({outliers.sum():,})", cross))

    centers = centers_of(scene, smallest=2)
    if len(centers.clusters) and ROW_NUMBER not in (options.x, options.y):
        shapes = looks if theme.greyscale else [replace(look, symbol="s") for look in looks]
        places = across.middles(centers.values), up.middles(centers.values)
        own = scene.groups(centers.clusters)
        # Among few objects a centre often sits on one, and must not hide it.
        mark = Points(
            *places, shapes, own, 14 if on_top else 19, 1 if on_top else 0.3, rim=theme.ink
        )
        marks.insert(len(marks) if on_top else 0, mark)
        legend.append(Key(centers.noun, Look(theme.grid, "s"), "centre"))
    return Picture(scene.headline, [replace(panel, marks=marks)], scene.settings_line, legend)


def point_size(count: int) -> float:
    return float(np.clip(13 - 2.5 * np.log10(count), 4, 10))


RECTANGLES = View(
    name="rectangles",
    title="Rectangles",
    help="Each object as the rectangle of two of its intervals; the bold ones are the centres.",
    hint="Click or drag to select; drag a selected rectangle or its edge to edit it",
    result=Clustering,
    draw=draw_rectangles,
    options=AxisOptions,
    axis_options=AXIS_OPTIONS,
    spec_overrides=partial(axis_overrides, principal_first=False),
    suits=lambda result: result.table.kind.is_range,
)

CENTERS = View(
    name="centers",
    title="Centres",
    help="The objects as points, with the centres of their clusters.",
    hint="Click or drag to select; scroll to zoom",
    result=Clustering,
    draw=draw_points,
    options=AxisOptions,
    axis_options=AXIS_OPTIONS,
    spec_overrides=axis_overrides,
    suits=lambda result: bool(numeric_columns(result.table)),
)
