"""The right of the window: the method, its parameters, and what it found."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFrame, QScrollArea, QToolButton, QWidget

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import Cancelled, InputError, Remedy
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.methods.recognition.recognition_method import recognize
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.kind_changes import with_kind
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.source_links import OutOfDateError
from fuzzy_workbench.ui.panels.findings import Findings
from fuzzy_workbench.ui.panels.parameter_form import MethodChoice, ParameterForm, PowerControl
from fuzzy_workbench.ui.widgets.controls import Control
from fuzzy_workbench.ui.widgets.layouts import STRETCH, rule, vbox
from fuzzy_workbench.ui.widgets.mouse import Throttle
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import label

_SAMPLES_HERE = "If they are in this table, mark them and choose Table ▸ Use these rows as samples."


class _Scrolled(QScrollArea):
    """A column of widgets that asks for just the height that they need."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        self._column = vbox(*widgets, STRETCH, on=content, margins=(12, 10, 12, 6), spacing=6)
        self.setWidget(content)

    def sizeHint(self) -> QSize:
        # As if the scroll bar were there, since text that wraps beside it would keep it there.
        width = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * self.frameWidth()
        height = self._column.heightForWidth(width) + 2 * self.frameWidth()
        return QSize(super().sizeHint().width(), height)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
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

    def go_to(self, control: Control) -> None:
        """Bring a setting into sight, with the focus."""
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
        if (told := (document, outcome.error, outcome.warning, state.held_names)) != self._reported:
            self._reported = told
            error = outcome.error
            notice = (
                self._notice(document, error)
                if error
                else self._about_saved(document, outcome.warning)
            )
            self.problem.show_notice(notice)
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

    def _about_saved(self, document: Document, warning: str) -> Notice | None:
        state = document.state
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
