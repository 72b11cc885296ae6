"""The objects coloured by any column, with what each attribute adds to the principal axes."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.core.breakdowns import BLANK, groupings
from fuzzy_algorithms.core.parameters import SpecOverrides, text
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.figures.drawing.labels import BESIDE, Labels
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import ColorScale, Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.clusters.extremes import with_extremes
from fuzzy_workbench.figures.views.clusters.object_plots import placed_objects, point_size
from fuzzy_workbench.figures.views.clusters.portrait import has_portraits
from fuzzy_workbench.figures.views.clusters.projection import (
    AXIS_OPTIONS,
    PRINCIPAL,
    AxisOptions,
    Direction,
    axis_overrides,
    directions,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_CLUSTER = "(cluster)"
_MOST_CHOICES, _MOST_LOADINGS, _SHADES = 200, 8, 12


@dataclass(frozen=True, kw_only=True)
class ScatterOptions(AxisOptions):
    color: str = text("", "Colour", "The column that colours the objects.")


def _overrides(result: Clustering) -> SpecOverrides:
    names = (*groupings(result.prepared), *result.portraits.traits[:_MOST_CHOICES])
    choices = {_CLUSTER: "Cluster"} | {name: name for name in names}
    default = next(iter(groupings(result.prepared)), _CLUSTER)
    return {**axis_overrides(result), "color": {"choices": choices, "default": default}}


def _draw(scene: Scene[Clustering], options: ScatterOptions) -> Picture:
    result, theme, name = scene.result, scene.theme, options.color
    across, up = directions(scene, options)
    panel = placed_objects(scene, across, up, boxes=False)
    assert panel.targets is not None
    legend: list[Key | ColorScale]
    if name == _CLUSTER:
        styles, groups, legend = scene.styles, scene.groups(result.labels), [*scene.cluster_keys()]
    elif make := groupings(result.prepared).get(name):
        words, groups = scene.remember("grouping", (result.prepared, name), make)
        styles = [theme.style(-1 if word == BLANK else slot) for slot, word in enumerate(words)]
        legend = [Key(one_line(word), style) for word, style in zip(words, styles, strict=True)]
    else:
        trait = result.portraits.traits.index(name)
        values = result.portraits.values[:, trait]
        low, high, ramp = values.min(), values.max(), theme.heat(np.linspace(0.2, 1, _SHADES))
        styles = [GroupStyle("#" + bytes(color[:3]).hex()) for color in ramp]
        groups = ((values - low) / (high - low or 1) * (_SHADES - 1)).round().astype(np.int64)
        ends = [result.portraits.answer_near(trait, x) or number_text(x, 4) for x in (low, high)]
        legend = [ColorScale(one_line(name), ends[0], ends[1], ramp)]
    x, y = panel.targets.left, panel.targets.bottom
    marks: list[Mark] = [Points(x, y, styles, groups, point_size(len(x)), 0.8)]
    if {options.x, options.y} == PRINCIPAL.keys():
        marks += _loadings(scene, panel, across, up)
        legend.append(Key("Where an attribute rises (loading)", GroupStyle(theme.ink), "line"))
    title = scene.titled(f"objects by {'cluster' if name == _CLUSTER else one_line(name)}")
    picture = Picture(title, [replace(panel, marks=marks)], legend=legend)
    return with_extremes(picture, result.prepared, (across, up), theme)


def _loadings(
    scene: Scene[Clustering], panel: Panel, across: Direction, up: Direction
) -> list[Mark]:
    """Lines from the mean, on one scale, for the attributes that count most."""
    table, theme = scene.result.table, scene.theme
    assert across.loadings is not None and up.loadings is not None
    x, y = across.loadings.ravel(), up.loadings.ravel()
    parts = [f" {part}" for part in table.part_names] if across.loadings.shape[1] > 1 else [""]
    names = np.array(
        [one_line(name, 24) + part for name in table.attributes for part in parts], object
    )
    shown = np.argsort(-np.hypot(x, y), kind="stable")[
        : min(_MOST_LOADINGS, np.count_nonzero(np.hypot(x, y) > 1e-9))
    ]
    x, y = x[shown], y[shown]
    room = [
        each / np.where(each > 0, axis.span[1], axis.span[0])
        for each, axis in ((x, panel.x), (y, panel.y))
    ]
    length = 0.75 / np.max(room, initial=1e-9)
    x, y = x * length, y * length
    return [
        Segments(0, 0, x, y, Stroke(theme.ink, 1.3)),
        Labels(
            x, y, names[shown], theme.ink, BESIDE, 3, plate=theme.background, plate_opacity=0.75
        ),
    ]


SCATTER = View(
    name="scatter",
    title="Coloured by a column",
    help="The objects coloured by any column, with the loadings of the principal axes.",
    hint="Click or drag to select; scroll to zoom",
    result=Clustering,
    draw=_draw,
    options=ScatterOptions,
    axis_options=AXIS_OPTIONS,
    spec_overrides=_overrides,
    suits=has_portraits,
)
