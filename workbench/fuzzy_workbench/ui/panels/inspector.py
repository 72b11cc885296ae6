"""The page “Why?”, under the editor."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.methods.explanations import Explanation, explain
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.controller.analysis import Outcome
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.model.decimal_comma import prose_with_mark
from fuzzy_workbench.model.document import NOTHING, Document
from fuzzy_workbench.ui.panels.listing_grid import ListingGrid
from fuzzy_workbench.ui.panels.listing_sheet import figures_in_names
from fuzzy_workbench.ui.plots.bridge import samples_of, scene_of
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.layouts import vbox
from fuzzy_workbench.ui.widgets.number_box import decimal_mark
from fuzzy_workbench.ui.widgets.plain_text import label


class Inspector(QWidget):
    """Says why the selected object is where it is."""

    def __init__(self, controller: Controller, themes: ThemeManager) -> None:
        super().__init__()
        self._controller, self._themes, self._worker = controller, themes, controller.new_worker()
        self.text, self.grid = label(wrap=True), ListingGrid(controller, themes)
        self.text.setContentsMargins(10, 8, 10, 2)
        vbox(self.text, (self.grid, 1), on=self, margins=0)
        for signal in (
            controller.documents_changed,
            controller.selection_changed,
            controller.outcome_changed,
        ):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible() or (document := self._controller.analysed) is None:
            return
        scene = scene_of(self._controller, document, self._themes.theme)
        outcome = self._controller.outcome(document)
        if scene is not None and isinstance(result := scene.result, Recognition):
            # It is a sample that is explained: the selected one, or else the first.
            samples = samples_of(self._controller, document, result)
            rows = result.samples.positions_of(samples.selection) if samples else NOTHING
            scene = replace(scene, selected=np.append(rows, 0)[:1])
        if scene is None or len(scene.selected) != 1 or outcome.error is not None:
            self._worker.drop()
            self.text.setText(
                "Select one object, in a plot or a table, to see why it is where it is."
            )
            self.grid.clear()
            return
        show = partial(self._show, document, outcome)
        self._worker.replace(
            Job("Explaining", partial(_explain, scene), show, self._controller.report_error)
        )

    def _show(self, document: Document, outcome: Outcome, found: Explanation) -> None:
        text = prose_with_mark(found.text, decimal_mark(), figures_in_names(outcome))
        self.text.setText(f"“{one_line(found.listing.header[1])}”: {text}")
        self.grid.show_listing(document, outcome, found.listing)


def _explain(scene: Scene[Result], monitor: Monitor) -> Explanation:
    return explain(scene.result, int(scene.selected[0]), scene.cluster_name)
