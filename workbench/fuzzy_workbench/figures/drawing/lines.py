"""Marks made of lines."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from fuzzy_algorithms.arrays import Floats
from fuzzy_workbench.figures.drawing.hatching import hatch
from fuzzy_workbench.figures.drawing.images import image_detail
from fuzzy_workbench.figures.drawing.surface import FAR, Plot, Stroke, Surface, color_of
from fuzzy_workbench.figures.drawing.theme import GroupStyle

# On screen, more lines than this are drawn one pixel wide, which is ten times as fast.
_MANY_LINES = 150
# From so many, parallel lines that overlap are merged first.
_CROWD, _CROWD_ON_SCREEN = 1000, 3000
_MOST_SMOOTHED, _MOST_CROSSINGS = 20, 4
_MOST_VECTOR_LINES = 1500
_ROW_LENGTH = 4 * FAR


def batch_of(kind: type, *columns: Any) -> Any:
    """Qt's array of a `kind`. After the first, a column may be one number for all."""
    batch = pg.Qt.internals.PrimitiveArray(kind, len(columns))
    batch.resize(len(columns[0]))
    for field, column in zip(batch.ndarray().T, columns, strict=True):
        field[:] = column
    return batch


def draw_each(surface: Surface, kind: type, *columns: Floats) -> None:
    """Draw `QLineF`s or `QRectF`s, each made from one row of the columns."""
    painter = surface.painter
    if not surface.style.live:
        # A PDF would make one path of a batch, in which translucent shapes do not build up.
        draw_one = painter.drawRect if kind is QRectF else painter.drawLine
        for numbers in np.column_stack(columns).tolist():
            draw_one(kind(*numbers))
    elif len(columns[0]):
        batch = batch_of(kind, *columns)
        (painter.drawRects if kind is QRectF else painter.drawLines)(*batch.drawargs())


@dataclass(frozen=True, eq=False)
class Segments:
    """Separate straight lines. The coordinates are arrays, or numbers shared by all."""

    x0: Any
    y0: Any
    x1: Any
    y1: Any
    stroke: Stroke

    def paint(self, plot: Plot) -> None:
        frame, surface = plot.frame, plot.surface
        ends = np.array(np.broadcast_arrays(self.x0, self.y0, self.x1, self.y1)).reshape(4, -1)
        (x0, x1), (y0, y1) = frame.x(ends[::2]), frame.y(ends[1::2])
        seen = frame.touched_by(x0, y0, x1, y1) & (abs(x1 - x0) + abs(y1 - y0) > 0.05)
        if not seen.any():
            return
        x0, y0, x1, y1 = x0[seen], y0[seen], x1[seen], y1[seen]
        many, flat, upright = len(x0) > _MANY_LINES, y0 == y1, x0 == x1
        slanted = not (flat | upright).all()
        fast = surface.style.live and many
        if len(x0) > (_CROWD_ON_SCREEN if fast else _CROWD) and not slanted:
            pitch = min(1 / surface.style.detail, surface.scale)
            ys, left, right = _merged(y0[flat], x0[flat], x1[flat], pitch)
            upright &= abs(y1 - y0) > pitch / 2
            xs, top, bottom = _merged(x0[upright], y0[upright], y1[upright], pitch)
            x0, y0, x1, y1 = map(np.concatenate, ((left, xs), (ys, top), (right, xs), (ys, bottom)))
        if surface.vector and len(x0) > _MOST_VECTOR_LINES:
            self._paint_as_image(plot, x0, y0, x1, y1)
            return
        surface.use(replace(self.stroke, width=0, dash=0) if fast else self.stroke)
        surface.painter.setRenderHint(QPainter.RenderHint.Antialiasing, slanted or not fast)
        draw_each(surface, QLineF, x0, y0, x1, y1)
        surface.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _paint_as_image(self, plot: Plot, *ends: Floats) -> None:
        """Keeps a file's size from growing with the number of lines."""
        xs, ys = np.concatenate(ends[::2]), np.concatenate(ends[1::2])
        reach, detail = self.stroke.width * plot.surface.scale, image_detail(plot)
        box = QRectF(xs.min(), ys.min(), np.ptp(xs), np.ptp(ys))
        box = box.adjusted(-reach, -reach, reach, reach) & plot.frame.rect
        image = QImage((box.size() * detail).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        if image.isNull():
            return
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.scale(detail, detail)
            painter.translate(-box.topLeft())
            surface = Surface(painter, plot.surface.style)
            surface.use(self.stroke)
            draw_each(surface, QLineF, *ends)
        plot.surface.painter.drawImage(box, image)


def _merged(at: Floats, a: Floats, b: Floats, pitch: float) -> tuple[Floats, Floats, Floats]:
    """Parallel lines from `a` to `b`; those that overlap within a row of pixels become one."""
    rows = np.floor(at / pitch)
    # Laying the rows end to end lets one running maximum serve them all.
    starts, stops = np.minimum(a, b) + rows * _ROW_LENGTH, np.maximum(a, b) + rows * _ROW_LENGTH
    order = np.argsort(starts)
    starts, reach = starts[order], np.maximum.accumulate(stops[order])
    first = np.flatnonzero(starts > np.append(-np.inf, reach[:-1] + pitch / 2))
    rows = rows[order[first]]
    offsets = rows * _ROW_LENGTH
    return (rows + 0.5) * pitch, starts[first] - offsets, reach[np.roll(first, -1) - 1] - offsets


def _thinned(plot: Plot, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A line with more points than pixels keeps the lowest and highest in each pixel's column."""
    rect, detail = plot.frame.rect, plot.surface.style.detail
    if len(x) <= 2 * rect.width() * detail or np.isnan(y).any():
        return x, y
    columns = np.floor(plot.frame.x(x) * detail)
    starts = np.flatnonzero(np.diff(columns, prepend=np.inf))
    ends = np.column_stack([np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)])
    return x[starts].repeat(2), ends.ravel()


def _is_jagged(plot: Plot, y: Floats) -> bool:
    """Qt takes seconds to smooth a path that keeps crossing the plot, and its pieces no time."""
    height = abs(plot.frame.ys[1] - plot.frame.ys[0])
    return len(y) > _MOST_SMOOTHED and np.abs(np.diff(y)).sum() > _MOST_CROSSINGS * height


@dataclass(frozen=True, eq=False)
class Curve:
    """A line through points, broken at any NaN."""

    x: Floats
    y: Floats
    stroke: Stroke

    def paint(self, plot: Plot) -> None:
        x, y = _thinned(plot, self.x, self.y)
        if _is_jagged(plot, y):
            Segments(x[:-1], y[:-1], x[1:], y[1:], self.stroke).paint(plot)
            return
        plot.surface.use(self.stroke)
        pen = plot.surface.painter.pen()
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        path = pg.arrayToQPath(plot.frame.x(x), plot.frame.y(y), connect="finite")
        plot.surface.painter.strokePath(path, pen)


@dataclass(frozen=True, eq=False)
class Area:
    """A filled polygon."""

    x: Floats
    y: Floats
    style: GroupStyle
    opacity: float = 0.2

    def paint(self, plot: Plot) -> None:
        x, y = _thinned(plot, self.x, self.y)
        shape, painter = pg.arrayToQPath(plot.frame.x(x), plot.frame.y(y)), plot.surface.painter
        plot.surface.use(None, color_of(self.style.color, self.opacity))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not _is_jagged(plot, y))
        painter.drawPath(shape)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        hatch(plot.surface, shape, plot.frame.rect, self.style, self.opacity)


@dataclass(frozen=True)
class ReferenceLine:
    """A line right across the plot at `x`, or at `y`."""

    stroke: Stroke
    x: float | None = None
    y: float | None = None

    def paint(self, plot: Plot) -> None:
        frame, rect, painter = plot.frame, plot.frame.rect, plot.surface.painter
        plot.surface.use(self.stroke)
        if self.x is not None and rect.left() <= (x := frame.x(self.x).item()) <= rect.right():
            painter.drawLine(QLineF(x, rect.bottom(), x, rect.top()))
        if self.y is not None and rect.top() <= (y := frame.y(self.y).item()) <= rect.bottom():
            painter.drawLine(QLineF(rect.left(), y, rect.right(), y))
