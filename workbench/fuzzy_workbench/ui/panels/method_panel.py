"""The right of the window: the method, its parameters, and what it found."""

import re
from dataclasses import replace
from functools import partial
from textwrap import shorten
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QScrollArea, QToolButton, QWidget

from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.core.verdict import Verdict
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import Cancelled, InputError, Remedy
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.methods.recognition.recognition_method import recognize
from fuzzy_algorithms.scores.score_catalogue import SCORES
from fuzzy_algorithms.wording import count_of, number_text, one_line, some_of
from fuzzy_workbench.controller.analysis import Outcome
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.kind_changes import with_kind
from fuzzy_workbench.io.sheet_settings import has_bad_weights_row
from fuzzy_workbench.model.colors import Coloring
from fuzzy_workbench.model.decimal_comma import prose_with_mark, with_mark
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.source_links import OutOfDateError
from fuzzy_workbench.ui.panels.parameter_form import MethodChoice, ParameterForm, PowerControl
from fuzzy_workbench.ui.widgets.form import disclosure
from fuzzy_workbench.ui.widgets.layouts import STRETCH, having, rule, vbox
from fuzzy_workbench.ui.widgets.mouse import Throttle, is_dragging
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.number_box import decimal_mark
from fuzzy_workbench.ui.widgets.plain_text import label, tooltip

_BAD_WEIGHTS_ROW = Notice("The row of weights is not used while it has a bad or blank cell.")
_SAMPLES_HERE = "If they are in this table, mark them and choose Table ▸ Use these rows as samples."
# A line must not break between a count and its noun.
_LATER_COUNT = re.compile(r"(, [\d,]+) ")
# The verdict is worked out once the plot is drawn, or after this long.
_DELAY_MS = 400
# In letters: of all the notes in sight, and of each when they are more.
_MOST_LETTERS, _NOTE_START = 300, 75


def _start_of(note: str) -> str:
    return re.sub(r"[…,:. ]*…$", "…", shorten(note, _NOTE_START, placeholder="…"))


class _Scrolled(QScrollArea):
    """A column of widgets that asks for just the height that they need."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._content = content = QWidget()
        self._column = vbox(*widgets, STRETCH, on=content, margins=(12, 10, 1, 6), spacing=6)
        self.setWidget(content)

    @property
    def _room(self) -> int:
        """As if the scroll bar were there, so that no text wraps anew when it comes."""
        return self.width() - self.verticalScrollBar().sizeHint().width() - 2 * self.frameWidth()

    def sizeHint(self) -> QSize:
        height = self._column.heightForWidth(self._room) + 2 * self.frameWidth()
        return QSize(super().sizeHint().width(), height)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._content.setMaximumWidth(self._room)
            self.updateGeometry()
        return super().viewportEvent(event)


class MethodPanel(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setObjectName("card")
        self._controller = controller
        self._reported: tuple[object, ...] = ()
        self._subject: tuple[object, ...] = ()
        self.methods = MethodChoice(controller)
        self.methods.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.about = label(role="muted", wrap=True)
        self.form = ParameterForm(controller)
        self.power = PowerControl(controller)
        self.problem = NoticeBox()
        self.findings = Findings(controller)

        # Each scrolls by itself, so that no setting pushes the result out of sight.
        method = label("Method", "section"), self.methods, self.about
        self._settings = _Scrolled(*method, self.power, self.problem, self.form)
        found = _Scrolled(self.findings)
        found.setMinimumHeight(9 * self.fontMetrics().height())
        vbox(self._settings, rule(), (found, 1), on=self, margins=1, spacing=0)
        self.setMinimumWidth(20 * self.fontMetrics().height() + 4)

        controller.documents_changed.connect(self._refresh)
        throttled = Throttle(self, self._refresh)
        for signal in (controller.state_changed, controller.outcome_changed):
            signal.connect(throttled.ask)

    def go_to(self, name: str) -> None:
        """Bring a setting into sight, with the focus, if the form still has it."""
        if (control := self.form.controls.get(name)) is None:
            return
        if control.spec.advanced:
            self.form.more.setChecked(True)
        if stops := [stop for stop in control.tab_stops() if not stop.isHidden()]:
            # Auto and the like stand before the value itself.
            editor = min(stops, key=lambda stop: isinstance(stop, QToolButton))
            editor.setFocus(Qt.FocusReason.ShortcutFocusReason)
        # It has its place once the layout has caught up.
        QTimer.singleShot(50, control, partial(self._settings.ensureWidgetVisible, control))

    def _refresh(self) -> None:
        if (document := self._controller.analysed) is None:
            return
        state, outcome = document.state, self._controller.outcome(document)
        self.about.setText(METHODS[state.method].summary)
        if (document, state.method) != self._subject:
            self._subject = document, state.method
            self._settings.verticalScrollBar().setValue(0)
        error, is_row_bad = outcome.error, has_bad_weights_row(state)
        told = document, error, outcome.warning, state.held_names, is_row_bad
        if told != self._reported:
            self._reported = told
            notice = self._notice(document, error) if error else self._about_saved(document)
            self.problem.show_notice(notice or (_BAD_WEIGHTS_ROW if is_row_bad else None))
        self.findings.show_outcome(outcome)

    def _notice(self, document: Document, error: Exception) -> Notice:
        controller = self._controller
        if isinstance(error, Cancelled):
            return Notice("Cancelled.", actions=[Action("Run again", controller.refresh)])
        is_sample = isinstance(error, InputError) and len(document.state.table) == 1
        if is_sample and (fitting := controller.tables_that_fit(document)):
            name = fitting[0].state.name
            match = Action(f"Match it to {name}", partial(self._match, document, fitting[0]))
            return Notice("One row has no clusters, but it can be a sample.", actions=[match])
        actions = [
            Action(caption, partial(self._remedy, document, setting, value))
            for setting, value, caption in (error.remedies if isinstance(error, InputError) else ())
            if caption
        ]
        if not actions and document.state.values and not isinstance(error, OutOfDateError):
            actions = [Action("Reset the settings", partial(controller.reset_parameters, document))]
        if isinstance(error, InputError) and Remedy("samples") in error.remedies:
            return Notice(f"{error.cause} {_SAMPLES_HERE}")
        return replace(Notice.of(error), actions=actions)

    def _match(self, sample: Document, patterns: Document) -> None:
        state = patterns.state.with_method(recognize.name).with_values({"samples": sample.id})
        self._controller.change(patterns, "set samples", state)
        self._controller.bring_to_front(patterns)

    def _remedy(self, document: Document, setting: str, value: Any) -> None:
        if setting == "kind":
            table = with_kind(document.state.table, Kind(value))
            self._controller.edit(document, "change kind", table)
        else:
            self._controller.set_parameters(document, {setting: value})

    def _about_saved(self, document: Document) -> Notice | None:
        state, warning = document.state, self._controller.outcome(document).warning
        if not state.held_names:
            return Notice(warning, "error") if warning else None
        specs = METHODS[state.method].parameter_type.specs()
        held = (name for name in state.held_names if name in state.values)
        words = "; ".join(
            f"{specs[name].label}: {specs[name].words(state.values[name])}" for name in held
        )
        text = f"{warning} Kept as saved, where this version would choose otherwise. {words}."
        release = Action(
            "Use this version's automatic values", partial(self._controller.release_held, document)
        )
        return Notice(text.strip(), "error" if warning else "info", [release])


class Findings(QWidget):
    """A result in words: its summary, verdict, scores and notes."""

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
        self._show_notes(outcome.coloring, result)
        if result is self._shown:
            return
        self._shown = result
        self.summary.setText(_LATER_COUNT.sub("\\1\N{NO-BREAK SPACE}", result.summary()))
        # Other results have no verdict, so their scores stay in sight.
        folds = isinstance(result, Clustering)
        self.more.setVisible(folds and bool(result.scores or self.remarks.text()))
        self._folded.setVisible(self.more.isChecked() or not folds)
        for name, widgets in self.scores.items():
            for widget in widgets:
                widget.setVisible(name in result.scores)
            if name in result.scores:
                _, value, yardstick = widgets
                value.setText(with_mark(number_text(result.scores[name], 4), decimal_mark()))
                yardstick.setText(prose_with_mark(SCORES[name].yardstick, decimal_mark()))
        self._judge_if_idle()

    def _show_notes(self, coloring: Coloring, result: Result) -> None:
        """Warnings are always in sight; so is what was done to the table, or its start if long."""
        # The remarks of c-means only tell how it ran; its doubts are warnings.
        folded = [*result.remarks] if isinstance(result, Partition) else []
        shown, names = [note for note in result.notes if note not in folded], coloring.names
        if isinstance(result, Clustering) and sum(map(len, shown)) > _MOST_LETTERS:
            whole, shown = shown, [x if x in result.warnings else _start_of(x) for x in shown]
            folded = [note for note in whole if note not in shown] + folded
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
