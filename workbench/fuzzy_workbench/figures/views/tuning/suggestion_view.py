"""The suggested number of clusters, with the scores behind it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.exploring.measured import MEASURED
from fuzzy_algorithms.exploring.suggestion import EVIDENCE, Suggester
from fuzzy_algorithms.exploring.sweeps import Sweep
from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.views.clusters.projection import numeric_columns
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.tuning.previews import Previews
from fuzzy_workbench.figures.views.tuning.sweep_panels import SweepPlot
from fuzzy_workbench.figures.views.view import View

_READINGS = {
    "silhouette": "Silhouette: the highest decides",
    "spread_left": "Spread left: look for a bend",
    "xie_beni": "Xie–Beni index: lower is better",
    "partition_coefficient": "Partition coefficient: high is clear",
}


def _draw(scene: Scene[Clustering], options: Settings) -> Picture:
    method, table, given = scene.request.method, scene.request.table, scene.request.parameters
    # Adopting a number must not count as a change of what the suggestion depends on.
    last = scene.memory.get("suggester")
    if last is None or not last[1].serves(method, table, given):
        last = scene.memory["suggester"] = None, Suggester(method, table, given, scene.monitor)
    suggester: Suggester = last[1]
    changes = suggester.changes_from(given)
    found = suggester.run(monitor=Previews(scene, partial(_picture, scene, changes, None)))
    picture = _picture(scene, changes, found.clusters, found.sweep)
    title = f"Suggested: {count_of(found.clusters, 'cluster')}"
    return replace(picture, title=title, subtitle=" ".join([picture.subtitle, *found.notes]))


def _picture(
    scene: Scene[Clustering], changes: Mapping[str, Any], suggested: int | None, sweep: Sweep
) -> Picture:
    starred = {"clusters": suggested} if suggested else None
    scores = [name for name in EVIDENCE if name in (*EVIDENCE[:2], *sweep.score_names)]
    drawn = [SweepPlot(scene, sweep, name, changes, starred, "Suggested").draw() for name in scores]
    panels = []
    for name, (panel, _) in zip(scores, drawn, strict=True):
        # The title names the score; the axis need only say if it is logarithmic.
        up = replace(panel.y, label=panel.y.label.removeprefix(MEASURED[name].label).strip())
        panels.append(replace(panel, title=_READINGS[name], y=up))
    subtitle = f"{scene.request.method.title}."
    return Picture("Trying each number of clusters…", panels, subtitle, drawn[0][1])


SUGGESTION = View(
    name="suggestion",
    title="Number of clusters",
    help="Suggests how many clusters the table holds, and shows the scores behind that.",
    hint="Click the star, or any other number, to adopt it",
    result=Clustering,
    by_pairs=True,
    draw=_draw,
    suits=lambda result: (
        "clusters" in result.parameters.specs() and bool(numeric_columns(result.table))
    ),
    prominent=False,
)
