"""A classifier's cross-validated accuracy and confusion table."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.exploring.cross_validation import CrossValidation
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.picture import Axis, Picture
from fuzzy_workbench.figures.views.clusters.composition import count_panel
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.io.writing.formatted_table import format_table


def _draw(scene: Scene[Result], options: Settings, found: CrossValidation) -> Picture:
    listing = found.listing()
    x = Axis.of_names(listing.header[1:], label="Predicted class")
    counts = np.transpose(listing.columns[1:])
    rows = [
        f"{one_line(name, 18)} ({share:.0%})" if share >= 0 else name
        for name, share in found.recalls.items()
    ]
    panel, scale = count_panel(scene.theme, counts, x, rows, 1, "true class")
    panel = replace(panel, y=replace(panel.y, label="True class (recall)"))
    about = f"{found.basis}: each row is classified by what was learnt without it."
    tables = [format_table(listing), format_table(found.recall_listing())]
    return Picture(found.headline, [panel], about, [scale], tables=tables)


def _classifies(result: Result) -> bool:
    if not isinstance(result, Recognition | Reduction):
        return False
    return 1 < len(result.prepared.source.classes[0]) <= len(result.prepared.source) // 2


VALIDATION = View(
    name="cross-validation",
    title="Cross-validation",
    help="How often rows that were held back get their own class, and what they get instead.",
    result=Result,
    draw=_draw,
    plan=lambda scene, options: CrossValidation.on(scene.result),
    suits=_classifies,
    comes_first=lambda result: (
        isinstance(result, Recognition) and result.parameters.samples is None
    ),
)
