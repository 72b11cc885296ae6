"""Fuzzy numbers as their membership functions, with those of the centres in bold."""

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.results import Clustering
from fuzzy_workbench.figures.drawing.lines import Area, Curve, Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix
from fuzzy_workbench.figures.views.clusters.attribute_panels import (
    AttributeOptions,
    attribute_overrides,
    open_attribute,
)
from fuzzy_workbench.figures.views.clusters.centers import centers_of
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_DRAWN = 600


def _objects(scene: Scene[Clustering], cells: Floats, heights: Floats) -> list[Mark]:
    step = 1 + (len(cells) - 1) // _MOST_DRAWN
    cells, groups = cells[::step], scene.groups(scene.result.labels)[::step]
    marks: list[Mark] = []
    for group in np.unique(groups).tolist():
        own, color = cells[groups == group], scene.looks[group].color
        stroke = Stroke(mix(color, scene.theme.background, 0.4), 1)
        marks.append(Segments(own[:, :-1], heights[:-1], own[:, 1:], heights[1:], stroke))
    return marks


def _draw(scene: Scene[Clustering], options: AttributeOptions) -> Picture:
    table, centers = scene.result.table, centers_of(scene, smallest=2)
    heights, panels = np.array(table.kind.heights, float), []
    tops = np.ones(len(table))
    for column in options.columns(table):
        cells = table.values[:, column]
        marks = _objects(scene, cells, heights)
        for cluster, corners in zip(centers.clusters.tolist(), centers.values, strict=True):
            look = scene.look(cluster)
            marks.append(Area(corners[column], heights, look, 0.15))
            marks.append(Curve(corners[column], heights, Stroke(look.color, 3, look.dash)))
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
    draw=_draw,
    options=AttributeOptions,
    spec_overrides=attribute_overrides,
    opening=open_attribute,
    suits=lambda result: bool(result.table.kind.heights),
)
