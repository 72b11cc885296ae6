"""Paints pictures into a rectangle. Screen, PNG, SVG and PDF all come from here."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain, repeat
from operator import or_

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.axes import Axes, Block
from fuzzy_workbench.figures.drawing.fonts import shorten_distinctly
from fuzzy_workbench.figures.drawing.legend import paint_legend
from fuzzy_workbench.figures.drawing.picture import PARAGRAPH, Panel, Picture
from fuzzy_workbench.figures.drawing.surface import Frame, Span, Style, Surface

# A panel's place in its picture -> the x and y spans that the user zoomed it to.
Zoom = Mapping[int, tuple[Span, Span]]
# In screen pixels: pictures with less area get smaller type, and lower rows are rearranged.
_ROOMY, _CRAMPED_SCALE, _LOWEST_ROW = 130_000, 0.88, 110
_HEADING_LINES, _PANEL_LINES, _MOST_NAMES_GIVEN_ROOM = 7, 12, 40
_MANY_LINES = 24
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

    @property
    def is_dense(self) -> bool:
        """Whether it has several sets of axes, or a long list of names, to find room for."""
        panels = sum(1 if each.shared else len(each.panels) for each in self.pictures)
        return panels > 1 or any(
            not x.shared and _lines_for(x) > _MANY_LINES for x in self.pictures
        )


def _lines_for(picture: Picture) -> int:
    named = (len(panel.y.names) for panel in picture.panels if panel.y.names is not None)
    names = max((count for count in named if count <= _MOST_NAMES_GIVEN_ROOM), default=0)
    rows = math.ceil(len(picture.panels) / picture.columns) if picture.columns else 1
    return _HEADING_LINES + rows * max(names, _PANEL_LINES)


@dataclass(frozen=True, eq=False)
class Placed:
    """Where a panel was painted. `number` is its place in its picture. names: as `Surface`."""

    panel: Panel
    number: int
    frame: Frame
    names: Sequence[tuple[QRectF, int]] = ()

    def name_at(self, place: QPointF) -> tuple[QRectF, int] | None:
        return next((name for name in self.names if name[0].contains(place)), None)


def paint_figure(painter: QPainter, size: QSizeF, figure: Figure, style: Style) -> list[Placed]:
    """Paint all but the background."""
    area = size.width() * size.height() / max(len(figure.pictures), 1) / style.scale**2
    cramped = style.live and area < _ROOMY
    if cramped:
        style = replace(style, scale=_CRAMPED_SCALE * style.scale)
    surface = Surface(painter, style)
    edge = (14 if style.slide or (style.live and not cramped) else 6) * style.scale
    side = 1.7 * edge if style.slide else edge
    rect = QRectF(side, edge, size.width() - 2 * side, size.height() - 2 * edge)
    captions = dict.fromkeys(each.caption for each in figure.pictures if each.caption)
    font = surface.small.smaller[-1 if style.slide else 0]
    caption = figure.caption or " ".join(captions)
    if lines := font.wrap(caption, rect.width(), 6):
        # On screen, a line must not come and go with the digits of a parameter.
        longest = _NUMBER.sub("0.0000", caption) if style.live else caption
        count = max(len(lines), len(font.wrap(longest, rect.width(), 6)))
        rect.setBottom(rect.bottom() - count * font.line_pitch - 7 * style.scale)
        top = rect.bottom() + 7 * style.scale
        surface.write_lines(font, lines, rect.left(), top, style.theme.muted)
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
    height = _heading_height(surface, rect, picture.title, picture.subtitle, paint=True)
    if surface.style.live:
        # Room for numbers to gain digits, so that the plot stays still during a drag.
        longest = (_NUMBER.sub("0.0000", text) for text in (picture.title, picture.subtitle))
        others = (_heading_height(surface, rect, *each) for each in (longest, picture.room_for))
        height = max(height, *others)
    rect.setTop(rect.top() + height)
    return paint_legend(surface, picture.legend, picture.legend_at, rect)


def _heading_height(
    surface: Surface, rect: QRectF, title: str, subtitle: str, paint: bool = False
) -> float:
    height = 0.0
    for text, size, color in (
        (title, surface.heading, surface.theme.ink),
        *((each, surface.small, surface.theme.muted) for each in subtitle.split(PARAGRAPH)),
    ):
        font, lines = size.block(text, rect.width(), 4)
        if paint:
            surface.write_lines(font, lines, rect.left(), rect.top() + height, color)
        if lines:
            height += size.height + (len(lines) - 1) * size.smaller[0].line_pitch
            height += 4 * surface.scale
    return height


def _paint_panels(surface: Surface, rect: QRectF, picture: Picture, zoom: Zoom) -> list[Placed]:
    panels, placed = picture.panels, list[Placed]()
    rows = math.ceil(len(panels) / (picture.columns or 1))
    columns = (
        picture.columns if rows < 2 or rect.height() > rows * _LOWEST_ROW * surface.scale else None
    )
    spans = [zoom.get(number, (each.x.span, each.y.span)) for number, each in enumerate(panels)]
    name_room, lead = 0.25 * rect.width(), 0.0
    if picture.shared:
        rect = _paint_axis_names(surface, rect, panels[0])
        panels = [replace(p, x=replace(p.x, label=""), y=replace(p.y, label="")) for p in panels]
        # Names wrap only where their rows are tall enough, so they are measured in one row.
        first = QRectF(0, 0, rect.width(), rect.height() / (rows if columns else 1))
        lead = Axes(surface, panels[0], first, *spans[0], name_room).margins().left()
    weights, grid = [panel.weight for panel in panels], list[list[Axes]]()
    for cells in _grid(rect.adjusted(lead, 0, 0, 0), weights, columns, 12 * surface.scale):
        if not grid:
            panels = _named_at_the_edges(panels, len(cells))
        numbered = enumerate(cells, sum(map(len, grid)))
        row = [Axes(surface, panels[number], cell, *spans[number]) for number, cell in numbered]
        if picture.shared:
            titles = _titles(surface, panels, cells[0].width())[sum(map(len, grid)) :]
            row = [replace(a, name_room=0, title=b) for a, b in zip(row, titles, strict=False)]
            row[0] = replace(row[0], cell=cells[0].adjusted(-lead, 0, 0, 0), name_room=lead)
        grid.append(row)
    # Panels on shared axes are all of one size, and others line up within their row.
    for row in [list(chain(*grid))] if picture.shared else grid:
        margins = [axes.margins() for axes in row]
        common = reduce(or_, margins)
        inner = [own.left() for axes, own in zip(row, margins, strict=True) if axes.name_room == 0]
        for axes, own in zip(row, margins, strict=True):
            own.setTop(common.top())
            own.setBottom(common.bottom())
            if picture.shared:
                own.setLeft(max(inner, default=0) + (lead if axes.name_room else 0))
                own.setRight(common.right())
            panel = picture.panels[len(placed)]
            placed.append(Placed(panel, len(placed), axes.paint(own), surface.names))
    return placed


def _named_at_the_edges(panels: Sequence[Panel], columns: int) -> list[Panel]:
    """Linked panels leave an axis's name to the neighbour below them, or to their left."""
    names = {at: (each.x.label, each.y.label) for at, each in enumerate(panels) if each.linked}
    named = list(panels)
    for at, own in names.items():
        if names.get(at + columns) == own:
            named[at] = replace(named[at], x=replace(named[at].x, label=""))
        if at % columns and names.get(at - 1) == own:
            named[at] = replace(named[at], y=replace(named[at].y, label=""))
    return named


def _titles(surface: Surface, panels: Sequence[Panel], width: float) -> list[Block]:
    """All in one size. A word that is too long may break after an underscore."""
    sizes, texts = surface.strong, [one_line(panel.title, 120) for panel in panels]
    font = sizes.smaller[0].largest(lambda each: all(each.holds(x, width, 2) for x in texts))
    font = font or sizes.smaller[-1]
    texts = [x if font.holds(x, width, 3) else x.replace("_", "_ ") for x in texts]
    wrapped = shorten_distinctly(texts, lambda text: font.wrap(text, width, 3))
    return [(font, lines) for lines in wrapped]


def _paint_axis_names(surface: Surface, rect: QRectF, panel: Panel) -> QRectF:
    """Once for all panels. Returns the room that is left for them."""
    below = surface.normal.block(panel.x.label, rect.width(), 2)
    beside = surface.normal.block(panel.y.label, rect.height(), 2)
    ink, middle = surface.theme.ink, rect.center()
    surface.write_lines(*below, middle.x(), rect.bottom(), ink, (0.5, 1))
    surface.write_lines(*beside, rect.left(), middle.y(), ink, (0.5, 0), 90)
    left, bottom = (len(lines) * font.height for font, lines in (beside, below))
    return rect.adjusted(left, 4 * surface.scale, 0, -bottom - 3 * surface.scale)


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
        unit = (rect.width() + gap) / max(sum(shares), columns)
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
