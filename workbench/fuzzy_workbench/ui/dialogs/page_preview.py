"""Shows a page as it will be written, scaled to fit."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.drawing.theme import theme
from fuzzy_workbench.figures.export.formats import page_image
from fuzzy_workbench.figures.export.page import Page

Composer = Callable[[Monitor], Figure]
_SQUARE = 8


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
