"""The clusters across the attributes: as lines, bands or bars, a heat map or a radar."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.listings import Topic
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, choice
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import amount_text, one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.lines import Area, Curve, Segments
from fuzzy_workbench.figures.drawing.picture import Axis, ColorScale, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, Rgba, Theme, rgba
from fuzzy_workbench.figures.views.clusters.portrait import colored_places, has_portraits
from fuzzy_workbench.figures.views.clusters.projection import centers_of, numeric_columns
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_PANELS = 12
_MOST_MARKED = 40
_MOST_BANDS, _MOST_BARS, _BAR_FILL = 2, 120, 0.8
_FARTHEST = 2
_SPOKES = range(3, 13)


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
            values = (values - low[:, None]) / spans[:, None]
            label = "Share of the attribute's range"
    x = Axis.of_names([table.attributes[column] for column in columns])
    styles = [scene.style(cluster) for cluster in centers.clusters.tolist()]
    with_grey = bool((scene.slots[centers.clusters] < 0).any())
    shape = (options.intervals or _readable_shape(values)) if table.kind.is_range else None
    if shape == "middles":
        values, label = values.mean(axis=2, keepdims=True), f"{label}, at the interval's middle"
    if shape in ("bands", "bars"):
        marks, fill = (
            (_bands(values, styles), 0.2)
            if shape == "bands"
            else (_bars(values, styles), _BAR_FILL)
        )
        panels = [Panel(x, Axis.around(values, label=label), marks)]
        legend = scene.cluster_keys("box", with_grey=with_grey, fill=fill)
    else:
        names = (label,) if values.shape[2] == 1 else table.kind.part_titles(table.parts)
        panels = [
            Panel(
                x,
                Axis.around(values, label=name, margin=0.08),
                _lines(values[..., part], styles),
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


def _bars(values: Floats, styles: list[GroupStyle]) -> list[Mark]:
    cluster, attribute = np.indices(values.shape[:2]).reshape(2, -1)
    width = 0.8 / len(styles)
    left = attribute - 0.4 + (cluster + 0.1) * width
    low, high = values.reshape(-1, 2).T
    return [Boxes(left, low, left + 0.8 * width, high, styles, cluster, _BAR_FILL, width=0.8)]


def _bands(values: Floats, styles: list[GroupStyle]) -> list[Mark]:
    x = np.arange(values.shape[1], dtype=float)
    if len(x) == 1:
        x, values = np.array([-0.3, 0.3]), values[:, [0, 0]]
    marks: list[Mark] = []
    for (low, high), style in zip(values.transpose(0, 2, 1), styles, strict=True):
        marks.append(Area(np.append(x, x[::-1]), np.append(low, high[::-1]), style))
        marks += [Curve(x, edge, Stroke(style.color, 1.8, style.dash)) for edge in (low, high)]
    return marks


def _is_marked(values: Floats) -> bool:
    return values.shape[1] <= _MOST_MARKED and len(values) <= _MOST_MARKED


def _lines(values: Floats, styles: list[GroupStyle]) -> list[Mark]:
    x = np.arange(values.shape[1], dtype=float)
    marks: list[Mark] = []
    weight = float(np.interp(values.size, (60, 300), (1, 0.55)))
    for line, style in zip(values, styles, strict=True):
        marks.append(Curve(x, line, Stroke(style.color, 2 * weight, style.dash)))
        if _is_marked(values):
            marks.append(Points(x, line, [style], size=7 * weight))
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


def _diverging(theme: Theme, departures: Floats) -> Rgba:
    shares = (departures.clip(-_FARTHEST, _FARTHEST) / _FARTHEST + 1) / 2
    if theme.greyscale:
        return theme.heat(shares)
    stops = rgba([theme.clusters[0], theme.background, theme.danger]).T
    return np.stack([np.interp(shares, (0, 0.5, 1), each) for each in stops], -1).astype(np.uint8)


def _draw_heat_map(scene: Scene[Clustering], options: Settings) -> Picture:
    found, places = scene.result.portraits, colored_places(scene)
    departures = found.departures[places]
    order = np.lexsort((-found.strengths, np.abs(departures).argmax(axis=0)))
    means, colors = found.means[places].T[order], _diverging(scene.theme, departures.T[order])
    names = [*map(scene.cluster_label, found.clusters[places])]
    traits = [found.traits[at] for at in order]

    def tip(pointer: Pointer) -> str:
        row, column = nearest_place(pointer.y, len(traits)), nearest_place(pointer.x, len(names))
        mean, departure = amount_text(means[row, column], 4), departures[column, order[row]]
        return f"{one_line(traits[row])}\n{names[column]}: mean {mean}, {departure:+.2f} SD"

    marks: list[Mark] = [
        Cells.on_names(colors),
        CellTexts(colors, lambda row, column: amount_text(means[row, column])),
    ]
    panel = Panel(
        Axis.of_names(names),
        Axis.of_names(traits, downwards=True),
        marks,
        tallest=60 * len(traits),
        tip=tip,
    )
    ramp = _diverging(scene.theme, np.linspace(-_FARTHEST, _FARTHEST, 64))
    scale = ColorScale(
        "Shade: standard deviations from the table's mean", f"−{_FARTHEST}", f"+{_FARTHEST}", ramp
    )
    about = "Attributes are grouped by the cluster that stands out most on them."
    if scene.result.table.orders:
        about += " Ordered answers count as 1, 2, 3 and so on."
    about += f" {scene.settings_line}"
    return Picture(scene.titled("cluster means"), [panel], about, [scale])


def _draw_radar(scene: Scene[Clustering], options: Settings) -> Picture:
    found, theme, places = scene.result.portraits, scene.theme, colored_places(scene)
    low, span = found.values.min(axis=0), np.ptp(found.values, axis=0)
    shares = (
        found.means
        if found.table.kind.in_degrees
        else (found.means - low) / np.where(span > 0, span, 1)
    )
    spokes = np.arange(len(low) + 1) % len(low)
    x, y = np.sin(angles := 2 * np.pi * spokes / len(low)), np.cos(angles)
    web = Stroke(theme.border, 1)
    marks: list[Mark] = [Curve(ring * x, ring * y, web) for ring in (0.25, 0.5, 0.75, 1)]
    marks.append(Segments(0, 0, x[:-1], y[:-1], web))
    for cluster, radii in zip(
        found.clusters[places], np.abs(shares[places])[:, spokes], strict=True
    ):
        style = scene.style(cluster)
        marks += [
            Area(radii * x, radii * y, style, 0.1),
            Curve(radii * x, radii * y, Stroke(style.color, 2, style.dash)),
        ]
    for at, name in enumerate(found.traits):
        anchor = (0.5 - np.sign(round(x[at], 2)) / 2, 0.5 + y[at] / 2)
        marks.append(
            Labels(1.04 * x[[at]], 1.04 * y[[at]], [one_line(name, 20)], theme.ink, [anchor])
        )
    across, up = (Axis((-end, end), bare=True, grid=False, zooms=False) for end in (2, 1.25))
    about = (
        "From 0 at the hub to 1 at the rim."
        if found.table.kind.in_degrees
        else "Each attribute runs from its lowest value, at the hub, to its highest."
    )
    return Picture(
        scene.titled("cluster means"),
        [Panel(across, up, marks, aspect=1.6)],
        about,
        scene.cluster_keys("line", with_grey=False),
    )


HEAT_MAP = View(
    name="heat-map",
    title="Heat map",
    help="Each cluster's mean on every attribute, shaded by how unusual it is.",
    hint="Hover for the figures; scroll to zoom",
    result=Clustering,
    draw=_draw_heat_map,
    suits=has_portraits,
    listing=Topic.ATTRIBUTES,
)

RADAR = View(
    name="radar",
    title="Radar",
    help="Each cluster's means on spokes, one for each attribute.",
    result=Clustering,
    draw=_draw_radar,
    suits=lambda result: has_portraits(result) and len(result.portraits.traits) in _SPOKES,
)
