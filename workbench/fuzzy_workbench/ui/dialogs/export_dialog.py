"""The Export dialog: which views, on what page, with a live preview."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QLineEdit,
    QScrollArea,
    QTabWidget,
    QWidget,
)

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import Cancelled
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.drawing.fonts import font_families
from fuzzy_workbench.figures.drawing.theme import theme
from fuzzy_workbench.figures.export.compose import Subfigure, compose
from fuzzy_workbench.figures.export.formats import page_image
from fuzzy_workbench.figures.export.page import MOST_PIXELS, Page
from fuzzy_workbench.figures.views.view_catalogue import full_title
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.ui.dialogs import page_choice
from fuzzy_workbench.ui.dialogs.appearance_dialog import AppearanceEditor
from fuzzy_workbench.ui.dialogs.dialog import Dialog
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.layouts import STRETCH, having, hbox, vbox
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import caption, label, tooltip

if TYPE_CHECKING:
    from fuzzy_workbench.ui.dialogs.figure_exporter import Exporter
Composer = Callable[[Monitor], Figure]
_SQUARE = 8


class ExportDialog(Dialog):
    """Panels are lettered in the order in which their views were ticked."""

    def __init__(self, exporter: "Exporter", ticked: list[str]) -> None:
        context = exporter.context
        super().__init__(window := context.workspace.window(), "Export figure")
        self._exporter, self._ticked, self._shots = exporter, ticked, exporter.subfigures()
        self._document = context.controller.analysed
        self.preview, self.form = PagePreview(context.controller), SettingsForm()
        self.editor = AppearanceEditor(context.controller, context.themes)
        self.notice, self.measures = NoticeBox(), label(role="muted")
        self.ticks = {name: self._tick(subfigure) for name, subfigure in self._shots.items()}
        self.every = self.add_button("Save every plot…", self._save_every_view)
        self.copy = self.add_button("Copy", self._copy)
        self.save = having(self.add_button("Save…", self._save), default=True)
        self._lay_out()

        self.form.changed.connect(self._choose)
        self.preview.answered.connect(self._answered)
        self.finished.connect(self.preview.release)
        context.controller.documents_changed.connect(self._refresh)
        context.controller.state_changed.connect(self._refresh)
        context.controller.outcome_changed.connect(self._refresh)
        self.resize(QSize(1140, 660).boundedTo(window.size() - QSize(40, 40)))
        self._refresh()

    @property
    def _chosen(self) -> list[Subfigure]:
        return [self._shots[name] for name in self._ticked]

    def _tick(self, subfigure: Subfigure) -> QCheckBox:
        view = subfigure.view
        tick = having(QCheckBox(caption(full_title(view), 60)), objectName=view.name)
        tick.setToolTip(tooltip(view.help))
        tick.setChecked(view.name in self._ticked)
        tick.toggled.connect(self._toggled)
        return tick

    def _lay_out(self) -> None:
        ticks = vbox(*self.ticks.values(), spacing=3)
        page = QScrollArea(widgetResizable=True)
        page.setWidget(content := QWidget())
        heading = label("Plots: tick several for lettered panels", "section")
        vbox(heading, ticks, 8, self.form, STRETCH, on=content)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(page, "Figure")
        self.tabs.addTab(self.editor, "Labels and colours")
        self.tabs.setFixedWidth(max(340, content.minimumSizeHint().width() + 20))

        middle = hbox((vbox((self.preview, 1), self.notice), 1), self.tabs)
        vbox((middle, 1), hbox((self.measures, 1), self.buttons), on=self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a field only confirms its value.
        typing = isinstance(self.focusWidget(), QLineEdit | QAbstractSpinBox)
        if not (typing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        # A file that was still loading may come to the front, and these are not its plots.
        if self._exporter.context.controller.analysed is not self._document:
            self.reject()
            return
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
        self._ticked = [each for each in self._ticked if each != name] + ([name] if ticked else [])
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


class PagePreview(QWidget):
    """`figure` is None while there is nothing to show. Call `release` before deleting it."""

    answered = Signal(object)  # the error that stopped the drawing, or None

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self.image = QImage()
        self._controller, self._worker = controller, controller.new_worker()
        self._compose: Composer | None = None
        self._page = Page()
        self.setMinimumSize(360, 260)
        self.setAccessibleName("Preview")

    def show_page(self, compose: Composer | None, page: Page) -> None:
        self._compose, self._page = compose, page
        if compose is None:
            self._worker.drop()
            self._clear()
            return
        room = QSizeF(self.size()) * self.devicePixelRatioF()
        work = partial(_draw, compose, page, room)
        self._worker.replace(Job("Drawing the preview", work, self._drawn, self._failed))

    def release(self) -> None:
        self._compose = None
        self._controller.release_worker(self._worker)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_page(self._compose, self._page)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        room = QRectF(self.rect()).marginsRemoved(QMarginsF(1, 1, 1, 1))
        sheet = QRectF(room)
        sheet.setSize(
            QSizeF(self.image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        sheet.moveCenter(room.center())
        with QPainter(self) as painter:
            if self._page.transparent:
                painter.fillRect(sheet, _chequers(self._page.style))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(sheet, self.image)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(sheet)

    def _drawn(self, drawing: tuple[Figure, QImage]) -> None:
        self.figure, self.image = drawing
        self.update()
        self.answered.emit(None)

    def _failed(self, error: Exception) -> None:
        self._clear()
        self.answered.emit(error)

    def _clear(self) -> None:
        self.figure, self.image = None, QImage()
        self.update()


def _draw(compose: Composer, page: Page, room: QSizeF, monitor: Monitor) -> tuple[Figure, QImage]:
    figure = compose(monitor)
    width, height = page.holding(figure).inches
    dpi = min((room.width() - 2) / width, (room.height() - 2) / height)
    return figure, page_image(figure, page, dpi)[0]


def _chequers(style: str) -> QBrush:
    """What stands for no background, in tones that the style's ink shows on."""
    colors = theme(style)
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(QColor(colors.background))
    for corner in (0, 1):
        tile.setPixelColor(corner, corner, QColor(colors.grid))
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(_SQUARE, _SQUARE))
    return brush
