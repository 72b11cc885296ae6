"""The pairs that meet both thresholds: as a net around a circle, or as a starred triangle."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints
from fuzzy_algorithms.core.parameters import Settings, choice
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.trees.matrix import ordered_degrees
from fuzzy_workbench.figures.views.view import View

_MOST_OBJECTS = 100
_MOST_NAMED = 25
_MOST_BOWED = 700


@dataclass(frozen=True, kw_only=True)
class NettingOptions(Settings):
    form: str = choice(
        "graph",
        "As",
        "How the linked pairs are shown.",
        {"graph": "Graph", "triangle": "Netting triangle"},
    )


def _draw(scene: Scene[AlphaBeta], options: NettingOptions) -> Picture:
    result = scene.result
    rows, similarity, divergence = ordered_degrees(scene, _MOST_OBJECTS)
    linked = (similarity >= result.alpha) & (divergence <= result.beta)
    panel = (_graph if options.form == "graph" else _triangle)(scene, rows, linked)
    title = count_of(int(np.tril(linked, -1).sum()), "linked pair")
    if len(rows) < len(result.table):
        title += f" among {len(rows)} evenly spaced objects"
    return Picture(title, [panel], scene.settings_line, scene.cluster_keys())


def _graph(scene: Scene[AlphaBeta], rows: Ints, linked: Bools) -> Panel:
    angles = 2 * np.pi * np.arange(len(rows)) / len(rows)
    x, y, groups = np.sin(angles), np.cos(angles), scene.groups(scene.result.labels[rows])
    a, b = np.nonzero(np.tril(linked, -1))
    width, opacity = (2.2, 0.9) if len(a) < 60 else (1, 0.35)
    bows = _bows((x + 1j * y)[a], (x + 1j * y)[b], len(rows) > _MOST_NAMED)
    marks: list[Mark] = []
    for group in np.unique(groups[a]).tolist():
        own, look = groups[a] == group, scene.looks[group]
        xs, ys = bows[:, own].real, bows[:, own].imag
        stroke = Stroke(look.color, width, look.dash, opacity)
        marks.append(Segments(xs[:-1], ys[:-1], xs[1:], ys[1:], stroke))
    size = float(np.clip(2 + 300 / len(rows), 4, 13))
    marks.append(Points(x, y, scene.looks, groups, size))
    longest = max(map(len, scene.result.table.objects[rows])) * (len(rows) <= _MOST_NAMED)
    room = 20 + 6 * min(longest, 20)
    across, up = (Axis((-1, 1), bare=True, spare=(each, each)) for each in (room, 28))
    return Panel(across, up, marks, aspect=1, targets=Targets(x, y, x, y, rows))


def _bows(starts: np.ndarray, stops: np.ndarray, crowded: bool) -> np.ndarray:
    """Points along each link, as x + iy. Straight links between close neighbours would hide."""
    bowed = crowded and len(starts) <= _MOST_BOWED
    along = np.linspace(0, 1, 7 if bowed else 2)[:, None]
    depth = 1.6 * np.minimum(abs(stops - starts), 0.5) * along * (1 - along)
    return np.asarray((starts + along * (stops - starts)) * (1 - depth))


def _triangle(scene: Scene[AlphaBeta], rows: Ints, linked: Bools) -> Panel:
    """Objects on the diagonal, in table order. A star's two lines lead to the objects it ties."""
    order = np.argsort(rows)
    rows, places = rows[order], np.arange(len(rows), dtype=float)
    groups = scene.groups(scene.result.labels[rows])
    down, across = np.nonzero(np.tril(linked[np.ix_(order, order)], -1))
    stroke, size = Stroke(scene.theme.grey, 1), float(np.clip(260 / len(rows), 3, 16))
    stars = [replace(look, symbol="star") for look in scene.looks]
    marks: list[Mark] = [
        Segments(across, across, across, down, stroke),
        Segments(across, down, down, down, stroke),
        Points(places[across], places[down], stars, groups[down], size),
        Points(places, places, scene.looks, groups, 0.8 * size),
    ]
    names = scene.result.table.objects[rows]
    x, y = Axis.of_names(names), Axis.of_names(names, downwards=True)
    return Panel(
        x, y, marks, aspect=1, targets=Targets(places, places, places, places, rows, named=False)
    )


NETTING = View(
    name="netting",
    title="Linked pairs",
    help="The pairs that meet both thresholds. A cluster is all that the links tie together.",
    hint="Click or drag to select",
    result=AlphaBeta,
    by_pairs=True,
    draw=_draw,
    options=NettingOptions,
    in_report=False,
)
