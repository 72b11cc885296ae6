"""A dialog that previews a table as its settings change, and then opens it in a new tab."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QFrame, QWidget

from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, with_changes
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.dialog import Dialog
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.layouts import STRETCH, having, hbox, vbox
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import label

Made = TypeVar("Made")


class TableMakerDialog(Dialog, Generic[Made]):
    """Settings go in `side` and the preview in `card`. `make` runs off the GUI thread."""

    def __init__(
        self,
        context: Context,
        title: str,
        about: str,
        declared: type[Settings],
        make: Callable[[Any], Made],
    ) -> None:
        super().__init__(context.workspace, title, "Open in a new tab")
        self.values: Values = {}
        self.overrides: SpecOverrides = {}
        self._declared, self._make, self._controller = declared, make, context.controller
        self._worker = self._controller.new_worker()
        self._ready: State | None = None
        self._chosen: Values = {}
        self._confirmed = False

        self.form, self.problem = SettingsForm(), NoticeBox()
        self.form.setVisible(bool(declared.specs()))
        self.settings_panel = QWidget()
        self.settings_panel.setFixedWidth(19 * self.fontMetrics().height())
        side = label(title, "heading", True), label(about, "muted", True), self.form, STRETCH
        self.side = vbox(*side, on=self.settings_panel, margins=(0, 0, 6, 0), spacing=10)
        self._preview = having(QFrame(), objectName="card")
        self.card = vbox(on=self._preview)
        right = vbox((self._preview, 1), self.problem, self.buttons)
        self.whole = hbox(self.settings_panel, (right, 1), on=self)
        self.resize(1040, 560)

        self.form.changed.connect(self.change)

    def show_made(self, made: Made) -> State:
        """Preview what `make` gave, and say what the new tab would hold."""
        raise NotImplementedError

    def show_form(self, chosen: Values) -> None:
        """`chosen` stands in for settings that are left to the data."""
        self._chosen, used = chosen, self._declared.of({**chosen, **self.values})
        # The form would keep a value that was set in sight, even while it has no effect.
        active = {
            name: self.values[name]
            for name, spec in used.specs().items()
            if name in self.values and (spec.applies is None or spec.applies(used))
        }
        self.form.show_values(self._declared, active, used, self.overrides)

    def change(self, changes: Values) -> None:
        """None puts a setting back to its default."""
        self.values = values = with_changes(self.values, changes)
        self._ready = None
        try:
            settings = self._declared.of(values)
        except InputError as error:
            self._failed(error)
            return
        self.show_form(self._chosen)
        self.confirm.setEnabled(True)
        work, arrived = partial(_run, self._make, settings), partial(self._arrived, values)
        self._worker.replace(Job("Previewing", work, arrived, self._failed))

    def accept(self) -> None:
        """Waits for the table of the latest settings, a value still being typed included."""
        self.confirm.setFocus()
        self._confirmed = self.confirm.isEnabled()
        if self._ready is not None:
            self.deliver(self._ready)
            super().accept()

    def deliver(self, state: State) -> None:
        self._controller.add(Document(state))

    def done(self, result: int) -> None:
        self.form.blockSignals(True)
        self._controller.release_worker(self._worker)
        super().done(result)

    def _arrived(self, values: Values, made: Made) -> None:
        if not self.confirm.isEnabled():
            return  # a later setting has been refused
        state = self.show_made(made)
        if values is self.values:
            self._ready = state
            self._preview.setEnabled(True)
            self.problem.show_notice(None)
            if self._confirmed:
                self.accept()

    def _failed(self, error: Exception) -> None:
        self._confirmed = False
        self.confirm.setEnabled(False)
        self._preview.setEnabled(False)
        cancelled = Notice("Cancelled.", actions=[Action("Try again", partial(self.change, {}))])
        self.problem.show_notice(cancelled if isinstance(error, Cancelled) else Notice.of(error))


def _run(make: Callable[[Any], Made], settings: Settings, monitor: Monitor) -> Made:
    return make(settings)
