"""Shows pictures. They are painted on a worker thread, so no plot can hold up the window."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QImage, QPainter, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.figures.drawing.figure import Figure, Placed, figure_image
from fuzzy_workbench.figures.drawing.picture import Panel, Picture
from fuzzy_workbench.figures.drawing.surface import Span, Stroke, Style, Surface, color_of
from fuzzy_workbench.ui.plots.panel_box import PanelBox
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.plain_text import tooltip

# pyqtgraph would otherwise drop mouse moves that come less than 10 ms apart.
pg.setConfigOption("mouseRateLimit", 0)

Spans = tuple[Span, Span]
# Panels that have the same place in their pictures and the same axis names zoom together.
Axes = tuple[int, str, str]
_SMALLEST = 60


class Canvas(pg.GraphicsView):
    """Several pictures sit side by side and zoom together. Call `release` before deleting it.

    `pictures` are those last given; `placed` is what is on screen now.
    """

    # An Intent, the drag it is part of, and the `source` of the picture that the mouse was on.
    intended = Signal(object, object, object)
    zoom_changed = Signal()
    painted = Signal()
    menu_wanted = Signal(QPoint)
    name_clicked = Signal(QRectF, int)  # where a cluster's name is, and its colour slot

    def __init__(
        self, controller: Controller, themes: ThemeManager, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent, background=None)
        self.pictures: Sequence[Picture] = ()
        self.placed: list[Placed] = []
        self.zoom: dict[Axes, Spans] = {}
        self.badge = ""
        self._controller, self._themes, self._worker = controller, themes, controller.new_worker()
        self._scale = 1.0
        self._image = QImage()
        self._boxes: list[PanelBox] = []
        self._held: dict[Axes, Spans] = {}
        self._source: object = None
        self._subject: object = None
        self.scene().sigMouseClicked.connect(self._clicked)
        self.setMinimumSize(240, 200)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCacheMode(self.CacheModeFlag.CacheNone)

    def show_pictures(
        self, pictures: Sequence[Picture], subject: object = None, source: object = None
    ) -> None:
        """The zoom lasts for as long as the `subject` and the names of the axes stay the same."""
        if subject != self._subject:
            self._subject, self._held, self.zoom = subject, {}, {}
        shown = {_axes_of(*each) for picture in pictures for each in enumerate(picture.panels)}
        self.zoom = {axes: spans for axes, spans in self.zoom.items() if axes in shown}
        self.zoom_changed.emit()
        self.pictures, self._source = pictures, source
        self.setAccessibleName("; ".join(picture.title for picture in pictures) or "Plot")
        self.setAccessibleDescription(" ".join(picture.subtitle for picture in pictures))
        self._repaint()

    def set_text_scale(self, scale: float) -> None:
        self._scale = scale
        self._repaint()

    def set_badge(self, text: str) -> None:
        """Fade the picture under a few words on why it is not final; "" for a final one."""
        if text != self.badge:
            self.badge = text
            self.viewport().update()

    def reset_zoom(self) -> None:
        self.zoom = {}
        self.zoom_changed.emit()
        self._repaint()

    def figure(self) -> Figure:
        """What is shown, zoom included."""
        zooms = [
            {
                number: self._spans(number, panel)
                for number, panel in enumerate(picture.panels)
                if _axes_of(number, panel) in self._held | self.zoom
            }
            for picture in self.pictures
        ]
        return Figure(self.pictures, zooms)

    def release(self) -> None:
        self._controller.release_worker(self._worker)
        self.pictures = ()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        # pyqtgraph calls this before the canvas is whole.
        if hasattr(self, "_subject"):
            self._repaint()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        theme, whole = self._themes.theme, QRectF(self.viewport().rect())
        if self._image.deviceIndependentSize() != whole.size():
            painter.fillRect(whole, color_of(theme.background))
        painter.drawImage(QPointF(0, 0), self._image)
        if self.badge:
            painter.fillRect(whole, color_of(theme.background, 0.55))
            surface = Surface(painter, Style(theme, self._scale))
            width, height = surface.strong.width(self.badge) + 24, 1.8 * surface.strong.height
            box = QRectF(whole.right() - width - 12, 10, width, height)
            surface.use(Stroke(theme.border, 1), color_of(theme.wash))
            painter.drawRoundedRect(box, height / 2, height / 2)
            middle = box.center()
            surface.write(self.badge, middle.x(), middle.y(), surface.strong, theme.ink, (0.5, 0.5))

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return bool(super().viewportEvent(event))
        QToolTip.showText(event.globalPos(), tooltip(self.tip_at(QPointF(event.pos()))), self)
        return True

    def tip_at(self, place: QPointF) -> str:
        for each in self.placed:
            if each.name_at(place):
                return "Click to rename"
            if each.panel.tip is not None and each.frame.rect.contains(place):
                return each.panel.tip(each.frame.pointer(place)) or ""
        return ""

    def _repaint(self) -> None:
        size = QSizeF(self.viewport().size())
        if self.pictures and min(size.width(), size.height()) >= _SMALLEST:
            style = Style(self._themes.theme, self._scale, self.devicePixelRatioF(), live=True)
            work = partial(_paint, size, self.figure(), style)
            show = partial(self._show_image, self._source)
            self._worker.replace(Job("Drawing", work, show, self._controller.report_error))

    def _show_image(self, source: object, painting: tuple[QImage, list[Placed]]) -> None:
        self._image, self.placed = painting
        while len(self._boxes) < len(self.placed):
            self._boxes.append(self._new_box())
        for box, placed in zip(self._boxes, self.placed, strict=False):
            box.source = source
            box.cover(placed, self._spans(placed.number, placed.panel), self._themes.theme.accent)
        for number, box in enumerate(self._boxes):
            box.setVisible(number < len(self.placed))
        self.viewport().update()
        self.painted.emit()

    def _spans(self, number: int, panel: Panel) -> Spans:
        axes, whole = _axes_of(number, panel), (panel.x.span, panel.y.span)
        if axes in self._held:
            return self._held[axes]
        xs, ys = self.zoom.get(axes, whole)
        return xs if panel.x.zooms else whole[0], ys if panel.y.zooms else whole[1]

    def _clicked(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(event.screenPos().toPoint())
        elif self.placed and (name := self.placed[0].name_at(event.scenePos())):
            self.name_clicked.emit(*name)

    def _new_box(self) -> PanelBox:
        box = PanelBox()
        box.intended.connect(self.intended)
        box.zoomed.connect(self._zoomed)
        box.gripped.connect(self._hold_axes)
        self.addItem(box)
        return box

    def _zoomed(self, placed: Placed, spans: Spans | None) -> None:
        if spans is None:
            self.reset_zoom()
            return
        self.zoom = self.zoom | {_axes_of(placed.number, placed.panel): spans}
        self.zoom_changed.emit()
        self._repaint()

    def _hold_axes(self, held: bool) -> None:
        """The axes must not move under the hand while it drags something."""
        self._held = {
            _axes_of(each.number, each.panel): (each.frame.xs, each.frame.ys)
            for each in self.placed
            if held
        }
        if not held:
            self._repaint()


def _axes_of(number: int, panel: Panel) -> Axes:
    return -1 if panel.linked else number, panel.x.label, panel.y.label


def _paint(
    size: QSizeF, figure: Figure, style: Style, monitor: Monitor
) -> tuple[QImage, list[Placed]]:
    image, placed = figure_image(size, figure, style)
    image.reinterpretAsFormat(QImage.Format.Format_RGB32)  # opaque, so it is copied, not blended
    return image, placed
