"""A classifier's cross-validated accuracy and confusion table."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.exploring.cross_validation import cross_validated
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_workbench.figures.drawing.picture import Axis, Picture
from fuzzy_workbench.figures.views.clusters.composition import count_panel
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.io.writing.formatted_table import format_table


def _draw(scene: Scene[Result], options: Settings) -> Picture:
    request = scene.request
    found = scene.remember(
        "validation",
        request,
        lambda: cross_validated(
            request.method, request.table, request.parameters, monitor=scene.monitor
        ),
    )
    listing = found.listing()
    x, counts = (
        Axis.of_names(listing.header[1:], label="Predicted class"),
        np.transpose(listing.columns[1:]),
    )
    panel, scale = count_panel(scene.theme, counts, x, found.classes, 1, "true class")
    panel = replace(panel, y=replace(panel.y, label="True class"))
    about = "Each row is classified by what was learnt without it."
    return Picture(
        found.summary(),
        [panel],
        about,
        [scale],
        tables=[format_table(listing, slice(None), len(listing.header))],
    )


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
    suits=_classifies,
    leads=lambda result: isinstance(result, Recognition) and result.parameters.samples is None,
)
