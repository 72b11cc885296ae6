"""Lines over a fill, which tell groups apart where greys alone cannot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainterPath

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_workbench.figures.drawing.surface import Plot, Stroke, Surface
from fuzzy_workbench.figures.drawing.theme import GroupStyle, ink_on, mix, rgba

# The directions of each hatch's lines, in degrees.
_ANGLES: Sequence[Sequence[int]] = ((), (45,), (135,), (90,), (45, 135), (0,), (0, 90))
_PITCH = 6.5
_FAINTEST = 0.3


def hatch(
    surface: Surface, shape: QPainterPath, within: QRectF, style: GroupStyle, fill: float
) -> None:
    """Hatch a shape that was filled with the style's colour at the opacity `fill`."""
    if not style.hatch or fill < _FAINTEST:
        return
    ink = str(ink_on(rgba([mix(surface.theme.background, style.color, fill)]))[0])
    box, pitch, painter = shape.boundingRect() & within, _PITCH * surface.scale, surface.painter
    xs, ys = (box.left(), box.right()), (box.top(), box.bottom())
    corners = np.array([complex(x, y) for x in xs for y in ys])
    painter.save()
    painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
    surface.use(Stroke(ink, 0.7, opacity=0.75 if ink == "#ffffff" else 0.33))
    for angle in _ANGLES[style.hatch]:
        turn = np.exp(-1j * np.radians(angle))
        along, across = (corners / turn).real, (corners / turn).imag / pitch
        for offset in pitch * np.arange(np.ceil(across.min()), across.max()):
            a, b = (complex(end, offset) * turn for end in (along.min(), along.max()))
            painter.drawLine(QLineF(a.real, a.imag, b.real, b.imag))
    painter.restore()
    if painter.hasClipping():
        # Qt's SVG writer would otherwise keep the shape as its clip.
        painter.setClipRect(painter.clipBoundingRect())


def hatch_boxes(
    surface: Surface, boxes: Sequence[Floats], within: QRectF, style: GroupStyle, fill: float
) -> None:
    """`boxes` holds the x, y, width and height of each, in the painter's units."""
    if style.hatch and fill >= _FAINTEST:
        shape = QPainterPath()
        shape.setFillRule(Qt.FillRule.WindingFill)
        for box in np.column_stack(boxes).tolist():
            shape.addRect(QRectF(*box).normalized())
        hatch(surface, shape, within, style, fill)


@dataclass(frozen=True, eq=False)
class CellHatches:
    """Over `Cells.on_names`, whose cell (i, j) has the colour of `styles[groups[i, j]]`."""

    styles: Sequence[GroupStyle]
    groups: Ints

    def paint(self, plot: Plot) -> None:
        frame = plot.frame
        for group in np.unique(self.groups).tolist() if plot.surface.theme.greyscale else ():
            # Where each run of the group's cells along a row starts, and where it stops.
            rows, ends = np.nonzero(np.diff(self.groups == group, prepend=False, append=False))
            (left, right), down = frame.x(ends.reshape(-1, 2).T - 0.5), rows[::2]
            top, bottom = frame.y([down - 0.5, down + 0.5])
            boxes = left, top, right - left, bottom - top
            hatch_boxes(plot.surface, boxes, frame.rect, self.styles[group], 1)
