"""A painter with a style, and the mapping from data to its coordinates.

Marks map their own coordinates and never transform the painter. Line widths and text sizes
therefore stay true in PDF and SVG, and data far from zero keeps its precision.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen

from fuzzy_algorithms.arrays import Floats
from fuzzy_workbench.figures.drawing.fonts import FONTS, Font
from fuzzy_workbench.figures.drawing.theme import Theme

TEXT_SIZE = 13
_DASH_PATTERNS = ((), (4, 2.5), (1, 1.8), (6, 2, 1, 2), (9, 3), (2, 1.2), (5, 1.5, 1, 1.5, 1, 1.5))
FAR = 1e6
Span = tuple[float, float]


@dataclass(frozen=True)
class Style:
    """scale: how much larger than on screen text and lines are, in the painter's units.

    detail: image pixels per unit, for marks that are drawn as images.
    live: drawn for the screen, where speed comes before the last bit of smoothness.
    font: a family that is installed, or "" for the window's.
    slide: with wide margins and a larger title.
    """

    theme: Theme
    scale: float = 1
    detail: float = 1
    live: bool = False
    font: str = ""
    slide: bool = False


@dataclass(frozen=True)
class Stroke:
    color: str
    width: float = 1.5
    dash: int = 0
    opacity: float = 1


def color_of(color: str, opacity: float = 1) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


@lru_cache(256)
def _pen(stroke: Stroke | None, scale: float) -> QPen:
    if stroke is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(color_of(stroke.color, stroke.opacity), stroke.width * scale)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    if stroke.dash:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern(_DASH_PATTERNS[stroke.dash])
    return pen


class Surface:
    """names: where clusters' names have been written, each with its colour slot."""

    def __init__(self, painter: QPainter, style: Style) -> None:
        self.painter, self.style, self.theme, self.scale = painter, style, style.theme, style.scale
        self.vector = painter.paintEngine().type() != QPaintEngine.Type.Raster
        self.names: list[tuple[QRectF, int]] = []
        self.heading = self.font((1.4 if style.slide else 1.2) * TEXT_SIZE * self.scale, True)
        self.strong = self.font(TEXT_SIZE * self.scale, bold=True)
        self.normal = self.font(TEXT_SIZE * self.scale)
        self.small = self.font(0.9 * TEXT_SIZE * self.scale)
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )

    def font(self, pixels: float, bold: bool = False) -> Font:
        return FONTS.font(round(pixels), bold, self.style.font)

    def use(self, stroke: Stroke | None, fill: QColor | None = None) -> None:
        """Set the pen and the brush."""
        self.painter.setPen(_pen(stroke, self.scale))
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)

    def write(
        self,
        text: str,
        x: float,
        y: float,
        font: Font,
        color: str,
        anchor: tuple[float, float] = (0, 0),
        angle: float = 0,
    ) -> None:
        """`anchor` is the place in the text's box that lands on (x, y): (0, 0) is top left."""
        left = -anchor[0] * font.width(text)
        baseline = (0.5 - anchor[1]) * font.height + font.cap_height / 2
        self.painter.setFont(font.qt)
        self.painter.setPen(QColor(color))
        if not angle:
            self.painter.drawText(QPointF(x + left, y + baseline), text)
            return
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(-angle)
        self.painter.drawText(QPointF(left, baseline), text)
        self.painter.restore()

    def write_lines(
        self,
        font: Font,
        lines: list[str],
        x: float,
        y: float,
        color: str,
        anchor: tuple[float, float] = (0, 0),
        angle: float = 0,
    ) -> None:
        """As `write`, with the anchor in the box of all the lines."""
        pitch = font.line_pitch / font.height
        for number, line in enumerate(lines):
            own = anchor[0], anchor[1] * (1 + pitch * (len(lines) - 1)) - pitch * number
            self.write(line, x, y, font, color, own, angle)


@dataclass(frozen=True)
class Pointer:
    """The mouse in data units, and how many data units a pixel spans."""

    x: float
    y: float
    x_per_pixel: float
    y_per_pixel: float

    def near_x(self, x: Any, pixels: float = 7) -> Any:
        return abs(x - self.x) <= pixels * self.x_per_pixel

    def near_y(self, y: Any, pixels: float = 7) -> Any:
        return abs(y - self.y) <= pixels * self.y_per_pixel


@dataclass(frozen=True)
class Frame:
    """Where a panel's plotting area lies, and the spans of data that it shows."""

    rect: QRectF
    xs: Span
    ys: Span

    def x(self, values: Any) -> Floats:
        return _placed(values, self.xs, self.rect.left(), self.rect.width())

    def y(self, values: Any) -> Floats:
        return _placed(values, self.ys, self.rect.bottom(), -self.rect.height())

    def pointer(self, place: QPointF) -> Pointer:
        dx = (self.xs[1] - self.xs[0]) / self.rect.width()
        dy = (self.ys[1] - self.ys[0]) / self.rect.height()
        x = self.xs[0] + (place.x() - self.rect.left()) * dx
        return Pointer(x, self.ys[0] + (self.rect.bottom() - place.y()) * dy, abs(dx), abs(dy))

    def touched_by(self, x0: Floats, y0: Floats, x1: Floats, y1: Floats, reach: float = 0) -> Any:
        """Which boxes, given by opposite corners in the painter's units, can be seen."""
        rect = self.rect.adjusted(-reach, -reach, reach, reach)
        across = (np.minimum(x0, x1) <= rect.right()) & (np.maximum(x0, x1) >= rect.left())
        return across & (np.minimum(y0, y1) <= rect.bottom()) & (np.maximum(y0, y1) >= rect.top())


def _placed(values: Any, span: Span, start: float, length: float) -> Any:
    places = np.subtract(values, span[0], dtype=float) * (length / (span[1] - span[0])) + start
    return np.minimum(np.maximum(places, -FAR), FAR)


@dataclass(frozen=True)
class Plot:
    """What a mark paints on. `taken` holds the labels so far, and `markers` a few markers."""

    surface: Surface
    frame: Frame
    taken: list[QRectF] = field(default_factory=list)
    markers: list[QRectF] = field(default_factory=list)
