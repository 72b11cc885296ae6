"""Objects along two directions, as points or as rectangles, with their centres."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.parameters import choice
from fuzzy_algorithms.core.results import Clustering, MembershipStatus
from fuzzy_algorithms.memory import Memory
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.lines import Curve
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.tags import Tag, Tags
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix
from fuzzy_workbench.figures.views.arranging import evenly_spaced
from fuzzy_workbench.figures.views.clusters.best_axes import best_axes, open_objects
from fuzzy_workbench.figures.views.clusters.dragging import rectangle_grip
from fuzzy_workbench.figures.views.clusters.extremes import with_extremes
from fuzzy_workbench.figures.views.clusters.projection import (
    AXIS_OPTIONS,
    ROW_NUMBER,
    AxisOptions,
    Direction,
    axis_overrides,
    centers_of,
    directions,
    numeric_columns,
)
from fuzzy_workbench.figures.views.scene import MOST_TAGS, Scene
from fuzzy_workbench.figures.views.view import View

_MOST_RECTANGLES = 800
_MOST_AVOIDED, _MOST_BEHIND = 4000, 300
# As a share of an axis: how far a cluster moves during a drag before its name follows.
_SLACK = 0.1


@dataclass(frozen=True, kw_only=True)
class RectangleOptions(AxisOptions):
    layout: str | None = choice(
        None,
        "Layout",
        "How the clusters are drawn. Automatically, it goes by how much the rectangles overlap.",
        {"all": "All alike", "faint": "Centres first", "panels": "A panel each"},
    )


def _roles(result: Clustering) -> tuple[Bools | slice, dict[MembershipStatus, Bools], Bools | None]:
    """Masks of the sure members, the doubtful ones and the outliers."""
    if not (roles := result.roles()):
        return slice(None), {}, None
    members = ~np.any(list(roles.values()), axis=0)
    return members, roles, roles.pop(MembershipStatus.OUTLIER, None)


def _ellipses(scene: Scene[Clustering], across: Direction, up: Direction) -> list[Curve]:
    """Each cluster's shape as these two directions see it, two standard deviations out."""
    result = scene.result
    if not isinstance(result, Partition) or (covariances := result.covariances) is None:
        return []
    if result.table.categories:
        return []  # a category has no covariance
    view = np.stack([each.slopes(result.centers) for each in (across, up)], axis=1)
    turn = np.linspace(0, 2 * np.pi, 65)
    variances, axes = np.linalg.eigh(view @ covariances @ view.transpose(0, 2, 1))
    rings = 2 * (axes * np.sqrt(variances.clip(min=0))[:, None]) @ [np.cos(turn), np.sin(turn)]
    middles = zip(across.middles(result.centers), up.middles(result.centers), strict=True)
    return [
        Curve(
            x + ring[0],
            y + ring[1],
            Stroke(scene.style(cluster).color, 1.6, scene.style(cluster).dash),
        )
        for cluster, ((x, y), ring) in enumerate(zip(middles, rings, strict=True))
    ]


def _with_shapes(scene: Scene[Clustering], options: AxisOptions, picture: Picture) -> Picture:
    """With any ellipses, on axes that hold them."""
    if ROW_NUMBER in (options.x, options.y):
        return picture
    if not (rings := _ellipses(scene, *directions(scene, options))):
        return picture
    (panel,) = picture.panels
    key = Key("Extent (2 standard deviations)", GroupStyle(scene.theme.muted), "line")
    xs, ys = scene.fixed_in_drag(
        f"ellipses on {panel.x.label} and {panel.y.label}",
        lambda: (np.array([ring.x for ring in rings]), np.array([ring.y for ring in rings])),
    )
    x, y = _widened(panel.x, xs), _widened(panel.y, ys)
    panel = replace(panel, x=x, y=y, marks=[*panel.marks, *rings])
    return replace(picture, panels=[panel], legend=[*picture.legend, key])


def _widened(axis: Axis, places: Floats) -> Axis:
    low, high = float(places.min()), float(places.max())
    air = (max(axis.span[1], high) - min(axis.span[0], low)) / 30
    return replace(axis, span=(min(axis.span[0], low - air), max(axis.span[1], high + air)))


def _with_tags(scene: Scene[Clustering], options: AxisOptions, picture: Picture) -> Picture:
    """Each cluster named where it lies, in place of its key in a legend at the top."""
    (panel,), colored = picture.panels, scene.colored
    if not scene.names_in_place or ROW_NUMBER in (options.x, options.y):
        return picture
    centers, both = centers_of(scene), directions(scene, options)
    middles = zip(*(each.middles(centers.values).tolist() for each in both), strict=True)
    places = dict(zip(scene.slots[centers.clusters].tolist(), middles, strict=True))
    earlier, avoided, curves, memory = scene.fixed_in_drag(
        f"tags on {panel.x.label} and {panel.y.label}",
        lambda: (places, *_avoided(panel, both, centers.values), Memory()),
    )
    slack, tags = _SLACK * np.ptp([panel.x.span, panel.y.span], axis=1), []
    for cluster in sorted(colored, key=lambda each: scene.slots[each])[:MOST_TAGS]:
        slot, color = int(scene.slots[cluster]), scene.style(cluster).color
        at = places[slot]
        stays = slot in earlier and all(abs(np.subtract(earlier[slot], at)) < slack)
        near = earlier[slot] if stays else at
        tags.append(Tag(scene.cluster_tag(cluster), color, slot, at, near))
    panel = replace(panel, marks=[*panel.marks, Tags(tags, avoided, curves, memory)])
    return replace(picture, panels=[panel], legend=scene.other_keys(picture.legend))


def _avoided(panel: Panel, both: Sequence[Direction], centers: Floats) -> tuple[Targets, Targets]:
    """What a name should not cover: the objects with the centres' rectangles, and the ellipses."""
    targets = panel.targets
    assert targets is not None
    sides = [targets.sides(evenly_spaced(len(targets.left), _MOST_AVOIDED))]
    rings = [(ring.x, ring.y, ring.x, ring.y) for ring in panel.marks if isinstance(ring, Curve)]
    if targets.left is not targets.right:
        (left, right), (bottom, top) = (direction.bounds(centers) for direction in both)
        sides += [(left, bottom, right, top)] * 4
    return Targets(*np.hstack(sides)), Targets(*np.hstack([np.empty((4, 0)), *rings]))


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
        margin = 0.09 if len(values) <= 40 or scene.result.prepared.extreme is not None else 0.04
        x = Axis.around(left, right, label=across.label, margin=margin)
        y = Axis.around(bottom, top, label=up.label, margin=margin)
        x, y = replace(x, names=across.answers), replace(y, names=up.answers)
        return Panel(x, y, [], targets=Targets(left, bottom, right, top))

    return scene.remember("places", (across, up, boxes), place)


def _with_odd_rows(scene: Scene[Clustering], options: AxisOptions, picture: Picture) -> Picture:
    """Extreme ones, and new ones: diamonds in their clusters' colours, or hollow if like none."""
    (across, up), ink = directions(scene, options), scene.theme.ink
    picture = with_extremes(picture, scene.result.prepared, (across, up), scene.theme)
    if (new := scene.result.placed) is None:
        return picture
    x, y, like = across.middles(new.table.values), up.middles(new.table.values), ~new.outliers
    styles, size = [replace(style, symbol="d") for style in scene.styles], point_size(len(x)) + 3
    marks = [
        Points(x[like], y[like], styles, scene.groups(new.labels[like]), size, rim=ink),
        Points(x[~like], y[~like], [GroupStyle(ink, "d")], size=size, hollow=True),
    ]
    keys = [Key(f"New ({like.sum():,})", GroupStyle(scene.theme.muted, "d"))] if like.any() else []
    if not like.all():
        keys.append(Key(f"New, like no cluster ({(~like).sum():,})", GroupStyle(ink, "d"), "ring"))

    def tip(pointer: Pointer) -> str | None:
        if (row := Targets(x, y, x, y).at(pointer)) is None:
            return None
        cluster = scene.cluster_name(int(new.labels[row]))
        where = cluster if like[row] else f"Far from {cluster}"
        return f"New: {one_line(new.table.objects[row], 80)}\n{where}"

    panels = [
        replace(p, x=_widened(p.x, x), y=_widened(p.y, y), marks=[*p.marks, *marks], tip=tip)
        for p in picture.panels
    ]
    picture = replace(picture, panels=panels, legend=[*picture.legend, *keys])
    return with_extremes(picture, new.prepared, (across, up), scene.theme)


def _rectangles(
    scene: Scene[Clustering], options: AxisOptions, faint: bool, only: int | None = None
) -> Picture:
    """faint: the members stay behind their centres. only: the cluster to draw, if not all."""
    result, theme, styles = scene.result, scene.theme, scene.styles
    across, up = directions(scene, options)
    panel = placed_objects(scene, across, up, boxes=True)
    targets = panel.targets
    assert targets is not None
    groups, (members, doubtful, outliers) = scene.groups(result.labels), _roles(result)
    shown = slice(None) if only is None else np.flatnonzero(result.labels == only)
    count = max(1, len(groups[shown]))
    fill, outline = box_fill(count), float(np.clip(9 / np.sqrt(count), 0.2, 0.9))
    if faint:
        fill, outline = min(fill / 4, 0.5 / count), float(np.clip(2.6 / np.sqrt(count), 0.2, 0.45))

    def among(mask: Bools | slice) -> Any:
        if only is None:
            return mask
        return shown if isinstance(mask, slice) else np.flatnonzero(mask & (result.labels == only))

    rows = among(members)
    marks: list[Mark] = [Boxes(*targets.sides(rows), styles, groups[rows], fill, outline)]
    legend = scene.cluster_keys("box", fill=0.2, marked=theme.greyscale)
    for role, mask in doubtful.items():
        dashed, rows = [replace(style, dash=1) for style in styles], among(mask)
        marks.append(
            Boxes(*targets.sides(rows), dashed, groups[rows], 0, max(outline, 0.35) if faint else 1)
        )
        legend.append(
            Key(f"{role.value.title()} ({mask.sum():,})", GroupStyle(theme.muted, dash=1), "frame")
        )
    if outliers is not None:
        left, bottom, right, top = targets.sides(among(outliers))
        cross = GroupStyle(theme.muted, "x")
        marks.append(Boxes(left, bottom, right, top, [GroupStyle(theme.grey)], fill=0))
        marks.append(Points((left + right) / 2, (bottom + top) / 2, [cross], size=6))
        legend.append(Key(f"Outlier ({outliers.sum():,})", cross))

    centers = centers_of(scene, smallest=2)
    if len(centers.clusters) and ROW_NUMBER not in (options.x, options.y):
        drawn = slice(None) if only is None else centers.clusters == only
        values, own = centers.values[drawn], scene.groups(centers.clusters[drawn])
        (left, right), (bottom, top) = across.bounds(values), up.bounds(values)
        bold = [replace(style, dash=0) for style in styles]
        marks.append(
            Boxes(left, bottom, right, top, [GroupStyle(theme.background)], fill=0, width=4.6)
        )
        marks.append(Boxes(left, bottom, right, top, bold, own, 0.3 if faint else 0.15, width=2.8))
        if theme.greyscale:
            marks.append(
                Points((left + right) / 2, (bottom + top) / 2, styles, own, 9, rim=theme.background)
            )
        legend.append(Key(centers.noun, GroupStyle(theme.ink), "bold frame"))
    if only is not None:
        panel = replace(
            panel, targets=Targets(*targets.sides(shown), np.asarray(shown), crowded=True)
        )
    elif faint:
        panel = replace(panel, targets=replace(targets, crowded=len(groups) <= 40))
    panel = replace(panel, marks=marks, grip=partial(rectangle_grip, scene, across, up))
    return Picture(scene.headline, [panel], scene.byline, legend)


def _cluster_panels(scene: Scene[Clustering], options: AxisOptions) -> Picture:
    """Each cluster on the same axes, over the whole table in grey."""
    whole = placed_objects(scene, *directions(scene, options), boxes=True).targets
    assert whole is not None
    grey, panels = GroupStyle(mix(scene.theme.grid, scene.theme.grey, 0.15)), []
    sides = whole.sides(scene.remember("outermost", whole, lambda: _outermost(whole)))
    for cluster in scene.colored:
        picture = _rectangles(scene, options, faint=True, only=cluster)
        panel = replace(
            picture.panels[0],
            marks=[Boxes(*sides, [grey], fill=1, outline=0), *picture.panels[0].marks],
            title=scene.cluster_tag(cluster),
            named=(scene.style(cluster).color, int(scene.slots[cluster])),
            linked=True,
        )
        panels.append(panel)
    legend = [key for key in picture.legend if getattr(key, "slot", None) is None]
    legend.append(Key("Whole table", grey, "box", fill=1))
    return replace(picture, panels=panels, legend=legend, shared=True)


def _outermost(boxes: Targets) -> Ints:
    """Of a sample, those that no other holds, which alone make the outline of all."""
    rows = evenly_spaced(len(boxes.left), _MOST_BEHIND)
    reach = np.column_stack(boxes.sides(rows)) * [-1, -1, 1, 1]
    holds = (reach[:, None] >= reach).all(axis=2)
    return rows[~(holds & ~holds.T).any(axis=0)]


def draw_rectangles(scene: Scene[Clustering], options: AxisOptions) -> Picture:
    layout = options.layout if isinstance(options, RectangleOptions) else None
    if layout == "panels" and scene.colored:
        return _with_odd_rows(scene, options, _cluster_panels(scene, options))
    picture = _with_shapes(scene, options, _rectangles(scene, options, layout == "faint"))
    return _with_tags(scene, options, _with_odd_rows(scene, options, picture))


def draw_points(scene: Scene[Clustering], options: AxisOptions) -> Picture:
    result, theme, styles = scene.result, scene.theme, scene.styles
    across, up = directions(scene, options)
    panel = placed_objects(scene, across, up, boxes=False)
    assert panel.targets is not None
    x, y = panel.targets.left, panel.targets.bottom
    groups, (members, doubtful, outliers) = scene.groups(result.labels), _roles(result)
    size = point_size(len(x))
    legend, on_top = scene.cluster_keys("point"), len(x) > 40
    opacity, rim = (0.8, None) if on_top else (1, theme.background)
    marks: list[Mark] = [
        Points(x[members], y[members], styles, groups[members], size, opacity, rim=rim)
    ]
    for role, mask in doubtful.items():
        marks.append(Points(x[mask], y[mask], styles, groups[mask], size, hollow=True))
        legend.append(
            Key(f"{role.value.title()} ({mask.sum():,})", GroupStyle(theme.muted), "ring")
        )
    if outliers is not None:
        cross = GroupStyle(theme.muted, "x")
        marks.append(Points(x[outliers], y[outliers], [cross], size=size))
        legend.append(Key(f"Outlier ({outliers.sum():,})", cross))

    centers = centers_of(scene, smallest=2)
    if len(centers.clusters) and ROW_NUMBER not in (options.x, options.y):
        shapes = styles if theme.greyscale else [replace(style, symbol="s") for style in styles]
        places = across.middles(centers.values), up.middles(centers.values)
        own = scene.groups(centers.clusters)
        # Among few objects a centre often sits on one, and must not hide it.
        mark = Points(
            *places, shapes, own, 14 if on_top else 21, 1 if on_top else 0.3, rim=theme.ink
        )
        halo = Points(*places, [GroupStyle(theme.background, "s")], size=19)
        marks = [*marks, halo, mark] if on_top else [mark, *marks]
        legend.append(Key(centers.noun, GroupStyle(theme.grid, "s"), "centre"))
    picture = Picture(scene.headline, [replace(panel, marks=marks)], scene.byline, legend)
    picture = _with_odd_rows(scene, options, _with_shapes(scene, options, picture))
    return _with_tags(scene, options, picture)


def box_fill(count: int) -> float:
    return float(np.clip(8 / count**0.85, 0.012, 0.2))


def point_size(count: int) -> float:
    return float(np.clip(13 - 2.5 * np.log10(max(count, 1)), 4, 10))


RECTANGLES = View(
    name="rectangles",
    title="Rectangles",
    help="Each object as the rectangle of two of its intervals; the bold ones are the centres.",
    hint="Click or drag to select; drag a selected rectangle or its edge to edit it",
    result=Clustering,
    draw=draw_rectangles,
    options=RectangleOptions,
    auto_options=open_objects,
    axis_options=AXIS_OPTIONS,
    spec_overrides=partial(axis_overrides, principal_first=False),
    suits=lambda result: result.table.kind.is_range,
)

CENTERS = View(
    name="centers",
    title="Points and centres",
    help="The objects as points, with the centres of their clusters.",
    hint="Click or drag to select; click a cluster's name to change it",
    result=Clustering,
    draw=draw_points,
    options=AxisOptions,
    auto_options=best_axes,
    axis_options=AXIS_OPTIONS,
    spec_overrides=axis_overrides,
    comes_first=lambda result: (
        isinstance(result, Partition)
        and result.table.kind.is_range
        and len(result.table) > _MOST_RECTANGLES
    ),
    suits=lambda result: isinstance(result, Partition) or bool(numeric_columns(result.table)),
)
