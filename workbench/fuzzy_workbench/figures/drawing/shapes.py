"""Marks for many objects at once: rectangles and points, in groups that share a style."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap, QTransform

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_workbench.figures.drawing.hatching import hatch_boxes
from fuzzy_workbench.figures.drawing.images import paint_density
from fuzzy_workbench.figures.drawing.lines import batch_of, draw_each
from fuzzy_workbench.figures.drawing.surface import Plot, Stroke, Style, Surface, color_of
from fuzzy_workbench.figures.drawing.theme import GroupStyle, rgba

# Past these, what can be seen is drawn as a density image. Zooming in brings the shapes back.
_MOST_SHAPES = 4000
_MOST_OVERLAP = 40
_FEW = 150
_MOST_AVOIDED = 40


def _by_style(styles: Sequence[GroupStyle], groups: Ints) -> Iterator[tuple[GroupStyle, Ints]]:
    """Each style with its members; the largest group first, so that it hides no small one."""
    counts = np.bincount(groups, minlength=len(styles))
    for group in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]:
        yield styles[group], np.flatnonzero(groups == group)


def _in_view(plot: Plot, left: Floats, bottom: Floats, right: Floats, top: Floats) -> Any:
    xs, ys = plot.frame.xs, plot.frame.ys
    return (left <= max(xs)) & (right >= min(xs)) & (bottom <= max(ys)) & (top >= min(ys))


def _groups(groups: Ints | None, count: int) -> Ints:
    return np.zeros(count, np.int64) if groups is None else groups


@dataclass(frozen=True, eq=False)
class Boxes:
    """Rectangles with left ≤ right and bottom ≤ top. `groups` indexes `styles`; by default 0.

    fill, outline: opacities. width: of the outline. A box never shrinks out of sight.
    """

    left: Floats
    bottom: Floats
    right: Floats
    top: Floats
    styles: Sequence[GroupStyle]
    groups: Ints | None = None
    fill: float = 0.15
    outline: float = 1
    width: float = 1

    def paint(self, plot: Plot) -> None:
        frame, surface = plot.frame, plot.surface
        corners = self.left, self.bottom, self.right, self.top
        groups, seen = _groups(self.groups, len(self.left)), _in_view(plot, *corners)
        if np.count_nonzero(seen) > _MOST_SHAPES:
            paint_density(plot, corners, groups, rgba([style.color for style in self.styles]), 0.5)
            return
        rect, unit = frame.rect, surface.scale
        x, width = self._extent(
            frame.x([self.left[seen], self.right[seen]]), rect.left(), rect.right(), unit
        )
        y, height = self._extent(
            frame.y([self.bottom[seen], self.top[seen]]), rect.top(), rect.bottom(), unit
        )
        many = len(x) > _FEW
        # Where so many fills overlap nothing could be told apart, so only outlines are drawn.
        overplotted = many and width @ height > _MOST_OVERLAP * rect.width() * rect.height()
        fill = 0 if overplotted and self.outline else self.fill
        fast = many and surface.style.live
        thickness = 1 / surface.style.detail / unit if fast else self.width
        surface.painter.save()
        surface.painter.setRenderHint(QPainter.RenderHint.Antialiasing, not fast)
        for style, members in _by_style(self.styles, groups[seen]):
            stroke = Stroke(style.color, thickness, style.dash, self.outline)
            surface.use(
                stroke if self.outline else None, color_of(style.color, fill) if fill else None
            )
            boxes = x[members], y[members], width[members], height[members]
            draw_each(surface, QRectF, *boxes)
            hatch_boxes(surface, boxes, rect, style, fill)
        surface.painter.restore()

    def _extent(self, ends: Floats, low: float, high: float, unit: float) -> tuple[Floats, Floats]:
        beyond = 4 * self.width * unit
        a, b = np.clip(ends, low - beyond, high + beyond)
        size = np.maximum(abs(b - a), 2 * unit if self.outline else 0)
        return (a + b - size) / 2, size


@dataclass(frozen=True, eq=False)
class Points:
    """Markers. `groups` indexes `styles`. hollow: outline only. rim: an outline's colour."""

    x: Floats
    y: Floats
    styles: Sequence[GroupStyle]
    groups: Ints | None = None
    size: float = 8
    opacity: float = 1
    hollow: bool = False
    rim: str | None = None

    def paint(self, plot: Plot) -> None:
        surface, groups = plot.surface, _groups(self.groups, len(self.x))
        corners = self.x, self.y, self.x, self.y
        seen = _in_view(plot, *corners)
        if np.count_nonzero(seen) > _MOST_SHAPES:
            colors = rgba([style.color for style in self.styles])
            paint_density(plot, corners, groups, colors, 1.2 * surface.scale)
            return
        x, y = plot.frame.x(self.x[seen]), plot.frame.y(self.y[seen])
        if len(x) <= _MOST_AVOIDED:
            half = 0.4 * self.size * surface.scale
            corners_of = zip((x - half).tolist(), (y - half).tolist(), strict=True)
            plot.markers.extend(QRectF(*corner, 2 * half, 2 * half) for corner in corners_of)
        for style, members in _by_style(self.styles, groups[seen]):
            marker = Marker(style, self.size, self.opacity, self.hollow, self.rim)
            if surface.style.live and len(x) > _MOST_AVOIDED:
                marker.stamp_at(surface, x[members], y[members])
            else:
                marker.paint_at(surface, zip(x[members].tolist(), y[members].tolist(), strict=True))


@dataclass(frozen=True)
class Marker:
    """One of `Points`."""

    style: GroupStyle
    size: float
    opacity: float = 1
    hollow: bool = False
    rim: str | None = None

    def paint_at(self, surface: Surface, places: Iterable[tuple[float, float]]) -> None:
        color, symbol = self.style.color, self.style.symbol
        size = self.size * surface.scale * (1 if symbol in ("o", "s") else 1.2)
        shape = QTransform.fromScale(size, size).map(Symbols[symbol])
        if self.hollow:
            surface.use(Stroke(color, 1.3, opacity=self.opacity))
        else:
            surface.use(Stroke(self.rim, 1.6) if self.rim else None, color_of(color, self.opacity))
        for x, y in places:
            surface.painter.drawPath(shape.translated(x, y))

    def stamp_at(self, surface: Surface, x: Floats, y: Floats) -> None:
        """Copies of one image, which are quicker than painting each."""
        stamp, scale = QPixmap.fromImage(_stamp(self, surface.style)), 1 / surface.style.detail
        source = 0, 0, stamp.width(), stamp.height()
        # Each is a centre, the source's rectangle, two scales, a rotation and an opacity.
        fragments = batch_of(QPainter.PixmapFragment, x, y, *source, scale, scale, 0, 1)
        surface.painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]


@lru_cache(128)
def _stamp(marker: Marker, style: Style) -> QImage:
    side = 2 * math.ceil((0.6 * marker.size + 2) * style.scale * style.detail)
    stamp = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    stamp.setDevicePixelRatio(style.detail)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        marker.paint_at(Surface(painter, style), [(side / 2 / style.detail,) * 2])
    return stamp
