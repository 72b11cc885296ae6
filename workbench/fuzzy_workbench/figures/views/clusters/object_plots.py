"""Objects along two directions, as points or as rectangles, with their centres."""

from dataclasses import replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.results import Clustering, Standing
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.lines import Curve
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.pointer import Pointer
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Stroke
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

_MOST_RECTANGLES = 800


def _roles(result: Clustering) -> tuple[Bools | slice, dict[Standing, Bools], Bools | None, Ints]:
    """Masks of the plain members, the doubtful ones and the outliers; and each cluster's members.

    A legend counts each object once, under the key that it is drawn with.
    """
    if not (roles := result.roles()):
        return slice(None), {}, None, result.sizes
    members = ~np.any(list(roles.values()), axis=0)
    sizes = np.bincount(result.labels[members], minlength=result.cluster_count)
    return members, roles, roles.pop(Standing.OUTLIER, None), sizes


def _ellipses(scene: Scene[Clustering], across: Direction, up: Direction) -> list[Mark]:
    """Each cluster's shape as these two directions see it, two standard deviations out."""
    result = scene.result
    if not isinstance(result, Partition) or (covariances := result.covariances) is None:
        return []
    view, turn = (
        np.array([across.weights.ravel(), up.weights.ravel()]),
        np.linspace(0, 2 * np.pi, 65),
    )
    variances, axes = np.linalg.eigh(view @ covariances @ view.T)
    rings = 2 * (axes * np.sqrt(variances.clip(min=0))[:, None]) @ [np.cos(turn), np.sin(turn)]
    middles = zip(across.middles(result.centers), up.middles(result.centers), strict=True)
    return [
        Curve(
            x + ring[0],
            y + ring[1],
            Stroke(scene.look(cluster).color, 1.6, scene.look(cluster).dash),
        )
        for cluster, ((x, y), ring) in enumerate(zip(middles, rings, strict=True))
    ]


def _with_shapes(
    scene: Scene[Clustering], across: Direction, up: Direction, marks: list[Mark], legend: list[Key]
) -> None:
    if ellipses := _ellipses(scene, across, up):
        marks += ellipses
        legend.append(Key("Shape (2 SD)", Look(scene.theme.muted), "line"))


def placed_objects(
    scene: Scene[Clustering], across: Direction, up: Direction, boxes: bool
) -> Panel:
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


def _with_new_rows(
    scene: Scene[Clustering], across: Direction, up: Direction, picture: Picture
) -> Picture:
    """They are diamonds in the colours of their clusters, or hollow if they are like none."""
    if (new := scene.result.placed) is None:
        return picture
    (panel,), ink = picture.panels, scene.theme.ink
    x, y, like = across.middles(new.table.values), up.middles(new.table.values), ~new.outliers
    looks, size = [replace(look, symbol="d") for look in scene.looks], point_size(len(x)) + 3
    marks = [
        Points(x[like], y[like], looks, scene.groups(new.labels[like]), size, rim=ink),
        Points(x[~like], y[~like], [Look(ink, "d")], size=size, hollow=True),
    ]
    keys = [Key(f"New ({like.sum():,})", Look(scene.theme.muted, "d"))] * bool(like.any())
    keys += [Key(f"New, like no cluster ({(~like).sum():,})", Look(ink, "d"), "ring")] * (
        not like.all()
    )

    def widened(axis: Axis, places: Floats) -> Axis:
        air = (max(axis.span[1], places.max()) - min(axis.span[0], places.min())) / 30
        return replace(
            axis,
            span=(min(axis.span[0], places.min() - air), max(axis.span[1], places.max() + air)),
        )

    def tip(pointer: Pointer) -> str | None:
        if (row := Targets(x, y, x, y).at(pointer)) is None:
            return None
        cluster = scene.cluster_name(int(new.labels[row]))
        return (
            f"New: {one_line(new.table.objects[row], 80)}\n{'Far from ' * (not like[row])}{cluster}"
        )

    panel = replace(
        panel, x=widened(panel.x, x), y=widened(panel.y, y), marks=[*panel.marks, *marks], tip=tip
    )
    return replace(picture, panels=[panel], legend=[*picture.legend, *keys])


def draw_rectangles(scene: Scene[Clustering], options: AxisOptions) -> Picture:
    result, theme, looks = scene.result, scene.theme, scene.looks
    across, up = directions(scene, options)
    panel = placed_objects(scene, across, up, boxes=True)
    assert panel.targets is not None
    groups, (members, doubtful, outliers, sizes) = scene.groups(result.labels), _roles(result)
    fill = box_fill(len(groups))
    outline = float(np.clip(9 / np.sqrt(len(groups)), 0.2, 0.9))
    marks: list[Mark] = [
        Boxes(*panel.targets.sides(members), looks, groups[members], fill, outline)
    ]
    legend = scene.cluster_keys("box", sizes, fill=0.2, marked=theme.greyscale)
    for role, mask in doubtful.items():
        dashed = [replace(look, dash=1) for look in looks]
        marks.append(Boxes(*panel.targets.sides(mask), dashed, groups[mask], fill=0))
        legend.append(
            Key(f"{role.value.title()} ({mask.sum():,})", Look(theme.muted, dash=1), "frame")
        )
    if outliers is not None:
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
        _with_shapes(scene, across, up, marks, legend)
    panel = replace(panel, marks=marks, grip=partial(rectangle_grip, scene, across, up))
    return _with_new_rows(
        scene, across, up, Picture(scene.headline, [panel], scene.settings_line, legend)
    )


def draw_points(scene: Scene[Clustering], options: AxisOptions) -> Picture:
    result, theme, looks = scene.result, scene.theme, scene.looks
    across, up = directions(scene, options)
    panel = placed_objects(scene, across, up, boxes=False)
    assert panel.targets is not None
    x, y = panel.targets.left, panel.targets.bottom
    groups, (members, doubtful, outliers, sizes) = scene.groups(result.labels), _roles(result)
    size = point_size(len(x))
    legend, on_top = scene.cluster_keys("point", sizes), len(x) > 40
    opacity, rim = (0.8, None) if on_top else (1, theme.background)
    marks: list[Mark] = [
        Points(x[members], y[members], looks, groups[members], size, opacity, rim=rim)
    ]
    for role, mask in doubtful.items():
        marks.append(Points(x[mask], y[mask], looks, groups[mask], size, hollow=True))
        legend.append(Key(f"{role.value.title()} ({mask.sum():,})", Look(theme.muted), "ring"))
    if outliers is not None:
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
            *places, shapes, own, 14 if on_top else 21, 1 if on_top else 0.3, rim=theme.ink
        )
        marks.insert(len(marks) if on_top else 0, mark)
        legend.append(Key(centers.noun, Look(theme.grid, "s"), "centre"))
        _with_shapes(scene, across, up, marks, legend)
    picture = Picture(scene.headline, [replace(panel, marks=marks)], scene.settings_line, legend)
    return _with_new_rows(scene, across, up, picture)


def box_fill(count: int) -> float:
    return float(np.clip(8 / count**0.85, 0.012, 0.2))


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
    leads=lambda result: (
        isinstance(result, Partition)
        and result.table.kind.is_range
        and len(result.table) > _MOST_RECTANGLES
    ),
    suits=lambda result: bool(numeric_columns(result.table)),
)
