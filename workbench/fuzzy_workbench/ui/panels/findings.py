"""A result in words: its summary, verdict, scores and notes."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.core.verdict import Verdict
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.scores.score_catalogue import SCORES
from fuzzy_algorithms.wording import count_of, number_text, one_line, some_of
from fuzzy_workbench.controller.analysis import Outcome
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.model.colors import Coloring
from fuzzy_workbench.model.decimal_comma import prose_with_mark, with_mark
from fuzzy_workbench.ui.widgets.form import disclosure
from fuzzy_workbench.ui.widgets.layouts import having, vbox
from fuzzy_workbench.ui.widgets.mouse import is_dragging
from fuzzy_workbench.ui.widgets.number_box import decimal_mark
from fuzzy_workbench.ui.widgets.plain_text import label, tooltip

# A line must not break between a count and its noun.
_LATER_COUNT = re.compile(r"(, [\d,]+) ")
# The verdict is worked out once the plot is drawn, or after this long.
_DELAY_MS = 400


class Findings(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._worker = controller, controller.new_worker()
        self._shown: Result | None = None
        self.summary = label(role="heading", wrap=True)
        self.verdict, self.notes = label(wrap=True), label(role="muted", wrap=True)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.scores = {
            name: (label(score.label), label(), label(role="muted", wrap=True))
            for name, score in SCORES.items()
        }
        self.remarks = label(role="muted", wrap=True)
        self._folded = folded = QWidget(self, visible=False)
        self.more = disclosure("Scores", folded, self)
        grid = having(QGridLayout(), spacing=0)
        for place, (name, (title, value, yardstick)) in enumerate(self.scores.items()):
            title.setToolTip(tooltip(SCORES[name].help))
            value.setAlignment(Qt.AlignmentFlag.AlignRight)
            yardstick.setContentsMargins(0, 0, 0, 5)
            grid.addWidget(title, 2 * place, 0)
            grid.addWidget(value, 2 * place, 1)
            grid.addWidget(yardstick, 2 * place + 1, 0, 1, 2)
        vbox(self.remarks, grid, on=folded, margins=0, spacing=10)
        parts = self.summary, self.verdict, self.notes, self.more, folded
        vbox(*parts, on=self, margins=0, spacing=6)

        self._waiting = QTimer(self, interval=_DELAY_MS)
        self._waiting.timeout.connect(self._judge)
        controller.activity.connect(self._judge_if_idle)

    def show_outcome(self, outcome: Outcome) -> None:
        result = outcome.result
        self.setVisible(result is not None)
        if result is not self._shown:
            self._await_verdict(result)
        if result is None:
            self._shown = None
            return
        self.setEnabled(outcome.error is None and not result.provisional)
        # The remarks of c-means only tell how it ran; its doubts are warnings.
        folded = result.remarks if isinstance(result, Partition) else ()
        self._show_notes(outcome.coloring, result.notes, folded)
        if result is self._shown:
            return
        self._shown = result
        self.summary.setText(_LATER_COUNT.sub("\\1\N{NO-BREAK SPACE}", result.summary()))
        # Other results have no verdict, so their scores stay in sight.
        folds = isinstance(result, Clustering)
        self.more.setVisible(folds and bool(result.scores or folded))
        self._folded.setVisible(self.more.isChecked() or not folds)
        for name, widgets in self.scores.items():
            for widget in widgets:
                widget.setVisible(name in result.scores)
            if name in result.scores:
                _, value, yardstick = widgets
                value.setText(with_mark(number_text(result.scores[name], 4), decimal_mark()))
                yardstick.setText(prose_with_mark(SCORES[name].yardstick, decimal_mark()))
        self._judge_if_idle()

    def _show_notes(self, coloring: Coloring, notes: Sequence[str], folded: Sequence[str]) -> None:
        """Warnings, and what was done to the table, are always in sight."""
        shown, names = [note for note in notes if note not in folded], coloring.names
        if drifted := [f"“{one_line(names[at], 30)}”" for at in coloring.drifted if at in names]:
            named = some_of(drifted)
            shown.insert(0, f"Check the names: many members have changed since you named {named}.")
        for widget, lines in ((self.notes, shown), (self.remarks, folded)):
            widget.setText("\n\n".join(lines))
            widget.setVisible(bool(lines))
        self.more.setText(f"Scores and {count_of(len(folded), 'note')}" if folded else "Scores")

    def _await_verdict(self, result: Result | None) -> None:
        """On the same table the last verdict stays, greyed, so that nothing jumps in a drag."""
        self._worker.drop()
        self._waiting.stop()
        self.verdict.setEnabled(False)
        self.verdict.setVisible(isinstance(result, Clustering))
        if not (result and self._shown and result.prepared.source is self._shown.prepared.source):
            self.verdict.clear()
        if isinstance(result, Clustering) and not result.provisional:
            self._waiting.start()

    def _judge_if_idle(self) -> None:
        if not self._controller.jobs:
            self._judge()

    def _judge(self) -> None:
        if self._shown is not None and self._waiting.isActive() and not is_dragging():
            self._waiting.stop()
            job = Job("Judging the clusters", self._shown.judge, self._show_verdict, self._failed)
            self._worker.replace(job, grace=0)

    def _show_verdict(self, verdict: Verdict) -> None:
        self.verdict.setText(verdict.text)
        self.verdict.setEnabled(True)

    def _failed(self, error: Exception) -> None:
        self.verdict.clear()
        self._controller.report_error(error)
