"""How each object is shared among the clusters."""

import numpy as np

from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.lines import Area, Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import ink_on, rgba
from fuzzy_workbench.figures.views.arranging import evenly_spaced, row_targets, with_names_beside
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_BARS = 1000
_MOST_SORTED = 50_000
_MOST_NUMBERED = 60


def _draw(scene: Scene[Partition], options: Settings) -> Picture:
    result = scene.result
    rows = np.arange(0, len(result.labels), 1 + len(result.labels) // _MOST_SORTED)
    labels = result.labels[rows]
    rows = rows[np.lexsort((-result.memberships[rows, labels], labels))]
    rows = rows[evenly_spaced(len(rows), _MOST_BARS)]
    shares, places = result.memberships[rows], np.arange(len(rows), dtype=float)
    ends = shares.cumsum(axis=1)
    steps = np.repeat(places, 2) + np.tile([-0.5, 0.5], len(rows))
    marks: list[Mark] = []
    # Each cluster is painted from the left edge over those after it, which leaves no seams.
    for cluster in reversed(range(result.cluster_count)):
        outline = np.concatenate([[0], np.repeat(ends[:, cluster], 2), [0]])
        marks.append(Area(outline, np.pad(steps, 1, "edge"), scene.style(cluster), 1))
    if len(rows) <= _MOST_NUMBERED:
        marks.append(Segments(0, places + 0.5, 1, places + 0.5, Stroke(scene.theme.background, 2)))
        inks = ink_on(rgba([scene.style(cluster).color for cluster in range(result.cluster_count)]))
        marks.append(
            Labels(
                (ends - shares / 2).ravel(),
                np.repeat(places, result.cluster_count),
                [f"{share:.2f}" for share in shares.ravel()],
                np.tile(inks, len(rows)),
                plate=[scene.style(c).color for c in range(result.cluster_count)] * len(rows),
                room=(shares.ravel(), 1),
            )
        )
    y = Axis.of_names(result.table.objects[rows], downwards=True)
    panel = Panel(
        Axis((0, 1), "Membership", zooms=False), y, marks, targets=row_targets(rows, 0, 1)
    )
    title = "Memberships" + (
        f" of {len(rows):,} evenly spaced objects" if len(rows) < len(result.labels) else ""
    )
    legend = scene.cluster_keys("box", fill=1)
    if scene.names_in_place:
        panel = with_names_beside(scene, panel, result.labels[rows])
        legend = scene.other_keys(legend)
    return Picture(title, [panel], scene.settings_line, legend)


MEMBERSHIPS = View(
    name="memberships",
    title="Memberships",
    help="How each object is shared among the clusters, the surest of each cluster first.",
    hint="Click or drag to select; scroll to zoom",
    result=Partition,
    draw=_draw,
)
