"""The α–β plane, coloured by the number of clusters, with a crosshair to drag."""

from functools import partial

import numpy as np

from fuzzy_algorithms.core.listings import Topic
from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.alpha_beta.plane import Plane
from fuzzy_algorithms.wording import count_of, number_text
from fuzzy_workbench.figures.drawing.images import Backdrop, Cells
from fuzzy_workbench.figures.drawing.labels import BESIDE, Labels
from fuzzy_workbench.figures.drawing.lines import ReferenceLine, Segments
from fuzzy_workbench.figures.drawing.picture import (
    Axis,
    DragHandle,
    Mark,
    Panel,
    Picture,
    SetParameters,
)
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, Theme, ink_on
from fuzzy_workbench.figures.views.arranging import heat_scale
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_OUTLINED = 300
_MOST_LABELLED = 25
_MOST_NAMED = 30
_STRONGEST = 0.8


def _draw(scene: Scene[AlphaBeta], options: Settings) -> Picture:
    result, theme, plane = scene.result, scene.theme, scene.result.plane
    cells, counts = scene.remember("regions", (plane, theme), partial(_regions, plane, theme))
    x = Axis((plane.alpha_edges[0], plane.alpha_edges[-1]), "Similarity α", grid=False)
    y = Axis((plane.beta_edges[0], plane.beta_edges[-1]), "Divergence β", grid=False)
    # Beyond the map nothing changes, so there the crosshair waits at its edge.
    alpha, beta = np.clip([result.alpha], *x.span), np.clip([result.beta], *y.span)
    marks, present = [cells], theme.ink if theme.greyscale else theme.clusters[1]
    if plane.exact:
        here = plane.regions == plane.region_at(result.alpha, result.beta)
        for stroke in (Stroke(theme.background, 5), Stroke(present, 2.6)):
            marks.append(_borders(plane, here, stroke))
    for stroke in (Stroke(theme.background, 3, opacity=0.6), Stroke(theme.ink, 1.2, dash=1)):
        marks.append(ReferenceLine(stroke, float(alpha[0]), float(beta[0])))
    found = [count_of(result.cluster_count, "cluster")]
    marks += [
        Labels(alpha, beta, found, theme.background, BESIDE, 7, bold=True, plate=theme.ink),
        Points(alpha, beta, [GroupStyle(theme.style(1).color)], size=13, rim=theme.ink),
        counts,
    ]

    def thresholds(at: Pointer) -> dict[str, float]:
        return result.parameters_at(float(np.clip(at.x, *x.span)), "alpha") | {
            "beta": result.parameters_at(float(np.clip(at.y, *y.span)), "beta")["beta"]
        }

    def move(at: Pointer) -> SetParameters:
        return SetParameters(thresholds(at))

    panel = Panel(
        x,
        y,
        marks,
        grip=lambda at: DragHandle("move", move),
        click=move,
        tip=lambda at: _name(plane, **thresholds(at)),
    )
    fewest, most = f"{plane.counts.min():,}", f"{plane.counts.max():,}"
    scale = heat_scale(theme, "Clusters", fewest, most, (0, _STRONGEST))
    title = "The α–β map" + ("" if plane.exact else ", on a grid")
    idle = "" if result.measure.symbols == "SD" else "With this measure, β has no effect. "
    return Picture(title, [panel], idle + scene.settings_line, [scale])


def _regions(plane: Plane, theme: Theme) -> tuple[Mark, Mark]:
    """The cells with their borders, and the number of clusters in the largest regions."""
    found = plane.partitions
    shown = np.flatnonzero(found.share[:_MOST_LABELLED] > 0.004)
    named = found.clusters[shown]
    # The counts of the large regions get equal steps of the ramp, however close they are.
    steps = np.log(np.unique([*named, plane.counts.min(), plane.counts.max()]))
    shares = np.linspace(0, _STRONGEST, len(steps))

    def colors(counts: np.ndarray) -> np.ndarray:
        return theme.heat(np.interp(np.log(counts), steps, shares))

    marks: list[Mark] = [Cells(plane.alpha_edges, plane.beta_edges, colors(plane.counts.T))]
    if plane.exact:
        few = len(found.share) <= _MOST_OUTLINED
        kinds = plane.regions if few else plane.counts * np.isin(plane.counts, named)
        marks.append(_borders(plane, kinds, Stroke(theme.background, 1.2)))
    # A patch of the region's own colour keeps the crosshair off its number.
    patches = [f"#{bytes(color[:3]).hex()}" for color in colors(named)]
    texts, inks = [f"{count:,}" for count in named], ink_on(colors(named))
    places = found.alpha[shown], found.beta[shown]
    return Backdrop(marks), Labels(*places, texts, inks, bold=True, plate=patches)


def _borders(plane: Plane, kinds: np.ndarray, stroke: Stroke) -> Mark:
    """The lines between neighbouring cells of different kinds."""
    alphas, betas = plane.alpha_edges, plane.beta_edges
    i, j = np.nonzero(kinds[1:] != kinds[:-1])
    k, m = np.nonzero(kinds[:, 1:] != kinds[:, :-1])
    x0, x1 = np.append(alphas[i + 1], alphas[k]), np.append(alphas[i + 1], alphas[k + 1])
    y0, y1 = np.append(betas[j], betas[m + 1]), np.append(betas[j + 1], betas[m + 1])
    return Segments(x0, y0, x1, y1, stroke)


def _name(plane: Plane, alpha: float, beta: float) -> str:
    labels = plane.labels_at(alpha, beta)
    sizes = np.sort(np.bincount(labels))[::-1]
    where = f"α = {number_text(alpha)}, β = {number_text(beta)}: {count_of(len(sizes), 'cluster')}"
    if len(labels) <= _MOST_NAMED:
        return f"{where}\n{plane.members_text(labels)}"
    return f"{where}\nLargest: {', '.join(f'{size:,}' for size in sizes[:8])}"


MAP = View(
    name="map",
    title="α–β map",
    help="Every partition that the two thresholds can give. Large regions are the stable ones.",
    hint="Click or drag to set both thresholds; hover to name a partition",
    result=AlphaBeta,
    by_pairs=True,
    suits=lambda result: result.has_beta,
    draw=_draw,
    listing=Topic.PARTITIONS,
)
