"""Each centre across the attributes: bands or bars for intervals, and lines for other parts."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, choice
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.figures.drawing.lines import Area, Curve
from fuzzy_workbench.figures.drawing.picture import Axis, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.clusters.centers import centers_of
from fuzzy_workbench.figures.views.clusters.projection import numeric_columns
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_PANELS = 12
_MOST_MARKED = 40
_MOST_BANDS, _MOST_BARS, _BAR_FILL = 2, 120, 0.8


@dataclass(frozen=True, kw_only=True)
class ProfileOptions(Settings):
    units: str | None = choice(
        None,
        "Units",
        "Attributes in different units are easier to compare as shares of their own ranges.",
        {"own": "As in the table", "range": "Share of range"},
    )
    intervals: str | None = choice(
        None,
        "Intervals",
        "Bands suit one or two clusters; more are easier to read side by side.",
        {"bands": "As bands", "bars": "Side by side", "middles": "Middles only"},
    )


def _overrides(result: Clustering) -> SpecOverrides:
    return {
        "units": {"hidden": result.table.kind.in_degrees},
        "intervals": {"hidden": not result.table.kind.is_range},
    }


def _draw(scene: Scene[Clustering], options: ProfileOptions) -> Picture:
    table, centers = scene.result.table, centers_of(scene)
    if not len(centers.clusters):
        raise InputError("Every object is on its own, so there are no centres to show.")
    columns = numeric_columns(table)
    values, label = centers.values[:, columns], "Degree"
    if not table.kind.in_degrees:
        low, high = scene.remember(
            "ranges",
            table,
            lambda: (table.values.min(axis=0)[columns, 0], table.values.max(axis=0)[columns, -1]),
        )
        spans, label = np.where(high > low, high - low, 1), "Value"
        comparable = high.max() - low.min() <= 3 * spans.min()
        if options.units == "range" or (options.units is None and not comparable):
            values, label = (
                (values - low[:, None]) / spans[:, None],
                "Share of the attribute's range",
            )
    x = Axis.of_names([table.attributes[column] for column in columns])
    looks = [scene.look(cluster) for cluster in centers.clusters.tolist()]
    with_grey = bool((scene.slots[centers.clusters] < 0).any())
    shape = (options.intervals or _readable_shape(values)) if table.kind.is_range else None
    if shape == "middles":
        values, label = values.mean(axis=2, keepdims=True), f"{label}, at the interval's middle"
    if shape in ("bands", "bars"):
        marks, fill = (
            (_bands(values, looks), 0.2) if shape == "bands" else (_bars(values, looks), _BAR_FILL)
        )
        panels = [Panel(x, Axis.around(values, label=label), marks)]
        legend = scene.cluster_keys("box", with_grey=with_grey, fill=fill)
    else:
        names = (label,) if values.shape[2] == 1 else table.kind.part_titles(table.parts)
        panels = [
            Panel(
                x,
                Axis.around(values, label=name, margin=0.08),
                _lines(values[..., part], looks),
            )
            for part, name in enumerate(names[:_MOST_PANELS])
        ]
        legend = scene.cluster_keys("line", with_grey=with_grey, marked=_is_marked(values[..., 0]))
    title = f"{centers.noun} profiles" + (
        f", first {_MOST_PANELS} poles" if table.parts > _MOST_PANELS else ""
    )
    return Picture(
        title, panels, scene.settings_line, legend, columns=1 if len(panels) <= 3 else None
    )


def _readable_shape(values: Floats) -> str:
    """Where more than two bands overlap, their colours blend into none of theirs."""
    clusters, attributes, _ = values.shape
    lows, highs = np.sort(values, axis=0).transpose(2, 0, 1)
    if (highs[:-_MOST_BANDS] <= lows[_MOST_BANDS:]).all():
        return "bands"
    return "bars" if clusters * attributes <= _MOST_BARS else "middles"


def _bars(values: Floats, looks: list[GroupStyle]) -> list[Mark]:
    cluster, attribute = np.indices(values.shape[:2]).reshape(2, -1)
    width = 0.8 / len(looks)
    left = attribute - 0.4 + (cluster + 0.1) * width
    low, high = values.reshape(-1, 2).T
    return [Boxes(left, low, left + 0.8 * width, high, looks, cluster, _BAR_FILL, width=0.8)]


def _bands(values: Floats, looks: list[GroupStyle]) -> list[Mark]:
    x = np.arange(values.shape[1], dtype=float)
    if len(x) == 1:
        x, values = np.array([-0.3, 0.3]), values[:, [0, 0]]
    marks: list[Mark] = []
    for (low, high), look in zip(values.transpose(0, 2, 1), looks, strict=True):
        marks.append(Area.between(x, low, high, look))
        marks += [Curve(x, edge, Stroke(look.color, 1.8, look.dash)) for edge in (low, high)]
    return marks


def _is_marked(values: Floats) -> bool:
    return values.shape[1] <= _MOST_MARKED and len(values) <= _MOST_MARKED


def _lines(values: Floats, looks: list[GroupStyle]) -> list[Mark]:
    x = np.arange(values.shape[1], dtype=float)
    marks: list[Mark] = []
    weight = float(np.interp(values.size, (60, 300), (1, 0.55)))
    for line, look in zip(values, looks, strict=True):
        marks.append(Curve(x, line, Stroke(look.color, 2 * weight, look.dash)))
        if _is_marked(values):
            marks.append(Points(x, line, [look], size=7 * weight))
    return marks


PROFILES = View(
    name="profiles",
    title="Centre profiles",
    help="Each cluster's centre across the attributes.",
    result=Clustering,
    draw=_draw,
    options=ProfileOptions,
    spec_overrides=_overrides,
    suits=lambda result: bool(numeric_columns(result.table)),
)
