"""Marks painted as images: grids of coloured cells, and crowds too dense to draw singly."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.kernels import kernel
from fuzzy_algorithms.memory import Memory, remembered
from fuzzy_workbench.figures.drawing.picture import Mark
from fuzzy_workbench.figures.drawing.surface import Plot, Surface, color_of
from fuzzy_workbench.figures.drawing.theme import Rgba

_MOST_VECTOR_CELLS = 900
# Over 300 dpi in a double column. Qt holds up the window while it compresses an image for a file.
_MOST_PIXELS = 1_800_000


def paint_image(surface: Surface, rect: QRectF, pixels: Rgba) -> None:
    """Stretch rows × columns × RGBA over `rect`."""
    pixels = np.ascontiguousarray(pixels)
    height, width = pixels.shape[:2]
    image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
    # Converted to a copy, since a PDF painter may keep the image longer than numpy does.
    formats = QImage.Format
    own = formats.Format_ARGB32 if surface.vector else formats.Format_ARGB32_Premultiplied
    surface.painter.drawImage(rect, image.convertToFormat(own))


def image_detail(plot: Plot) -> float:
    """Pixels to the unit for an image of the plotting area."""
    rect, most = plot.frame.rect, _MOST_PIXELS * (1 if plot.surface.vector else 3)
    return min(plot.surface.style.detail, math.sqrt(most / (rect.width() * rect.height())))


def _image_size(plot: Plot) -> tuple[int, int]:
    rect, detail = plot.frame.rect, image_detail(plot)
    return max(1, round(rect.width() * detail)), max(1, round(rect.height() * detail))


@dataclass(frozen=True)
class Veil:
    """Fades all that has been painted so far."""

    opacity: float = 0.75

    def paint(self, plot: Plot) -> None:
        surface = plot.surface
        surface.painter.fillRect(plot.frame.rect, color_of(surface.theme.background, self.opacity))


@dataclass(frozen=True, eq=False)
class Backdrop:
    """Marks that a view keeps from one picture to the next. On screen, so is their image."""

    marks: Sequence[Mark]
    _memory: Memory = field(default_factory=dict, init=False)

    def paint(self, plot: Plot) -> None:
        frame, style = plot.frame, plot.surface.style
        if style.live:
            image = remembered(self._memory, "image", (frame, style), lambda: self._image(plot))
            plot.surface.painter.drawImage(frame.rect.topLeft(), image)
        else:
            for mark in self.marks:
                mark.paint(plot)

    def _image(self, plot: Plot) -> QImage:
        rect, style = plot.frame.rect, plot.surface.style
        image = QImage(
            (rect.size() * style.detail).toSize(), QImage.Format.Format_ARGB32_Premultiplied
        )
        image.setDevicePixelRatio(style.detail)
        image.fill(0)
        with QPainter(image) as painter:
            painter.translate(-rect.topLeft())
            for mark in self.marks:
                mark.paint(Plot(Surface(painter, style), plot.frame))
        return image


@dataclass(frozen=True, eq=False)
class Cells:
    """A heat map. `colors[i, j]` fills y_edges[i : i + 2] by x_edges[j : j + 2]; edges ascend."""

    x_edges: Floats
    y_edges: Floats
    colors: Rgba

    @classmethod
    def on_names(cls, colors: Rgba) -> "Cells":
        """Cells centred on 0, 1, 2, …, where `Axis.of_names` puts its names."""
        down, across = (np.arange(-0.5, count, dtype=float) for count in colors.shape[:2])
        return cls(across, down, colors)

    def paint(self, plot: Plot) -> None:
        if self.colors.size <= 4 * _MOST_VECTOR_CELLS:
            self._paint_singly(plot)
            return
        width, height = _image_size(plot)
        (left, right), (bottom, top) = plot.frame.xs, plot.frame.ys
        across = np.searchsorted(
            self.x_edges, left + (np.arange(width) + 0.5) / width * (right - left)
        )
        down = np.searchsorted(
            self.y_edges, top + (np.arange(height) + 0.5) / height * (bottom - top)
        )
        framed = np.pad(np.ascontiguousarray(self.colors).view(np.uint32)[..., 0], 1)
        pixels = framed.take(down, axis=0).take(across, axis=1)
        paint_image(plot.surface, plot.frame.rect, pixels[..., None].view(np.uint8))

    def _paint_singly(self, plot: Plot) -> None:
        xs, ys = plot.frame.x(self.x_edges).tolist(), plot.frame.y(self.y_edges).tolist()
        painter = plot.surface.painter
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        # A slight overlap keeps viewers from showing seams between neighbours.
        for row, colors in enumerate(self.colors.tolist()):
            for column, color in enumerate(colors):
                cell = QRectF(
                    xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]
                )
                painter.fillRect(cell.normalized().adjusted(-0.2, -0.2, 0.2, 0.2), QColor(*color))
        painter.restore()


def paint_density(
    plot: Plot,
    corners: tuple[Floats, Floats, Floats, Floats],
    groups: Ints,
    colors: Rgba,
    reach: float,
) -> None:
    """Boxes in data units, grown by `reach`, as their mean colour: deeper where more overlap."""
    width, height = _image_size(plot)
    (left, right), (bottom, top) = plot.frame.xs, plot.frame.ys
    mapping = np.array([left, width / (right - left), top, height / (bottom - top)])
    sums = np.zeros((height + 1, width + 1, 4), np.int32)
    grow = reach * width / plot.frame.rect.width()
    x0, y0, x1, y1 = (np.require(each, float, ("C", "W")) for each in corners)
    weights = colors.astype(np.int32)
    weights[:, 3] = 1
    deepest = _sum_boxes(
        x0, y0, x1, y1, np.require(groups, np.int64, ("C", "W")), weights, mapping, grow, sums
    )
    depth = np.log1p(np.arange(min(deepest, 4095) + 1)) / np.log1p(max(min(deepest, 4095), 3))
    pixels = np.empty((height, width, 4), np.uint8)
    _shade(sums, (255 * (0.12 + 0.8 * depth)).astype(np.uint8), pixels)
    paint_image(plot.surface, plot.frame.rect, pixels)


@kernel()
def _sum_boxes(
    x0: Floats,
    y0: Floats,
    x1: Floats,
    y1: Floats,
    groups: Ints,
    weights: NDArray[np.int32],
    mapping: Floats,
    grow: float,
    sums: NDArray[np.int32],
) -> int:
    """Add each box at its four corners; a prefix sum then fills them all at once."""
    height, width = sums.shape[0] - 1, sums.shape[1] - 1
    for box in range(len(x0)):
        a, b = (x0[box] - mapping[0]) * mapping[1], (x1[box] - mapping[0]) * mapping[1]
        c, d = (y0[box] - mapping[2]) * mapping[3], (y1[box] - mapping[2]) * mapping[3]
        left = int(min(max(min(a, b) - grow, 0.0), width))
        right = int(min(max(max(a, b) + grow + 1, 0.0), width))
        top = int(min(max(min(c, d) - grow, 0.0), height))
        bottom = int(min(max(max(c, d) + grow + 1, 0.0), height))
        for channel in range(4):
            weight = weights[groups[box], channel]
            sums[top, left, channel] += weight
            sums[top, right, channel] -= weight
            sums[bottom, left, channel] -= weight
            sums[bottom, right, channel] += weight
    deepest = 0
    rows = sums.reshape(height + 1, -1)
    for row in range(height):
        here = rows[row]
        for place in range(4, len(here)):
            here[place] += here[place - 4]
        if row:
            above = rows[row - 1]
            for place in range(len(here)):
                here[place] += above[place]
        for place in range(3, len(here), 4):
            deepest = max(deepest, here[place])
    return deepest


@kernel()
def _shade(sums: NDArray[np.int32], opacities: NDArray[np.uint8], pixels: Rgba) -> None:
    for row in range(pixels.shape[0]):
        for column in range(pixels.shape[1]):
            count = sums[row, column, 3]
            share = 1 / max(count, 1)
            for channel in range(3):
                pixels[row, column, channel] = int(sums[row, column, channel] * share)
            pixels[row, column, 3] = opacities[min(count, len(opacities) - 1)] if count else 0
