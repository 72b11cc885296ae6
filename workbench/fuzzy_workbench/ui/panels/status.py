"""The status bar: the table's size, a hint, and progress with Cancel."""

from time import monotonic

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar, QToolButton

from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.model.decimal_comma import prose_with_mark
from fuzzy_workbench.ui.widgets.layouts import having
from fuzzy_workbench.ui.widgets.mouse import Throttle
from fuzzy_workbench.ui.widgets.number_box import decimal_mark
from fuzzy_workbench.ui.widgets.plain_text import label, size_of

_DELAY_SECONDS = 0.25


class StatusBar(QStatusBar):
    def __init__(self, controller: Controller) -> None:
        super().__init__(sizeGripEnabled=False)
        self._controller = controller
        self.facts, self.hint, self.stage = label(role="muted"), label(role="muted"), label()
        self.progress = having(QProgressBar(textVisible=False), maximumWidth=160)
        self.cancel = having(QToolButton(), text="Cancel")
        self.facts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setContentsMargins(8, 0, 8, 0)
        self.setMinimumHeight(self.cancel.sizeHint().height() + 6)
        self.addWidget(self.facts, 1)
        for widget in (self.hint, self.stage, self.progress, self.cancel):
            self.addPermanentWidget(widget)
        self._timer = QTimer(self, interval=80)
        self._timer.timeout.connect(self._show_progress)
        self.cancel.clicked.connect(controller.cancel)
        controller.activity.connect(self._watch)
        for signal in (controller.documents_changed, controller.selection_changed):
            signal.connect(self._show_facts)
        controller.outcome_changed.connect(Throttle(self, self._show_facts).ask)
        self._show_progress()

    def _show_facts(self) -> None:
        if (document := self._controller.current) is None:
            self.facts.clear()
            self.hint.clear()
            return
        table, outcome = document.state.table, self._controller.outcome(document)
        facts = [size_of(table)]
        result = None if outcome.stale else outcome.result
        if result and result.prepared.source is table and len(result.table) < len(table):
            facts.append(f"{count_of(len(result.table), 'object')} used")
        if selected := len(document.selection):
            facts.append(f"{selected:,} selected")
        if result and (filled := result.prepared.filled) is not None:
            facts.append(f"{count_of(int(np.count_nonzero(filled)), 'blank')} filled")
        if outcome.seconds and outcome.error is None:
            seconds = outcome.seconds
            facts.append(
                "computed in "
                + (f"{seconds:.1f} s" if seconds >= 1 else f"{max(1, 1000 * seconds):.0f} ms")
            )
        self.facts.setText(prose_with_mark(" · ".join(facts), decimal_mark()))

    def _watch(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        jobs = self._controller.jobs
        slow = [job for job in jobs if monotonic() - job.started > _DELAY_SECONDS]
        if slow:
            self.stage.setText(
                one_line(slow[0].label, 50) + (f": {slow[0].stage}" if slow[0].stage else "")
            )
            self.progress.setValue(round(100 * slow[0].fraction))
        self.hint.setVisible(not slow)
        for widget in (self.stage, self.progress, self.cancel):
            widget.setVisible(bool(slow))
        if not jobs:
            self._timer.stop()
