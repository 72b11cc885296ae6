"""IFS cells as points in the μ–ν triangle."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, text
from fuzzy_algorithms.core.results import Clustering
from fuzzy_workbench.figures.drawing.lines import Area, Curve
from fuzzy_workbench.figures.drawing.picture import Axis, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import Look
from fuzzy_workbench.figures.views.clusters.dragging import ifs_grip
from fuzzy_workbench.figures.views.clusters.object_plots import point_size
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.bindings import attribute_key

_ALL = "(all)"
_MOST_PANELS = 12
_CORNERS = np.array([0.0, 1, 0, 0]), np.array([0.0, 0, 1, 0])


@dataclass(frozen=True, kw_only=True)
class TriangleOptions(Settings):
    attribute: str = text("", "Attribute", "The attribute whose cells are shown.")


def _overrides(result: Clustering) -> SpecOverrides:
    names = result.table.attributes
    every = {_ALL: "All"} if 1 < len(names) <= _MOST_PANELS else {}
    return {
        "attribute": {
            "choices": {
                attribute_key(result.table, at): name for at, name in enumerate(names[:500])
            }
            | every
        }
    }


def _draw(scene: Scene[Clustering], options: TriangleOptions) -> Picture:
    table, theme = scene.result.table, scene.theme
    several = options.attribute == _ALL
    groups, side = scene.groups(scene.result.labels), Axis((-0.04, 1.04), grid=False)
    panels = []
    for column in (
        at
        for at in range(len(table.attributes))
        if options.attribute in (_ALL, attribute_key(table, at))
    ):
        mu, nu = table.values[:, column].T
        marks: list[Mark] = [
            Area(*_CORNERS, Look(theme.grid), 0.6),
            Curve(*_CORNERS, Stroke(theme.grey, 1)),
            Points(mu, nu, scene.looks, groups, point_size(len(mu)) - several, 0.85),
        ]
        panels.append(
            Panel(
                replace(side, label="μ" if several else "Membership μ"),
                replace(side, label="ν" if several else "Non-membership ν"),
                marks,
                table.attributes[column],
                aspect=1,
                linked=True,
                targets=Targets(mu, nu, mu, nu),
                grip=partial(ifs_grip, scene, column),
            )
        )
    return Picture(scene.headline, panels, scene.settings_line, scene.cluster_keys())


TRIANGLE = View(
    name="triangle",
    title="μ–ν triangle",
    help="Each cell as a point; the farther from the long side, the more hesitation.",
    hint="Click a point to select it, then drag it to edit its cell",
    result=Clustering,
    draw=_draw,
    options=TriangleOptions,
    spec_overrides=_overrides,
    suits=lambda result: result.table.part_names == ("μ", "ν"),
    prominent=False,
)
