"""The suggested number of clusters, with the scores behind it."""

from dataclasses import replace

from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.exploring.suggestion import Suggestion, adopting
from fuzzy_algorithms.exploring.sweep_scores import MEASURED
from fuzzy_algorithms.methods.cmeans.trials import REAL_GAP
from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.tuning.sweep_panels import SweepPlot
from fuzzy_workbench.figures.views.view import View

_READINGS = {
    "gap": f"Gap: above {REAL_GAP} is no chance",
    "silhouette": "Silhouette: higher is clearer",
    "spread_left": "Spread left: look for a bend",
}


def _plan(scene: Scene[Clustering], options: Settings) -> Suggestion:
    method, table, given = scene.request.method, scene.request.table, scene.request.parameters
    return Suggestion(method=method, table=table, parameters=given, result=scene.result)


def _draw(scene: Scene[Clustering], options: Settings, found: Suggestion) -> Picture:
    changes, starred, panels = adopting(scene.request.parameters), {"clusters": found.clusters}, []
    for name, reading in _READINGS.items():
        panel, legend = SweepPlot(scene, found, name, changes, starred, "Suggested").draw()
        # The title names the score; the axis need only say if it is logarithmic.
        up = replace(panel.y, label=panel.y.label.removeprefix(MEASURED[name].label).strip())
        panels.append(replace(panel, title=reading, y=up))
    title = f"Suggested: {count_of(found.clusters, 'cluster')}"
    return Picture(title, panels, " ".join(found.notes), legend)


SUGGESTION = View(
    name="suggestion",
    title="Number of clusters",
    help="Suggests how many clusters the table holds, and shows the scores behind that.",
    hint="Click the star, or any other number, to use it",
    result=Clustering,
    by_pairs=True,
    draw=_draw,
    plan=_plan,
    suits=lambda result: "clusters" in result.parameters.specs(),
    in_report=False,
)
