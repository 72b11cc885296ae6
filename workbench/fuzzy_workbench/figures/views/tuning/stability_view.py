"""Which objects keep their cluster when the method runs again, and which do not."""

from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.parameters import SpecOverrides
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.exploring.stability import Stability, StabilityOptions
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Targets
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.arranging import jitter, row_targets
from fuzzy_workbench.figures.views.clusters.object_plots import point_size
from fuzzy_workbench.figures.views.objects import describe, row_at
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_NAMED = 15
_PERCENT = Axis((-4, 104), "Runs in which it kept its cluster (%)", zooms=False)


def _draw(scene: Scene[Clustering], options: StabilityOptions, found: Stability) -> Picture:
    percent = 100 * found.agreement
    known = np.flatnonzero(~np.isnan(percent))
    panels = [_by_cluster(scene, percent, known)]
    if len(doubtful := np.flatnonzero(percent < 100)):
        panels.append(_least_stable(scene, percent, doubtful))
    grey = GroupStyle(scene.theme.muted)
    legend = [Key("An object", grey), Key("Its cluster's mean", grey, "box", 0.14)]
    subtitle = " ".join([f"{scene.headline}.", *found.notes])
    return Picture(found.summary(), panels, subtitle, legend, columns=len(panels))


def _by_cluster(scene: Scene[Clustering], percent: Floats, rows: Ints) -> Panel:
    """A lane for each coloured cluster, and one for all the objects in grey."""
    colored = np.flatnonzero(scene.slots >= 0)
    lane_of = np.full(len(scene.slots) + 1, len(colored))
    lane_of[colored] = np.arange(len(colored))
    labels, x = scene.result.labels[rows], percent[rows]
    lanes = lane_of[labels]
    sizes = np.bincount(lanes, minlength=len(colored))
    means = np.bincount(lanes, x, len(sizes)) / np.maximum(sizes, 1)
    places = np.arange(len(sizes), dtype=float)
    names = [*map(scene.cluster_label, colored.tolist()), "The rest"][: len(sizes)]
    groups = scene.groups(np.append(colored, -1)[: len(sizes)])
    y = lanes + 0.56 * jitter(rows)
    size = point_size(len(x))
    marks: tuple[Mark, ...] = (
        Boxes(0 * means, places - 0.36, means, places + 0.36, scene.styles, groups, 0.14, 0.5),
        # Two marks, since a crowded one is drawn as an image and the few unstable ones must not be.
        *(
            Points(x[part], y[part], scene.styles, scene.groups(labels[part]), size, 0.8)
            for part in (x == 100, x < 100)
        ),
    )
    targets = Targets(x, y, x, y, rows, named=False)
    tip = partial(_tip, scene, percent, targets)
    named = zip(names, means, sizes, strict=True)
    up = Axis.of_names([f"{name}: {_percent_text(m)}" if n else name for name, m, n in named], True)
    return Panel(_PERCENT, up, marks, "By cluster", targets=targets, tip=tip)


def _least_stable(scene: Scene[Clustering], percent: Floats, doubtful: Ints) -> Panel:
    rows = doubtful[np.argsort(percent[doubtful], kind="stable")[:_MOST_NAMED]]
    x, y = percent[rows], np.arange(len(rows), dtype=float)
    groups = scene.groups(scene.result.labels[rows])
    texts = [_percent_text(each) for each in x]
    plate = scene.theme.background if scene.theme.greyscale else None
    marks = (
        Boxes(0 * x, y - 0.36, x, y + 0.36, scene.styles, groups, fill=0.45),
        Labels(
            x, y, texts, scene.theme.ink, ((0, 0.5), (1, 0.5)), gap=2, plate=plate, room=(100, 1)
        ),
    )
    # Blank rows keep a few bars from swelling to fill the panel.
    names = [*scene.result.table.objects[rows], *[""] * (_MOST_NAMED - len(rows))]
    targets = row_targets(rows, *_PERCENT.span)
    title = "Least stable"
    if len(rows) < len(doubtful):
        title += f": {len(rows)} of {len(doubtful):,}"
    tip = partial(_tip, scene, percent, targets)
    up = Axis.of_names(names, downwards=True)
    return Panel(_PERCENT, up, marks, title, targets=targets, tip=tip)


def _tip(
    scene: Scene[Clustering], percent: Floats, targets: Targets, pointer: Pointer
) -> str | None:
    if (row := row_at(targets, pointer)) is None:
        return None
    return f"{describe(scene, row)}\nKept its cluster in {_percent_text(percent[row])} of its runs"


def _percent_text(percent: float) -> str:
    """Never rounded up to 100%, which would mean that nothing moved."""
    return f"{percent:.0f}%" if percent < 99 or percent == 100 else f"{min(percent, 99.9):.1f}%"


def _overrides(result: Clustering) -> SpecOverrides:
    seeded = "seed" in result.parameters.specs()
    return {} if seeded else {"reruns": {"choices": {"resampled": "Resampled"}, "hidden": True}}


STABILITY = View(
    name="stability",
    title="Stability",
    help="How often each object keeps its cluster when the method runs again on part of the table.",
    hint="Click or drag to select the doubtful objects",
    result=Clustering,
    by_pairs=True,
    draw=_draw,
    plan=lambda scene, options: Stability.of(scene.result, options),
    options=StabilityOptions,
    spec_overrides=_overrides,
)
