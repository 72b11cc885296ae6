"""The Export dialog: which views, on what page, with a live preview."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from fuzzy_algorithms.errors import Cancelled
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.figures.drawing.fonts import font_families
from fuzzy_workbench.figures.export.compose import Subfigure, compose
from fuzzy_workbench.figures.export.page import MOST_PIXELS, Page
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.ui.dialogs import page_choice
from fuzzy_workbench.ui.dialogs.appearance_dialog import AppearanceEditor
from fuzzy_workbench.ui.dialogs.page_preview import PagePreview
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import caption, label, tooltip
from fuzzy_workbench.ui.widgets.properties import having

if TYPE_CHECKING:
    from fuzzy_workbench.ui.dialogs.figure_exporter import Exporter


class ExportDialog(QDialog):
    """Panels are lettered in the order in which their views were ticked."""

    def __init__(self, exporter: "Exporter", ticked: list[str]) -> None:
        context = exporter.context
        super().__init__(window := context.workspace.window())
        self.setWindowTitle("Export figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._exporter, self._ticked, self._shots = exporter, ticked, exporter.subfigures()
        self.preview, self.form = PagePreview(context.controller), SettingsForm()
        self.editor = AppearanceEditor(context.controller, context.themes)
        self.notice, self.measures = NoticeBox(), label(role="muted")
        self.ticks = {name: self._tick(subfigure) for name, subfigure in self._shots.items()}
        self.copy, self.every = QPushButton("Copy"), QPushButton("Save every plot…")
        self.save = QPushButton("Save…")
        self._lay_out()

        self.form.changed.connect(self._choose)
        self.preview.answered.connect(self._answered)
        self.copy.clicked.connect(self._copy)
        self.save.clicked.connect(self._save)
        self.every.clicked.connect(self._save_every_view)
        self.finished.connect(self.preview.release)
        context.controller.state_changed.connect(self._refresh)
        context.controller.outcome_changed.connect(self._refresh)
        self.resize(QSize(1140, 660).boundedTo(window.size() - QSize(40, 40)))
        self._refresh()

    @property
    def _chosen(self) -> list[Subfigure]:
        return [self._shots[name] for name in self._ticked]

    def _tick(self, subfigure: Subfigure) -> QCheckBox:
        view = subfigure.view
        tick = having(QCheckBox(caption(view.title)), objectName=view.name)
        tick.setToolTip(tooltip(view.help))
        tick.setChecked(view.name in self._ticked)
        tick.toggled.connect(self._toggled)
        return tick

    def _lay_out(self) -> None:
        ticks = QGridLayout()
        for number, tick in enumerate(self.ticks.values()):
            ticks.addWidget(tick, *divmod(number, 2))
        page = QScrollArea(widgetResizable=True)
        page.setWidget(content := QWidget())
        column = QVBoxLayout(content)
        column.addWidget(label("Plots: tick several for lettered panels", "section"))
        column.addLayout(ticks)
        column.addSpacing(8)
        column.addWidget(self.form)
        column.addStretch()
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(page, "Figure")
        self.tabs.addTab(self.editor, "Labels and colours")
        self.tabs.setFixedWidth(max(340, content.minimumSizeHint().width() + 20))

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        for button in (self.every, self.copy, self.save):
            buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
        grid = QGridLayout(self)
        grid.addWidget(self.preview, 0, 0)
        grid.addWidget(self.notice, 1, 0)
        grid.addWidget(self.tabs, 0, 1, 2, 1)
        grid.setRowStretch(0, 1)
        foot = QHBoxLayout()
        foot.addWidget(self.measures, 1)
        foot.addWidget(buttons)
        grid.addLayout(foot, 2, 0, 1, 2)
        self.save.setDefault(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a field only confirms its value.
        typing = isinstance(self.focusWidget(), QLineEdit | QAbstractSpinBox)
        if not (typing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        page, subfigures, scene = self._exporter.page(), self._chosen, self._exporter.scene()
        self.editor.show_view(subfigures[-1].view if subfigures else None)
        self._show_page()
        if subfigures:
            self.preview.show_page(partial(compose, scene, subfigures, page), page)
        else:
            self.preview.show_page(None, page)
            self._show_notice(Notice("Tick a plot to export."))

    def _show_page(self) -> None:
        figure = self.preview.figure
        page = self._exporter.page()
        page = page.holding(figure) if figure else page.filled_in()
        fonts = {"": "As in the window"} | {
            name: name for name in (*font_families(), page.font) if name
        }
        self.form.show_values(Page, page_choice.chosen_values(), page, {"font": {"choices": fonts}})
        size = " × ".join(number_text(side or 0, 4) for side in (page.width_mm, page.height_mm))
        width, height = page.pixels
        pixels = "too large" if width * height > MOST_PIXELS else f"{width:,} × {height:,} pixels"
        self.measures.setText(f"{size} mm · as PNG, {pixels}")

    def _answered(self, error: Exception | None) -> None:
        self._show_page()
        if isinstance(error, Cancelled):
            self._show_notice(Notice("The preview was cancelled."))
        else:
            self._show_notice(None if error is None else Notice.of(error))

    def _show_notice(self, notice: Notice | None) -> None:
        self.notice.show_notice(notice)
        for button in (self.copy, self.save):
            button.setEnabled(notice is None and self._exporter.is_final())
        self.every.setEnabled(self._exporter.is_final())

    def _toggled(self, ticked: bool) -> None:
        name = self.sender().objectName()
        self._ticked = [each for each in self._ticked if each != name] + [name] * ticked
        self._refresh()

    def _choose(self, changes: Values) -> None:
        page_choice.choose(changes)
        self._refresh()

    def _copy(self) -> None:
        self._exporter.copy(self._chosen, self._exporter.page())
        self.accept()

    def _save(self) -> None:
        if self._exporter.save(self._chosen, self):
            self.accept()

    def _save_every_view(self) -> None:
        if self._exporter.save_every_view(self._shots, self, self._exporter.page()):
            self.accept()
