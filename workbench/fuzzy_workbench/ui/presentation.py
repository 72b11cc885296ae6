"""Presentation mode: the window's own plots, full screen, over the method and its main controls."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QMainWindow,
    QPushButton,
    QSlider,
    QToolBar,
    QWidget,
)

from fuzzy_algorithms.core.parameters import Settings, Shape, SpecOverrides
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.panels.parameter_form import MethodChoice, ParameterForm
from fuzzy_workbench.ui.widgets.layouts import STRETCH, hbox, vbox
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import label

# The height of screen, in pixels, for which the plots' ordinary text is large enough.
_PLAIN_HEIGHT = 520
_PRESENTED = Shape.NUMBER, Shape.INTEGER, Shape.MEASURE, Shape.WEIGHTS
_SHORTCUTS = {"Esc": "present", "PgDown": "next-view", "PgUp": "previous-view"}
_KEYS = "Page Up, Page Down: plots · with Ctrl: data sets · Tab, arrows: sliders · Space: play"


class _MainControls(ParameterForm):
    def show_values(
        self,
        declared: type[Settings],
        given: Mapping[str, Any],
        used: Settings | None = None,
        overrides: SpecOverrides | None = None,
    ) -> None:
        others = {
            name: {"hidden": True}
            for name, spec in declared.specs().items()
            if spec.advanced or spec.shape not in _PRESENTED
        }
        super().show_values(declared, given, used, {**(overrides or {}), **others})


class PresentationPage(QWidget):
    """A page of the main window that borrows its plots, so zoom and shortcuts carry over."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.workspace, self._controller = context.workspace, context.controller
        window = self.workspace.window()
        assert isinstance(window, QMainWindow)
        self.workspace.set_presenting(True)
        self._sizes = self.workspace.panes.sizes()
        self._state, self._geometry = window.windowState(), window.geometry()
        bars = (window.menuBar(), *window.findChildren(QToolBar), self.workspace.status)
        self._bars = [bar for bar in bars if bar.isVisible()]
        self.name, self.exit = label(), QPushButton("Leave (Esc)")
        self.show_tables = QPushButton("Tables (F4)")
        self.show_tables.setCheckable(True)
        self.show_tables.setShortcut("F4")
        self.show_tables.toggled.connect(self.workspace.panes.tables.setVisible)
        self.problem, self.methods = NoticeBox(), MethodChoice(self._controller)
        self.sliders = _MainControls(self._controller, inline=True)
        self.exit.clicked.connect(context.actions["present"].trigger)
        for key, command in _SHORTCUTS.items():
            QShortcut(QKeySequence(key), self).activated.connect(context.actions[command].trigger)
        QShortcut(QKeySequence("Space"), self, self._play)
        self._lay_out()
        self._enlarge(max(1.25, window.screen().size().height() / _PLAIN_HEIGHT))

        self.workspace.pages.addWidget(self)
        self.workspace.banner.show_notice(None)
        for bar in self._bars:
            bar.hide()
        self._controller.documents_changed.connect(self._show_document)
        self._controller.outcome_changed.connect(self._show_problem)
        self._show_document()
        window.setWindowState(self._state | Qt.WindowState.WindowFullScreen)

    def leave(self) -> None:
        window = self.workspace.window()
        self._controller.documents_changed.disconnect(self._show_document)
        for place, widget in enumerate((self.workspace.panes.tables, self.workspace.plots)):
            self.workspace.panes.insertWidget(place, widget)
            widget.show()
        self.workspace.panes.setSizes(self._sizes)
        self.workspace.set_presenting(False)
        for pane in self.workspace.plots.panes:
            pane.canvas.set_text_scale(1)
        self.workspace.pages.removeWidget(self)
        self.workspace.show_page()
        for bar in self._bars:
            bar.show()
        window.setWindowState(self._state)
        if not self._state:
            window.setGeometry(self._geometry)  # Qt forgets it if the contents outgrew the screen
        self.workspace.panes.fit()
        self.workspace.plots.active.canvas.setFocus()
        self.deleteLater()

    def _lay_out(self) -> None:
        self._large, tables = QWidget(), self.workspace.panes.tables
        controls = hbox(vbox(self.methods, STRETCH), (self.sliders, 1))
        panes = hbox((tables, 2), (self.workspace.plots, 3))
        vbox((panes, 1), self.problem, controls, on=self._large, margins=0, spacing=10)
        tables.hide()
        foot = hbox((self.name, 1), label(_KEYS, "muted"), 12, self.show_tables, self.exit)
        vbox((self._large, 1), foot, on=self, margins=(8, 4, 8, 6))

    def _enlarge(self, scale: float) -> None:
        text = round(11 * scale)
        spin = 4 * text + 14
        self._large.setStyleSheet(
            f"QWidget {{ font-size: {text}px; }}"
            f"QAbstractSpinBox {{ min-width: {spin}px; max-width: {spin}px; }}"
            f"QComboBox {{ max-width: {20 * text}px; }}"
        )
        self.sliders.setStyleSheet(f"QSlider {{ min-width: {12 * text}px; }}")
        for pane in self.workspace.plots.panes:
            pane.canvas.set_text_scale(scale)

    def _show_document(self) -> None:
        if (document := self._controller.analysed) is None:
            self.exit.click()
            return
        self.workspace.pages.setCurrentWidget(self)
        self.name.setText(one_line(document.state.name))
        self.sliders.refresh()
        sliders = (each for each in self.sliders.findChildren(QSlider) if each.isVisible())
        next(sliders, self).setFocus()
        self._show_problem()

    def _show_problem(self) -> None:
        document = self._controller.analysed
        error = self._controller.outcome(document).error if document else None
        self.problem.show_notice(Notice.of(error) if isinstance(error, InputError) else None)

    def _play(self) -> None:
        self.workspace.plots.active.play.toggle()
