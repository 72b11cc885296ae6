"""The clusters' means on all attributes: a heat map for many, and a radar for few."""

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.lines import Area, Curve, Segments
from fuzzy_workbench.figures.drawing.picture import Axis, ColorScale, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.pointer import Pointer
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import Rgba, Theme, rgba
from fuzzy_workbench.figures.views.clusters.portrait import colored_places, has_portraits
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_FARTHEST = 2
_SPOKES = range(3, 13)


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
    names, traits = (
        [*map(scene.cluster_label, found.clusters[places])],
        [found.traits[at] for at in order],
    )

    def tip(pointer: Pointer) -> str:
        row, column = nearest_place(pointer.y, len(traits)), nearest_place(pointer.x, len(names))
        mean = (
            f"mean {number_text(means[row, column], 4)}, {departures[column, order[row]]:+.2f} SD"
        )
        return f"{one_line(traits[row])}\n{names[column]}: {mean}"

    marks: list[Mark] = [
        Cells.on_names(colors),
        CellTexts(colors, lambda row, column: number_text(means[row, column], 3)),
    ]
    panel = Panel(
        Axis.of_names(names),
        Axis.of_names(traits, downwards=True),
        marks,
        tallest=60 * len(traits),
        tip=tip,
    )
    ramp = _diverging(scene.theme, np.linspace(-_FARTHEST, _FARTHEST, 64))
    scale = ColorScale("Standard deviations from the mean", f"−{_FARTHEST}", f"+{_FARTHEST}", ramp)
    about = "Attributes are grouped by the cluster that stands out most on them."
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
        look = scene.look(cluster)
        marks += [
            Area(radii * x, radii * y, look, 0.1),
            Curve(radii * x, radii * y, Stroke(look.color, 2, look.dash)),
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
    listing="Attributes",
    in_report=False,
)

RADAR = View(
    name="radar",
    title="Radar",
    help="Each cluster's means on spokes, one for each attribute.",
    result=Clustering,
    draw=_draw_radar,
    suits=lambda result: has_portraits(result) and len(result.portraits.traits) in _SPOKES,
    in_report=False,
)
