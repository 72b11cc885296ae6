"""Paints pictures into a rectangle. Screen, PNG, SVG and PDF all come from here."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import repeat
from operator import or_

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from fuzzy_workbench.figures.drawing.axes import Axes
from fuzzy_workbench.figures.drawing.legend import paint_legend
from fuzzy_workbench.figures.drawing.picture import PARAGRAPH, Panel, Picture
from fuzzy_workbench.figures.drawing.pointer import Span
from fuzzy_workbench.figures.drawing.surface import Frame, Style, Surface

# A panel's place in its picture -> the x and y spans that the user zoomed it to.
Zoom = Mapping[int, tuple[Span, Span]]
# In screen pixels: pictures with less area get smaller type, and lower rows are rearranged.
_ROOMY, _CRAMPED_SCALE, _LOWEST_ROW = 130_000, 0.88, 110
_HEADING_LINES, _PANEL_LINES, _MOST_NAMES_GIVEN_ROOM = 7, 12, 40
_NUMBER = re.compile(r"(?<=: )[\d.]+(?= ·|$)")


@dataclass(frozen=True, eq=False)
class Figure:
    """Pictures in a grid, each with its zoom if it has one, over an optional caption."""

    pictures: Sequence[Picture]
    zooms: Sequence[Zoom] = field(default_factory=tuple)
    caption: str = ""

    @property
    def lines(self) -> int:
        """How many lines of text tall its tallest picture should be, to be read with ease."""
        return max(map(_lines_for, self.pictures), default=0)


def _lines_for(picture: Picture) -> int:
    named = (len(panel.y.names) for panel in picture.panels if panel.y.names is not None)
    names = max((count for count in named if count <= _MOST_NAMES_GIVEN_ROOM), default=0)
    rows = math.ceil(len(picture.panels) / picture.columns) if picture.columns else 1
    return _HEADING_LINES + rows * max(names, _PANEL_LINES)


@dataclass(frozen=True, eq=False)
class Placed:
    """Where a panel was painted. `number` is its place in its picture."""

    panel: Panel
    number: int
    frame: Frame


def paint_figure(painter: QPainter, size: QSizeF, figure: Figure, style: Style) -> list[Placed]:
    """Paint all but the background."""
    area = size.width() * size.height() / max(len(figure.pictures), 1) / style.scale**2
    cramped = style.live and area < _ROOMY
    if cramped:
        style = replace(style, scale=_CRAMPED_SCALE * style.scale)
    surface = Surface(painter, style)
    edge = (14 if style.live and not cramped else 6) * style.scale
    rect = QRectF(edge, edge, size.width() - 2 * edge, size.height() - 2 * edge)
    lines = surface.small.wrap(figure.caption, rect.width(), 6)
    if lines:
        rect.setBottom(rect.bottom() - len(lines) * surface.small.line_pitch - edge)
        top = rect.bottom() + edge
        surface.write_lines(surface.small, lines, rect.left(), top, style.theme.muted)
    placed = []
    shown = iter(zip(figure.pictures, figure.zooms or repeat({}), strict=False))
    for cells in _grid(rect, [1] * len(figure.pictures), None, 24 * style.scale):
        row = list(zip(cells, shown, strict=False))
        rooms = [_paint_heading(surface, cell, picture) for cell, (picture, _) in row]
        # Neighbours' axes start at one height, whatever their headings take.
        top = max(room.top() for room in rooms)
        for room, (_, (picture, zoom)) in zip(rooms, row, strict=True):
            room.setTop(top)
            placed += _paint_panels(surface, room, picture, zoom)
    return placed


def figure_image(
    size: QSizeF, figure: Figure, style: Style, transparent: bool = False
) -> tuple[QImage, list[Placed]]:
    """The figure as an image of `style.detail` pixels to the unit."""
    image = QImage((size * style.detail).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(style.detail)
    image.fill(QColor(Qt.GlobalColor.transparent if transparent else style.theme.background))
    with QPainter(image) as painter:
        return image, paint_figure(painter, size, figure, style)


def _paint_heading(surface: Surface, cell: QRectF, picture: Picture) -> QRectF:
    """Paint the titles and the legend, and return the room that is left for the panels."""
    rect = QRectF(cell)
    if not picture.panels:
        _paint_message(surface, rect, picture)
        return rect
    for text, size, color in (
        (picture.title, surface.heading, surface.theme.ink),
        *((each, surface.small, surface.theme.muted) for each in picture.subtitle.split(PARAGRAPH)),
    ):
        letters, lines = size.block(text, rect.width(), 4)
        surface.write_lines(letters, lines, rect.left(), rect.top(), color)
        if surface.style.live:
            # Room for numbers to gain digits, so that the plot stays still during a drag.
            longest = _NUMBER.sub("0.0000", text)
            lines = max(lines, size.block(longest, rect.width(), 4)[1], key=len)
        if lines:
            height = size.height + (len(lines) - 1) * size.smaller[0].line_pitch
            rect.setTop(rect.top() + height + 4 * surface.scale)
    return paint_legend(surface, picture.legend, picture.legend_at, rect)


def _paint_panels(surface: Surface, rect: QRectF, picture: Picture, zoom: Zoom) -> list[Placed]:
    weights = [panel.weight for panel in picture.panels]
    placed: list[Placed] = []
    rows = math.ceil(len(weights) / (picture.columns or 1))
    columns = (
        picture.columns if rows < 2 or rect.height() > rows * _LOWEST_ROW * surface.scale else None
    )
    for cells in _grid(rect, weights, columns, 12 * surface.scale):
        row = []
        for number, cell in enumerate(cells, len(placed)):
            panel = picture.panels[number]
            row.append(Axes(surface, panel, cell, *zoom.get(number, (panel.x.span, panel.y.span))))
        margins = [axes.margins() for axes in row]
        shared = reduce(or_, margins)
        for axes, own in zip(row, margins, strict=True):
            own.setTop(shared.top())
            own.setBottom(shared.bottom())
            placed.append(Placed(axes.panel, len(placed), axes.paint(own)))
    return placed


def _paint_message(surface: Surface, rect: QRectF, picture: Picture) -> None:
    width = min(rect.width(), 420 * surface.scale)
    titles = surface.heading.wrap(picture.title, width, 2)
    lines = surface.normal.wrap(picture.subtitle, width, 10)
    above = len(titles) * surface.heading.height + 8 * surface.scale
    x, y = rect.center().x(), rect.center().y() - (above + len(lines) * surface.normal.height) / 2
    surface.write_lines(surface.heading, titles, x, y, surface.theme.ink, (0.5, 0))
    surface.write_lines(surface.normal, lines, x, y + above, surface.theme.muted, (0.5, 0))


def _grid(
    rect: QRectF, weights: Sequence[float], columns: int | None, gap: float
) -> list[list[QRectF]]:
    """Rows of cells; by default in the number of columns that gives the roomiest cells."""
    count = len(weights)

    def roominess(across: int) -> float:
        return min(rect.width() / across / 1.1, rect.height() / math.ceil(count / across))

    columns = columns or max(range(1, count + 1), key=roominess, default=1)
    row_count = math.ceil(count / columns)
    height = (rect.height() + gap) / max(row_count, 1)
    rows = []
    for row in range(row_count):
        shares = weights[row * columns : (row + 1) * columns]
        unit = (rect.width() + gap) / (sum(shares) + columns - len(shares))
        rows.append(
            [
                QRectF(
                    rect.left() + unit * sum(shares[:at]),
                    rect.top() + row * height,
                    unit * share - gap,
                    height - gap,
                )
                for at, share in enumerate(shares)
            ]
        )
    return rows
