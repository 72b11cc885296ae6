"""The mouse over one panel: zooming, panning, selecting and dragging grips."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtWidgets import QGraphicsRectItem

from fuzzy_workbench.figures.drawing.figure import Placed
from fuzzy_workbench.figures.drawing.picture import DragHandle, Select
from fuzzy_workbench.figures.drawing.surface import Span, color_of

_CURSORS = {
    "horizontal": Qt.CursorShape.SizeHorCursor,
    "vertical": Qt.CursorShape.SizeVerCursor,
    "move": Qt.CursorShape.SizeAllCursor,
}
_EXTENDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_DEEPEST_ZOOM = 1e-5


class PanelBox(pg.ViewBox):
    """An empty view box laid over a painted panel.

    The left button drags a grip or else selects; the other buttons pan; the wheel zooms.
    """

    intended = Signal(object, object, object)  # as `Canvas.intended`
    zoomed = Signal(object, object)  # the placed panel, and its spans or None for all of it
    gripped = Signal(bool)

    def __init__(self) -> None:
        super().__init__(enableMenu=False, defaultPadding=0)
        self.placed: Placed
        self.source: object = None
        self._grip: DragHandle | None = None
        self._grip_source: object = None
        self._band = QGraphicsRectItem(self)
        self._band.hide()
        self.disableAutoRange()
        self.sigRangeChangedManually.connect(self._range_changed)

    def cover(self, placed: Placed, spans: tuple[Span, Span], accent: str) -> None:
        before, self.placed = getattr(self, "placed", None), placed
        self._band.setPen(color_of(accent))
        self._band.setBrush(color_of(accent, 0.12))
        self.setGeometry(placed.frame.rect)
        x, y = placed.panel.x, placed.panel.y
        if before is None or (before.panel.x.span, before.panel.y.span) != (x.span, y.span):
            self.invertX(x.span[0] > x.span[1])
            self.invertY(y.span[0] > y.span[1])
            limits = {}
            for name, axis in (("x", x), ("y", y)):
                low, high = sorted(axis.span)
                slack = 0 if axis.names is not None else 2 * (high - low)
                finest = max((high - low) * _DEEPEST_ZOOM, 1e-12 * max(abs(low), abs(high)))
                limits[f"{name}Min"], limits[f"{name}Max"] = low - slack, high + slack
                limits[f"min{name.upper()}Range"] = min(high - low, finest if slack else 2)
            self.setLimits(**limits)
        self.setMouseEnabled(x.zooms, y.zooms)
        self.setRange(xRange=sorted(spans[0]), yRange=sorted(spans[1]), padding=0)

    def hoverEvent(self, event: Any) -> None:
        if self._grip is None and not event.isExit():
            grip = self._grip_at(event.scenePos())
            self.setCursor(_CURSORS[grip.cursor] if grip else Qt.CursorShape.ArrowCursor)
            if grip is None and self.placed.name_at(event.scenePos()):
                self.setCursor(Qt.CursorShape.IBeamCursor)

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self.placed.name_at(event.scenePos()):
            return
        event.accept()
        panel, pointer = self.placed.panel, self.placed.frame.pointer(event.scenePos())
        if event.double():
            self.zoomed.emit(self.placed, None)
        elif panel.click is not None and (intent := panel.click(pointer)) is not None:
            self.intended.emit(intent, None, self.source)
        elif panel.targets is not None:
            box = panel.targets.at(pointer)
            self._select(np.array([] if box is None else [box], np.int64), event)

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        event.accept()
        is_left = event.button() == Qt.MouseButton.LeftButton
        if is_left and event.isStart():
            self._grip = self._grip_at(event.buttonDownScenePos())
            if self._grip is not None:
                self._grip_source = self.source
                self.gripped.emit(True)
        if self._grip is not None:
            self._drag_grip(self._grip, event)
        elif is_left and self.placed.panel.targets is not None:
            self._drag_band(event)
        else:
            self._pan(event)

    def _grip_at(self, place: QPointF) -> DragHandle | None:
        find = self.placed.panel.grip
        return None if find is None else find(self.placed.frame.pointer(place))

    def _drag_grip(self, grip: DragHandle, event: Any) -> None:
        intent = grip.move(self.placed.frame.pointer(event.scenePos()))
        self.intended.emit(intent, grip, self._grip_source)
        if event.isFinish():
            self._grip = None
            self.gripped.emit(False)

    def _drag_band(self, event: Any) -> None:
        self._band.setRect(QRectF(event.buttonDownPos(), event.pos()).normalized())
        self._band.setVisible(not event.isFinish())
        if event.isFinish() and (targets := self.placed.panel.targets) is not None:
            start = self.placed.frame.pointer(event.buttonDownScenePos())
            end = self.placed.frame.pointer(event.scenePos())
            self._select(targets.within((start.x, end.x), (start.y, end.y)), event)

    def _pan(self, event: Any) -> None:
        shift = self.mapSceneToView(event.lastScenePos()) - self.mapSceneToView(event.scenePos())
        panel = self.placed.panel
        self.translateBy(x=shift.x() * panel.x.zooms, y=shift.y() * panel.y.zooms)
        self._range_changed()

    def _select(self, boxes: np.ndarray, event: Any) -> None:
        if (targets := self.placed.panel.targets) is not None:
            extend = bool(event.modifiers() & _EXTENDING)
            self.intended.emit(Select(targets.rows_of(boxes), extend), None, self.source)

    def _range_changed(self) -> None:
        xs, ys = (tuple(span) for span in self.viewRange())
        spans = xs[::-1] if self.xInverted() else xs, ys[::-1] if self.yInverted() else ys
        self.zoomed.emit(self.placed, spans)
